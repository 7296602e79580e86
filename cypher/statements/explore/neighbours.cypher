// For each entity, type and direction: how many relationships there are, and a sample of them.
// Links and facts stay within a KB, so their number is the stored degree and a hub's are never scanned.
UNWIND range(0, size($keys) - 1) AS at
MATCH (entity:Entity {kb: $keys[at][0], id: $keys[at][1]})
CALL (entity) {
  WITH entity WHERE entity.kb IN $kbs AND coalesce('FACT' IN $types, true)
  RETURN 'FACT' AS type, 'out' AS direction, COUNT { (entity)-[:FACT]->() } AS total,
    COLLECT { MATCH (entity)-[link:FACT]->() RETURN link LIMIT $sample } AS links
  UNION ALL
  WITH entity WHERE entity.kb IN $kbs AND coalesce('FACT' IN $types, true)
  RETURN 'FACT' AS type, 'in' AS direction, COUNT { (entity)<-[:FACT]-() } AS total,
    COLLECT { MATCH (entity)<-[link:FACT]-() RETURN link LIMIT $sample } AS links
  UNION ALL
  WITH entity WHERE entity.kb IN $kbs AND coalesce('LINKS_TO' IN $types, true)
  RETURN 'LINKS_TO' AS type, 'out' AS direction, COUNT { (entity)-[:LINKS_TO]->() } AS total,
    COLLECT { MATCH (entity)-[link:LINKS_TO]->() RETURN link LIMIT $sample } AS links
  UNION ALL
  WITH entity WHERE entity.kb IN $kbs AND coalesce('LINKS_TO' IN $types, true)
  RETURN 'LINKS_TO' AS type, 'in' AS direction, COUNT { (entity)<-[:LINKS_TO]-() } AS total,
    COLLECT { MATCH (entity)<-[link:LINKS_TO]-() RETURN link LIMIT $sample } AS links
  UNION ALL
  CALL (entity) {
    MATCH (entity)-[link:SAME_AS|ABOUT|MENTIONS]-(other) RETURN link, other
    UNION ALL
    // A user's own, if the degrees show that there are any.
    WITH entity WHERE COUNT { (entity)--() } > COUNT {
      (entity)-[:FACT|LINKS_TO|SAME_AS|ABOUT|MENTIONS|HAS_TYPE|REDIRECTS_TO|REFERS_TO|CORRECTED_TO]-()
    }
    CALL (entity) {
      MATCH (entity)-[link]-(other:Entity) WHERE NOT link:FACT|LINKS_TO|SAME_AS|ABOUT|MENTIONS RETURN link, other
    }
    RETURN link, other
  }
  WITH link, other WHERE other.kb IN $kbs AND other.id IS NOT NULL AND coalesce(type(link) IN $types, true)
  RETURN type(link) AS type, CASE startNode(link) WHEN entity THEN 'out' ELSE 'in' END AS direction,
    count(link) AS total, collect(link)[..$sample] AS links
}
WITH * WHERE total > 0
RETURN at, type, direction, total, COLLECT {
  UNWIND links AS link
  WITH link, CASE direction WHEN 'out' THEN endNode(link) ELSE startNode(link) END AS other
  WHERE other:Entity AND other.kb IN $kbs AND other.id IS NOT NULL
  RETURN {id: elementId(link), properties: properties(link), other: other {
    .kb, .id, .title, .uri, .description, .hasPage, degree: COUNT { (other)-[:LINKS_TO|FACT]-() }
  }}
} AS links
