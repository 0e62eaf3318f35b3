"""An increment: its fields, its key points, its neighbours and its entry in the doc."""
