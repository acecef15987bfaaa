"""Emulated chips, and stand-ins for the modules of a board. Never flashed."""
