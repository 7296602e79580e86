UNWIND $node AS node
MATCH (n)-[r]->() WHERE id(n) = node
CALL (r) { DELETE r } IN TRANSACTIONS OF 50000 ROWS
