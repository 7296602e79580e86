// The entities that two collections both have.
// They are joined by SAME_AS, either directly or through one entity of a third KB.
// :param {kb: 'holmes', otherKb: 'arthur', limit: 100}
MATCH (entity:Entity {kb: $kb}) WHERE entity.id IS NOT NULL
CALL (entity) {
  MATCH path = (entity)-[:SAME_AS*1..2]-(other)
  WITH path, other WHERE other.kb + '' = $otherKb AND other <> entity // `+ ''` keeps the plan from starting there
  RETURN other, min(CASE length(path) WHEN 2 THEN nodes(path)[1].kb + ':' + nodes(path)[1].title END) AS through
}
RETURN entity.title AS title, other.title AS otherTitle, through
ORDER BY title, otherTitle LIMIT $limit
