"""The host's side of the motorised shoe."""
