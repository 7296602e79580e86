// What `stage/list` gives, for a range of internal ids.
UNWIND range($first, $last) AS node
MATCH (n) WHERE id(n) = node AND 'KilolinkStaged' IN labels(n)
RETURN 'KilolinkStaged' AS label, collect(node) AS nodes
