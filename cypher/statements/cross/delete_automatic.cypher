MATCH (source:Entity {kb: $kb})-[r:SAME_AS|MENTIONS|ABOUT {origin: 'automatic'}]->(:Entity)
WHERE source.id IS NOT NULL
CALL (r) { DELETE r } IN TRANSACTIONS OF 50000 ROWS
