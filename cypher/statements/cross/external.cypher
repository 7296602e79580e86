UNWIND $node AS node
MATCH (e) WHERE id(e) = node
UNWIND e.externalLinks AS link
RETURN collect(node) AS source, collect(toString(link)) AS link
