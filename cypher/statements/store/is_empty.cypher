// Whether the store's own node is the only one, and nothing is attached to it.
CALL () { MATCH (n) RETURN count(n) AS nodes }
CALL () { MATCH ()-[r]->() RETURN count(r) AS relationships }
RETURN nodes = 1 AND relationships = 0 AS empty
