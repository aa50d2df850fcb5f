"""How it looks: a screen becomes pixels."""
