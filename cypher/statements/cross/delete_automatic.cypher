MATCH (source:Entity {kb: $kb}) USING INDEX source:Entity(kb, id) WHERE source.id IS NOT NULL
CALL (source) { MATCH (source)-[r:SAME_AS|MENTIONS|ABOUT {origin: 'automatic'}]->() RETURN r }
CALL (r) { DELETE r } IN TRANSACTIONS OF 50000 ROWS
