// All nodes of a KB, by label. Those that no load made have an empty `load`.
CALL () {
  MATCH (n:Entity {kb: $kb}) WHERE n.id IS NOT NULL RETURN n, 'Entity' AS label
  UNION ALL MATCH (n:Redirect {kb: $kb}) WHERE n.id IS NOT NULL RETURN n, 'Redirect' AS label
  UNION ALL MATCH (n:Type {kb: $kb}) WHERE n.id IS NOT NULL RETURN n, 'Type' AS label
  UNION ALL MATCH (n:Property {kb: $kb}) WHERE n.id IS NOT NULL RETURN n, 'Property' AS label
}
RETURN label, collect(id(n)) AS nodes
