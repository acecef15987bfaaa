"""The sources of everything in this folder. `python -m hardware.make` builds it all."""
