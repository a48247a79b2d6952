"""Drives the pins, the display and the ring. panel.py joins them for the game."""
