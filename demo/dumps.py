"""The little wikis that ship with Kilolink: a background, and three collections on public-domain fiction."""

from pathlib import Path

from ..api.store import Store

DATA = Path(__file__).with_name("data")


def load_demo(store: Store) -> None:
    """Load the KBs `wikipedia`, `holmes`, `oz` and `arthur`."""
    store.load([DATA / "wikipedia.xml"], kb="wikipedia", role="background")
    store.load_each(DATA / "wikis")
