"""`upcard setup`: learns how a table is wired from its hardware and its owner."""
