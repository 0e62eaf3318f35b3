"""The Chinese of every message, under its English."""

from e1tui.messages.zh import commands, evening, screen

CATALOGUE = evening.MESSAGES | screen.MESSAGES | commands.MESSAGES
