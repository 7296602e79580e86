// The one small transaction after which commands use the new versions.
UNWIND $kbs AS arrived
MERGE (kb:KB {name: arrived.name, store: 'kilolink'})
SET kb += arrived, kb.revision = randomUUID(), kb.attached = randomUUID()
WITH kb
CALL (kb) {
  WITH kb WHERE kb.role = 'background'
  MATCH (former:KB {store: 'kilolink', role: 'background'}) WHERE former <> kb
  SET former.role = 'reference'
}
MATCH (store:Kilolink {store: 'kilolink'})
REMOVE store.incoming, store.staging
