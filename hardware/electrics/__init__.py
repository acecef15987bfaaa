"""The circuit, its rules, the parts lists and the power budget."""
