// One entity's facts, side by side for each KB that has it.
// The facts of the entity and its counterparts are sorted by property, so what KBs say of the same one is adjacent.
// :param {kb: 'holmes', id: 'London'}
MATCH (:Entity {kb: $kb, id: $id})-[:SAME_AS*0..2]-(entity:Entity)
WITH DISTINCT entity
WITH entity, entity.factProperties AS properties, entity.factValues AS values
UNWIND [(entity)-[fact:FACT]->(value) | [fact.property, value.title]]
  + [i IN range(0, size(coalesce(properties, [])) - 1) | [properties[i], values[i]]] AS fact
WITH entity, fact ORDER BY fact[1]
RETURN fact[0] AS property, entity.kb AS kb, entity.title AS title, collect(DISTINCT fact[1]) AS values
ORDER BY toLower(replace(replace(property, '_', ''), ' ', '')), kb, title
