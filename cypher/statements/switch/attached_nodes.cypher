// Nodes with labels or properties that no load gave them.
UNWIND $node AS node
MATCH (n) WHERE id(n) = node AND (size(labels(n)) > 1 OR any(key IN keys(n) WHERE NOT key IN $properties))
RETURN collect(node) AS node
