"""MicroPython for the card shoe. Only main.py and pico.py need a board."""
