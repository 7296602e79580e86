UNWIND $node AS node
MATCH (n) WHERE id(n) = node
SET n:$(coalesce(n.label, 'Entity'))
REMOVE n:KilolinkStaged, n.label
