"""`load` and the `kb` commands."""
