"""`link table` and `evaluate tables`."""
