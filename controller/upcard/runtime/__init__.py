"""Joins the table to its devices, and runs them in real or virtual time."""
