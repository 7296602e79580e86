"""Memory-mapped indexes, compiled from the graph and kept as caches."""
