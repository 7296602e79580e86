"""`cypher`, `query` and `neighbours`."""
