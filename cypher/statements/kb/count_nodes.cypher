// For each KB, the nodes that linking uses.
UNWIND $kbs AS kb
CALL (kb) {
  MATCH (n:Entity {kb: kb}) USING INDEX n:Entity(kb, id) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Redirect {kb: kb}) USING INDEX n:Redirect(kb, id) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Type {kb: kb}) USING INDEX n:Type(kb, id) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Property {kb: kb}) USING INDEX n:Property(kb, id) WHERE n.id IS NOT NULL RETURN n
}
WITH kb, n WHERE n.load IS NOT NULL OR n.keptBy IS NULL
RETURN kb, count(*) AS nodes
