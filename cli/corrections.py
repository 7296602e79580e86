"""`corrections import`, `list`, `export` and `forget`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from ..common.errors import InputError, NotFoundError
from ..common.wording import count_of
from .app import corrections, open_store
from .output import Encoding, opened

OnlyKBs = Annotated[list[str] | None, Option("--kb", metavar="NAME", help="Only those of this KB. Repeatable.")]


def _counted(number: int) -> str:
    return count_of(number, "correction")


@corrections.command("import")
def import_corrections(
    file: Annotated[Path, Argument(exists=True, dir_okay=False, help="A review or an export, as xlsx, ods or CSV.")],
    kb: Annotated[
        list[str] | None, Option("--kb", metavar="NAME", help="In place of the KBs that the rows name. Repeatable.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Store the answers of a review file. Rows without an answer are passed over."""
    with open_store() as store:
        count = store.import_corrections(file, kb=kb or None, encoding=encoding)
        store.progress.note(f"Imported {_counted(count)}{'' if count else ', as the column Answer is empty'}")


@corrections.command("list")
def list_corrections(
    kb: OnlyKBs = None, format: Annotated[Literal["table", "csv", "jsonl"], Option(help="How to show them.")] = "table"
) -> None:
    """Show the stored corrections."""
    from ..cypher.explore.results import QueryResult
    from ..engine.tables.files.review_files import NO_ENTITY, condition_of
    from .rows import write_rows

    columns, rows = ("kb", "heading", "value", "where", "answer", "id"), []
    with open_store() as store:
        for one in store.corrections(kb or None):
            entity = store.corrected_entity(one)
            cells = (one.kb, one.header, one.text, condition_of(one), entity.title if entity else NO_ENTITY, one.id)
            rows.append(dict(zip(columns, cells, strict=True)))
        with opened(None) as output:
            write_rows(QueryResult(columns, rows), format, output)
        if not rows:
            store.progress.note("There are no corrections")


@corrections.command("export")
def export_corrections(file: Annotated[Path, Argument(help="An xlsx or CSV file.")], kb: OnlyKBs = None) -> None:
    """Write the corrections to a file that `corrections import` reads, here or in another store."""
    with open_store() as store:
        store.progress.note(f"Wrote {_counted(store.export_corrections(file, kb=kb or None))} to {file}")


@corrections.command()
def forget(
    values: Annotated[list[str] | None, Argument(metavar="[VALUE]...", help="The text of corrected cells.")] = None,
    heading: Annotated[str | None, Option(metavar="NAME", help="Only under this heading.")] = None,
    where: Annotated[str | None, Option(metavar="TEXT", help="Only those that depend on such a cell.")] = None,
    kb: OnlyKBs = None,
    everything: Annotated[bool, Option("--all", help="Whatever their value.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask before --all.")] = False,
) -> None:
    """Forget the corrections of some values."""
    from ..cypher.user_data.corrections import folded

    if bool(values) == everything:
        raise InputError("give either the values whose corrections to forget, or --all")
    wanted = {folded(value): value for value in values or ()}
    with open_store() as store:
        found = [
            one
            for one in store.corrections(kb or None)
            if (everything or folded(one.text) in wanted)
            and (heading is None or folded(heading) == folded(one.header))
            and (where is None or folded(where) in map(folded, one.row if one.whole_row else _cells(one.context)))
        ]
        if missing := sorted(wanted.keys() - {folded(one.text) for one in found}):
            raise NotFoundError(f"no such correction of {wanted[missing[0]]!r}: see `kilolink corrections list`")
        if everything and found and not yes:
            typer.confirm(f"Forget {_counted(len(found))}? (--yes skips this question)", abort=True, err=True)
        store.progress.note(f"Forgot {_counted(store.forget_corrections(found))}")


def _cells(context: tuple[tuple[str, str], ...]) -> list[str]:
    return [text for _, text in context]
