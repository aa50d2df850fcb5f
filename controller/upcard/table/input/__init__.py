"""Raw button edges become choices."""
