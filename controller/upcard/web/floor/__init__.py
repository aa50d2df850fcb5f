"""Every table on the broker, at /board/floor."""
