"""Buttons and displays, through gpiozero and luma.oled, on whatever platform they are handed."""
