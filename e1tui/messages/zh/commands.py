"""The commands' help and output, and the findings of `check`."""

MESSAGES: dict[str, str] = {}
