// Entities that a collection has and the background lacks.
// These are its pages with no SAME_AS to the background, the most linked first. Run `kilolink autolink` before it.
// :param {kb: 'oz', limit: 50}
MATCH (kb:KB {name: $kb})
WITH kb.homepage AS homepage, COLLECT { MATCH (b:KB {role: 'background'}) WHERE b.name IS NOT NULL RETURN b.name } AS background
MATCH (entity:Entity {kb: $kb})
WHERE entity.id IS NOT NULL AND entity.hasPage AND entity.id <> coalesce(homepage, '')
  AND none(name IN [(entity)-[:SAME_AS]-(other) | other.kb] WHERE name IN background)
WITH entity, COUNT { (entity)<-[:LINKS_TO|FACT]-() } AS linked
ORDER BY linked DESC, entity.id LIMIT $limit
RETURN entity.title AS title, linked, left(entity.description, 100) AS description, entity.uri AS uri
