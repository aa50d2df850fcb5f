"""What the pages share: guards, roles, feeds, the printed card, and scripts and styles."""
