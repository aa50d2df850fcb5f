"""The game itself: rules, a round, the shoe and hand records. No I/O."""
