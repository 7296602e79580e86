// Entities of all KBs that have these words in a name.
// Those with exactly this name come first, and then the most linked.
// :param {name: 'Holmes', limit: 25}
WITH '"' + replace(replace($name, '\\', ' '), '"', ' ') + '"' AS phrase
CALL (phrase) {
  CALL db.index.fulltext.queryNodes('kilolink_names', 'title:' + phrase + '^4 ' + phrase + '~3', {limit: 200 + $limit})
  YIELD node RETURN node AS entity
  UNION
  MATCH (entity:Entity {title: $name}) RETURN entity
}
WITH entity, COUNT { (entity)<--() } AS linked,
  any(name IN [entity.title] + coalesce(entity.names, []) WHERE toLower(name) = toLower($name)) AS exact
WHERE entity.load IS NOT NULL
ORDER BY exact DESC, linked DESC, entity.kb, entity.id LIMIT $limit
RETURN entity.kb AS kb, entity.title AS title, linked, left(entity.description, 100) AS description, entity.uri AS uri
