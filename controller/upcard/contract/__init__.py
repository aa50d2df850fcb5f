"""What the table and everything around it say to each other: plain data, with no I/O."""
