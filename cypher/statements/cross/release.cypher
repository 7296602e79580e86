// Delete the links of some origins from KBs, or only from the nodes of one load.
// A link with a user's properties stays for their sake, and counts again if it is made again.
UNWIND $kbs AS kb
MATCH (source:Entity {kb: kb}) USING INDEX source:Entity(kb, id) WHERE source.id IS NOT NULL
CALL (source) { MATCH (source)-[r:SAME_AS|MENTIONS|ABOUT]->() WHERE r.origin IN $origins RETURN r }
WITH r WHERE $load IS NULL OR coalesce(source.load, source.keptBy) = $load
CALL (r) {
  WITH any(key IN keys(r) WHERE NOT key IN $own[type(r)]) AS annotated
  FOREACH (_ IN CASE WHEN annotated THEN [1] ELSE [] END | SET r.keptForUser = true)
  FOREACH (_ IN CASE WHEN annotated THEN [] ELSE [1] END | DELETE r)
} IN TRANSACTIONS OF 50000 ROWS
