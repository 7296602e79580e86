"""From the text of a cell to the entities that it may name."""
