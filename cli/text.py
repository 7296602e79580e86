"""`link text`, `autolink`, `evaluate text` and `evaluate pages`."""
