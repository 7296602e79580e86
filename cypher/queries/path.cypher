// A shortest path between two entities, within and across KBs.
// It follows links and facts either way, for up to 10 steps. Each row is an entity and the step that reaches it.
// :param {kb: 'holmes', id: 'Sherlock Holmes', otherKb: 'oz', otherId: 'Toto'}
MATCH (start:Entity {kb: $kb, id: $id}), (end:Entity {kb: $otherKb, id: $otherId})
MATCH path = shortestPath((start)-[:LINKS_TO|FACT|SAME_AS|MENTIONS|ABOUT*0..10]-(end))
UNWIND range(0, length(path)) AS step
WITH step, nodes(path)[step] AS entity, CASE WHEN step > 0 THEN relationships(path)[step - 1] END AS link
WITH step, entity, link, type(link) + coalesce(' ' + link.property, '') AS name
RETURN step, CASE endNode(link) WHEN entity THEN name + ' ->' ELSE '<- ' + name END AS by,
  entity.kb AS kb, entity.title AS title
ORDER BY step
