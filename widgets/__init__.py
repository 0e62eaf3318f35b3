"""The panes and forms: they draw what they are given as lines, and read no files."""
