"""The graph: its schema, every statement, the connection and the local server."""
