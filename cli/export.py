"""`kb export`."""

from pathlib import Path
from typing import Annotated

import typer

from ..common.wording import count_of
from .app import kb, open_store


@kb.command()
def export(
    name: str,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Such as wikipedia.kilolink.")],
) -> None:
    """Write a KB to one file, which `load` and `--kb` take."""
    with open_store() as store:
        exported = store.export(name, output)
        store.progress.note(
            f"Exported {exported.name} to {output}: {count_of(exported.entities, 'entity', 'entities')}"
        )
