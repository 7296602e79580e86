"""How long jobs report what they are doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[float], None]


class Progress:
    """Reports nothing. The commands pass a subclass that draws on stderr."""

    @contextmanager
    def task(self, title: str, total: float | None = None, unit: str = "") -> Iterator[Advance]:
        """A step of `total` units ("B" for bytes). Call what this yields, from any thread, with each amount done."""
        yield lambda amount: None

    def note(self, message: str) -> None:
        """Something that the user should know."""
