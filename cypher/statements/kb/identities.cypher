UNWIND $node AS node
MATCH (n) WHERE id(n) = node
RETURN collect(node) AS node, collect(coalesce(toStringOrNull(n.id), '')) AS id,
  collect(coalesce(toStringOrNull(n.load), '')) AS load
