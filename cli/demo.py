"""`demo`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from ..common.files import expanded
from .app import app
from .console import console


@app.command()
def demo(
    copy_to: Annotated[
        Path | None, Option(metavar="FOLDER", help="Only copy the demo's wikis, tables and texts into this new folder.")
    ] = None,
) -> None:
    """Load four little wikis and a list into a store of their own, and link tables and texts to them."""
    if copy_to is None:
        _show_tour()
    else:
        from ..demo.dumps import copy_files

        copy_files(expanded(copy_to))


def _show_tour() -> None:
    from rich.rule import Rule
    from rich.text import Text

    from ..demo.tour import NEXT_STEPS, demo_store, tour
    from .progress import TerminalProgress
    from .rows import write_rows
    from .table_view import show_table
    from .text_view import show_text

    output = console()
    output.width = min(output.width, 120)
    with demo_store(TerminalProgress()) as store:
        for step in tour(store):
            output.print("", Rule(Text(step.heading, "bold"), align="left"))
            output.print(step.note, end="\n\n")
            for table in step.tables:
                show_table(output, table)
            for text in step.texts:
                show_text(output, text)
            if step.rows is not None:
                write_rows(step.rows, "table", sys.stdout)
    output.print("", Rule(Text("Your turn", "bold"), align="left"))
    output.print(NEXT_STEPS, soft_wrap=True)
