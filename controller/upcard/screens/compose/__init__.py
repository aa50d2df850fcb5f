"""What each display says: a view becomes screens."""
