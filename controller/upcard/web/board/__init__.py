"""The big screen, at /board."""
