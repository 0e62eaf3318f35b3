"""The rules. Each is a function from a brief to its faults, whose docstring says what holds."""
