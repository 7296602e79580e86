// The one small transaction after which commands use the new version.
MERGE (kb:KB {name: $kb.name, store: 'kilolink'})
SET kb += $kb, kb.revision = randomUUID(), kb.attached = randomUUID()
WITH kb
CALL (kb) {
  MATCH (former:KB {store: 'kilolink', role: 'background'})
  WHERE kb.role = 'background' AND former <> kb
  SET former.role = 'reference'
}
MATCH (store:Kilolink {store: 'kilolink'})
REMOVE store.incoming, store.staging
