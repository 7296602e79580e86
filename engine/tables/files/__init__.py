"""Reading tables, and writing linked ones."""
