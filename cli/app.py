"""The command groups, and what their commands share."""

import typer
from rich.console import Console

from ..api.store import Store


def _group(summary: str) -> typer.Typer:
    return typer.Typer(
        help=summary, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )


app = _group("Link table cells and names in text to many knowledge bases (KBs), kept in Neo4j.")
link = _group("Link tables or text.")
evaluate = _group("Score linking against gold links.")
kb = _group("List, drop and refresh KBs.")
db = _group("Manage the local Neo4j server.")
for name, group in {"link": link, "kb": kb, "evaluate": evaluate, "db": db}.items():
    app.add_typer(group, name=name)


def console(*, stderr: bool = False) -> Console:
    """A console that prints strings as they are, never as rich markup."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def open_store() -> Store:
    """The user's store, with progress on stderr."""
    from .progress import TerminalProgress

    return Store(progress=TerminalProgress())
