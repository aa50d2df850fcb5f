"""table.toml becomes typed settings, or a list of every mistake in it."""
