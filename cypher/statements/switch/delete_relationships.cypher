UNWIND $node AS node
MATCH (n) WHERE id(n) = node
CALL (n) { MATCH (n)-[r]->() RETURN r }
CALL (r) { DELETE r } IN TRANSACTIONS OF 50000 ROWS
