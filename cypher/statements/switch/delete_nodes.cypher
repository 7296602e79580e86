UNWIND $node AS node
MATCH (n) WHERE id(n) = node
DETACH DELETE n
