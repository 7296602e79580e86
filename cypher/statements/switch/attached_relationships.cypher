// Relationships of these nodes that their load did not make. `derived` ones are Kilolink's links from other KBs.
UNWIND $node AS node
MATCH (n)-[r]-(other) WHERE id(n) = node AND NOT (type(r) IN $inner AND coalesce(other.load, '') = $load)
WITH n, r, type(r) IN $cross AND coalesce(r.origin, '') IN ['editorial', 'automatic'] AS derived
WHERE NOT (derived AND coalesce(startNode(r).load, '') = $load)
RETURN collect(id(r)) AS relationship, collect(id(startNode(r))) AS source, collect(id(endNode(r))) AS target,
  collect(derived) AS derived
