"""The printed parts, the checks on them and their pictures. Needs the `hardware` extra."""
