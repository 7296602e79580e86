"""`db start`, `stop`, `status`, `backup` and `restore`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..common.files import expanded
from .app import db, open_store

if TYPE_CHECKING:
    from ..cypher.local.server import Status


@db.command()
def start() -> None:
    """Start the local Neo4j, for use with other tools. Kilolink's commands start it by themselves."""
    with open_store() as store:
        _show(store.start_database())


@db.command()
def stop() -> None:
    """Stop the local Neo4j."""
    with open_store() as store:
        store.progress.note("Neo4j has stopped" if store.stop_database() else "Neo4j was not running")


@db.command()
def status() -> None:
    """Show whether Neo4j is running, and how to connect other tools to it."""
    with open_store() as store:
        if store.server is None:
            _show(store.database_status())
            return
        server = store.graph.server()
        _print("Your own Neo4j is running.", {"URI": server.uri, "user": server.username, "database": server.database})


@db.command()
def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="The zip file to write.")]) -> None:
    """Write the whole graph into one file. It is safe while other commands run."""
    with open_store() as store:
        store.backup(file)
        store.progress.note(f"Backed up the graph to {file} ({expanded(file).stat().st_size / 1e6:,.1f} MB)")


@db.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from `db backup`.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Replace the whole graph with a backup."""
    from ..cypher.local.backup import check_backup

    with open_store() as store:
        folder = store.database_status().folder
        check_backup(expanded(file))
        if not yes:
            question = f"Replace all KBs, results and corrections in {folder} with those of {file}?"
            typer.confirm(f"{question} (--yes skips this question)", abort=True, err=True)
        store.restore(file)
        store.progress.note(f"Restored {file}, with {', '.join(store.snapshot.kbs) or 'no KB'}")


def _show(status: Status) -> None:
    if not status.running or not status.server:
        _print("Neo4j is not running. It starts when a command needs it, or with `kilolink db start`.", {})
        _print(None, {"data": status.folder})
        return
    idle = f"after {status.idle_seconds / 60:g} minutes without a query" if status.idle_seconds else "only when told to"
    details = {
        "URI": status.server.uri,
        "user": status.server.username,
        "password": f"in {status.password_file}",
        "database": status.server.database,
        "data": status.folder,
        "log": status.log,
        "memory": f"up to {status.heap_megabytes} MB of heap and {status.page_cache_megabytes} MB of page cache",
        "stops": idle,
    }
    _print(f"Neo4j is running (process {status.pid}). To connect Neo4j Browser, cypher-shell or a driver:", details)


def _print(heading: str | None, details: dict[str, object]) -> None:
    lines = [heading] if heading else []
    print("\n".join([*lines, *(f"  {name:<9} {value}" for name, value in details.items())]))
