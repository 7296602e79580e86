"""Dumps to records to the graph."""
