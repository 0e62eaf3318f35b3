"""How a list of words is written in this package."""


def listed(*lines: str) -> tuple[str, ...]:
    """The words of some lines, in which commas part them."""
    return tuple(word.strip() for line in lines for word in line.split(","))
