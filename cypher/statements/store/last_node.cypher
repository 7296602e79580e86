MATCH (n)
RETURN coalesce(max(id(n)), 0) AS node
