"""How a phone becomes a host, at /pair."""
