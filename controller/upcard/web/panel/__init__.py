"""The host's panel, at /panel."""
