"""The table's memory: one SQLite file, and a second that follows it as a backup."""
