"""The parts of tools/night.py: the venue, its patrons, the mob, the mishaps and the watch."""
