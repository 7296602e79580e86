"""The Neo4j server that Kilolink installs and runs when none is configured."""
