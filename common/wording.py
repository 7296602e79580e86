"""Words for messages."""


def count_of(number: int, noun: str, plural: str = "") -> str:
    """The number with its noun, as in `1 link` and `1,200 links`. `plural` is for one that takes more than an s."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"
