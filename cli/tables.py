"""`link table` and `evaluate tables`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from ..common.errors import InputError
from ..common.inputs import STDIN, input_files
from ..engine.tables.table import METHODS, THRESHOLD, Options
from .app import console, evaluate, link, open_store
from .output import Cluster, Save, choose_format, opened, opened_bytes, saving, spare_inputs, write_corpus

if TYPE_CHECKING:
    from ..engine.tables.results import LinkedTable

Format = Literal["table", "csv", "xlsx", "jsonl", "semtab", "semtab-cta", "semtab-cpa", "html"]
_SUFFIXES = {".csv": "csv", ".xlsx": "xlsx", ".jsonl": "jsonl", ".html": "html", ".htm": "html", ".txt": "table"}

KBName = Annotated[str | None, Option(metavar="NAME", help="Default: the background, and the matching collection.")]
Method = Annotated[str, Option(metavar="M", help=f"{', '.join(METHODS)}.")]
Ranker = Annotated[str, Option(metavar="R", help="pagerank, eigenvector or katz.")]
Levenshtein = Annotated[bool, Option("--levenshtein", help="Let Looping start from approximate matches too.")]
Threshold = Annotated[float, Option(min=0, max=1, help="Below this confidence a cell gets no entity.")]


@link.command("table")
def link_table(
    inputs: Annotated[list[str], Argument(metavar="INPUT...", help="CSV, xlsx, HTML or JSON files, folders, or -.")],
    kb: KBName = None,
    method: Method = "joint",
    ranker: Ranker = "pagerank",
    levenshtein: Levenshtein = False,
    threshold: Threshold = THRESHOLD,
    header: Annotated[bool | None, Option("--header/--no-header", help="Default: detected.")] = None,
    targets: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="Link exactly these cells: table,row,column.")
    ] = None,
    column_first: Annotated[bool, Option("--column-first", help="SemTab files have table,column,row.")] = False,
    explain: Annotated[bool, Option("--explain", help="Give the evidence for each link.")] = False,
    format: Annotated[Format | None, Option(help="Default: by the name of -o, or jsonl unless on a terminal.")] = None,
    output: Annotated[
        str | None, Option("-o", "--output", metavar="PATH", help="A file, or a folder/ for one file for each table.")
    ] = None,
    save: Save = False,
    cluster: Cluster = None,
) -> None:
    """Link the cells of tables, and find their columns' types and relations."""
    from ..engine.tables.files.reading import SUFFIXES
    from ..engine.tables.files.writing import encoded, head_of, write_tables

    options = asdict(Options(method, ranker, levenshtein, threshold, explain=explain))
    path = Path(output) if output else None
    folder = path if output and (output.endswith(("/", os.sep)) or os.path.isdir(output)) else None
    default = "table" if sys.stdout.isatty() else "jsonl"
    chosen = (format or "csv") if folder else choose_format(format, path, _SUFFIXES, default)
    if chosen == "xlsx" and not path and sys.stdout.isatty():
        raise InputError("xlsx is not for a terminal: name a file with -o")
    failures: list[InputError] = []
    with open_store() as store:
        files = input_files(inputs, SUFFIXES, store.progress)
        sources = [*files, *([str(targets)] if targets else [])]
        spare_inputs(path, (os.path.dirname(file) or "." for file in sources if file != STDIN) if folder else sources)

        def failed(error: InputError) -> None:
            failures.append(error)
            store.progress.note(f"kilolink: {error}")

        def results(done: int = 0) -> Iterator[LinkedTable]:
            tables = store.read_tables(
                files, header=header, targets=targets, column_first=column_first, on_error=failed if files[1:] else None
            )
            linked = store.link_tables(islice(tables, done, None), kb=kb, cluster=cluster, **options)
            return saving(store, linked) if save else linked

        def pieces(done: int) -> Iterator[bytes]:
            for at, linked in enumerate(results(done), done):
                if folder:
                    with opened_bytes(folder / _file_name(linked.name, chosen)) as file:
                        write_tables([linked], file, chosen, column_first=column_first)
                yield b"" if folder else encoded(linked, chosen, first=not at, column_first=column_first)

        job = (kb, options, header, column_first, chosen, save)
        if chosen == "table":
            _show(results(), path)
        elif folder:
            folder.mkdir(parents=True, exist_ok=True)
            write_corpus(store, folder / ".linking", sources, job, pieces)
            (folder / ".linking").unlink()
        elif chosen == "xlsx":
            with opened_bytes(path) as file:
                write_tables(results(), file, chosen)
        else:
            write_corpus(store, path, sources, job, pieces, head_of(chosen))
    if failures:
        sys.exit(f"kilolink: {len(failures)} of {len(files)} files could not be read")


def _file_name(table: str, format: str) -> str:
    plain = re.sub(r'[/\\:*?"<>|%\x00-\x1f]', lambda found: f"%{ord(found[0]):02X}", table)
    return f"{plain}.{'csv' if format.startswith('semtab') else format}"


def _show(results: Iterator[LinkedTable], output: Path | None) -> None:
    from .table_view import show_table

    with opened(output) as file:
        screen = console(file)
        for linked in list(results) if file.isatty() else results:  # after the progress bar has gone
            show_table(screen, linked)


@evaluate.command("tables")
def evaluate_tables(
    gold: Annotated[
        list[Path], Argument(metavar="SET...", help="Folders with tables/ and cea.csv, or a folder of such.")
    ],
    kb: KBName = None,
    method: Method = "joint",
    ranker: Ranker = "pagerank",
    levenshtein: Levenshtein = False,
    threshold: Threshold = THRESHOLD,
    targets: Annotated[bool, Option(help="Tell the linker which cells have gold.")] = True,
) -> None:
    """Score cells, column types and relations against SemTab's gold files."""
    from .figures_view import show_evaluation

    with open_store() as store:
        options = {"method": method, "ranker": ranker, "levenshtein": levenshtein, "threshold": threshold}
        show_evaluation(console(), store.evaluate_tables(gold, kb=kb, targets=targets, **options))
