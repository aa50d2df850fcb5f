"""Tournaments: a format with equal stacks, a set number of rounds, and a winner."""
