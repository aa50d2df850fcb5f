"""The coach, and what a player learns with it: reviews, a record, practice and counting."""
