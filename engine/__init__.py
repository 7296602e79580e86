"""Linking, on indexes compiled from the graph."""
