// The collections that are most related to one.
// `shared` counts the entities of other KBs that both link to, and `direct` the links between the two. In `score`, a
// direct link counts 1, and a shared entity less the more collections link to it.
// :param {kb: 'holmes', limit: 25}
MATCH (entity:Entity {kb: $kb}) WHERE entity.id IS NOT NULL
CALL (entity) { MATCH (entity)-[:SAME_AS|MENTIONS|ABOUT]-(target) RETURN target }
WITH target, count(*) AS links
CALL (target, links) {
  RETURN target.kb AS collection, 0 AS shared, links AS direct, 1.0 * links AS weight
  UNION ALL
  MATCH (target)<-[:SAME_AS|MENTIONS|ABOUT]-(source)
  WITH collect(DISTINCT source.kb) AS collections
  UNWIND collections AS collection
  RETURN collection, 1 AS shared, 0 AS direct, 1.0 / size(collections) AS weight
}
WITH collection, sum(shared) AS shared, sum(direct) AS direct, round(sum(weight), 2) AS score
WHERE collection <> $kb AND EXISTS { (:KB {name: collection, role: 'collection'}) }
RETURN collection, score, shared, direct
ORDER BY score DESC, collection LIMIT $limit
