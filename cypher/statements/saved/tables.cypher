// Saving the same content again replaces its links, and keeps what else a user has attached to it.
UNWIND $results AS result
MERGE (saved:SavedTable {key: result.key})
SET saved += result.properties, saved.saved = datetime()
WITH saved, result
CALL (saved, result) {
  MATCH (saved)-[earlier:REFERS_TO]->(entity) WHERE result.kbs IS NULL OR entity.kb IN result.kbs
  DELETE earlier
}
CALL (saved, result) {
  UNWIND result.links AS link
  MATCH (entity:Entity {kb: link.kb, id: link.id}) USING INDEX entity:Entity(kb, id)
  CREATE (saved)-[reference:REFERS_TO]->(entity)
  SET reference = link.properties
  RETURN count(*) AS links
}
RETURN sum(links) AS links
