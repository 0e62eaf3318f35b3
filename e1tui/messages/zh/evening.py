"""What the readers, the index, the evening and the patch say."""

MESSAGES: dict[str, str] = {}
