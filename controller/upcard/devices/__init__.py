"""Buttons and displays, through gpiozero and luma.oled, on whatever wires they are handed."""
