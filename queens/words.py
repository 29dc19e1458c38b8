"""Phrases that messages and captions share."""


def counted(number: int, noun: str) -> str:
    """The number with its noun, as in "1 queen" and "1,000 queens"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
