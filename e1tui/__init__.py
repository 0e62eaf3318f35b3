"""Triage a day's research notes; get a brief and a patch for the living doc."""

__version__ = "0.1.0"
