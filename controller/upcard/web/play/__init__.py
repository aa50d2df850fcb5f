"""A phone that is a seat, at /play."""
