MATCH (n:KilolinkStaged)
WITH n LIMIT $most
RETURN 'KilolinkStaged' AS label, collect(id(n)) AS nodes
