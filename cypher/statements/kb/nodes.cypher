// At most $most nodes of a KB, by label. Those that are only kept, and those that users made, can be left out.
CALL () {
  MATCH (n:Entity {kb: $kb}) WHERE n.id IS NOT NULL RETURN n, 'Entity' AS label
  UNION ALL MATCH (n:Redirect {kb: $kb}) WHERE n.id IS NOT NULL RETURN n, 'Redirect' AS label
  UNION ALL MATCH (n:Type {kb: $kb}) WHERE n.id IS NOT NULL RETURN n, 'Type' AS label
  UNION ALL MATCH (n:Property {kb: $kb}) WHERE n.id IS NOT NULL RETURN n, 'Property' AS label
}
WITH n, label WHERE CASE WHEN n.load IS NOT NULL THEN true WHEN n.keptBy IS NOT NULL THEN $kept ELSE $users END
WITH n, label LIMIT $most
RETURN label, collect(id(n)) AS nodes
