// The nodes of a load that have these ids. Without the hints, a plan made for a small graph would scan for each id.
UNWIND $id AS id
CALL (id) {
  MATCH (n:Entity {kb: $kb, id: id}) USING INDEX n:Entity(kb, id) RETURN n, 'Entity' AS label
  UNION ALL MATCH (n:Redirect {kb: $kb, id: id}) USING INDEX n:Redirect(kb, id) RETURN n, 'Redirect' AS label
  UNION ALL MATCH (n:Type {kb: $kb, id: id}) USING INDEX n:Type(kb, id) RETURN n, 'Type' AS label
  UNION ALL MATCH (n:Property {kb: $kb, id: id}) USING INDEX n:Property(kb, id) RETURN n, 'Property' AS label
}
WITH n, label, id WHERE coalesce(n.load, n.keptBy) = $load
RETURN collect(id(n)) AS node, collect(label) AS label, collect(id) AS id, collect(n.load IS NULL) AS kept
