"""Joins the table to its devices, the disk and the clock. Only this folder touches table/."""
