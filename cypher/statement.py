"""The `.cypher` files."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "statements"


@cache
def statement(name: str) -> str:
    """The text of `statements/<name>.cypher`."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
