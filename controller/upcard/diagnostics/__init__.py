"""Finds what is wrong with a new table: the doctor, and the self-test."""
