"""The app's panes, keys and dialogs."""

MESSAGES: dict[str, str] = {}
