"""A modelled card shoe, which runs the real firmware."""
