"""`db start`, `db stop` and `db status`."""
