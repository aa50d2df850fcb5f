"""The simulator's page and the operator panel."""
