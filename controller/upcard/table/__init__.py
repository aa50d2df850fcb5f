"""Seats, chips, presses and pace around a round. Takes inputs and the time; does no I/O."""
