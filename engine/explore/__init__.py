"""Ways to browse the KBs: completing names, and showing neighbourhoods."""
