"""Who sits where, their chips and their menus."""
