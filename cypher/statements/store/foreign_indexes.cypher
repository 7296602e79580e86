// Those that users have made. Each constraint of Neo4j Community has an index too.
SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'kilolink_'
RETURN name
