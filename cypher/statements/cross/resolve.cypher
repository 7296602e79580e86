UNWIND $id AS id
WITH id, coalesce(
  head(COLLECT { MATCH (:Redirect {kb: $kb, id: id})-[:REDIRECTS_TO]->(e:Entity) RETURN id(e) }),
  head(COLLECT { MATCH (e:Entity {kb: $kb, id: id}) RETURN id(e) })
) AS node
WHERE node IS NOT NULL
RETURN collect(id) AS id, collect(node) AS node
