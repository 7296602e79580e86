// An entity's counterparts in all KBs.
// It follows SAME_AS either way, so two collections meet through the background.
// :param {kb: 'oz', id: 'Kansas'}
MATCH (entity:Entity {kb: $kb, id: $id})-[:SAME_AS*1..3]-(other:Entity)
WITH DISTINCT entity, other
WHERE other.kb <> entity.kb
RETURN other.kb AS kb, other.title AS title, other.hasPage AS hasPage,
  coalesce(head(COLLECT { MATCH (entity)-[link:SAME_AS]-(other) RETURN link.origin ORDER BY link.origin DESC }),
    'indirect') AS origin,
  other.uri AS uri
ORDER BY kb, title
