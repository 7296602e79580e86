// The nodes of a KB that linking uses.
CALL () {
  MATCH (n:Entity {kb: $kb}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Redirect {kb: $kb}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Type {kb: $kb}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Property {kb: $kb}) WHERE n.id IS NOT NULL RETURN n
}
WITH n WHERE n.load IS NOT NULL OR n.keptBy IS NULL
RETURN count(*) AS nodes
