MATCH (n:KilolinkStaged)
RETURN collect(id(n)) AS nodes
