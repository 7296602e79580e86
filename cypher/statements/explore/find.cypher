UNWIND $names AS name
CALL (name) {
  MATCH (entity:Entity {title: name}) RETURN entity
  UNION
  MATCH (entity:Entity {uri: name}) RETURN entity
  UNION
  MATCH (entity:Entity {id: name}) WHERE entity.kb IN $kbs RETURN entity
  UNION
  MATCH (redirect:Redirect {id: name})-[:REDIRECTS_TO]->(entity:Entity) WHERE redirect.kb IN $kbs RETURN entity
}
WITH DISTINCT entity WHERE entity.kb IN $kbs AND entity.id IS NOT NULL
RETURN entity {.kb, .id, .title, .uri, .description, .hasPage, degree: COUNT { (entity)-[:LINKS_TO|FACT]-() }} AS entity
