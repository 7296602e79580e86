"""`link table` and `evaluate tables`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from uuid import uuid4

from typer import Argument, Option

from ..common.errors import InputError
from ..common.inputs import STDIN, input_files
from ..common.parallel import start_workers
from ..engine.tables.table import METHODS, THRESHOLD, Options, Table
from .app import evaluate, link, open_store
from .console import console
from .kb_options import Encoder, KBNames, Language, chosen_kbs, kb_paths, loaded_kbs
from .list_options import AliasColumn, DescriptionColumn, IdColumn, NameColumn, SheetName, TypeColumn
from .output import (
    Cluster,
    Encoding,
    Failures,
    Save,
    choose_format,
    opened_bytes,
    saving,
    show_each,
    write_corpus,
)
from .overwriting import InputGuard
from .review import check_review, finish_review

if TYPE_CHECKING:
    from ..engine.tables.results import LinkedTable

Format = Literal["table", "csv", "xlsx", "jsonl", "semtab", "semtab-cta", "semtab-cpa", "html"]
_SUFFIXES = {
    ".csv": "csv",
    ".tsv": "csv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".jsonl": "jsonl",
    ".html": "html",
    ".htm": "html",
    ".txt": "table",
}
_LARGE_BYTES = 300_000  # Files of this size mostly have enough cells for the workers.
_WITH_ALTERNATIVES = ("jsonl", "html")  # Only these formats show runners-up.

KBName = Annotated[str | None, Option(metavar="NAME|FILE", help="Default: the background.")]
Method = Annotated[str, Option(metavar="M", help=f"{', '.join(METHODS)}.")]
Ranker = Annotated[str, Option(metavar="R", help="pagerank, eigenvector or katz.")]
Levenshtein = Annotated[bool, Option("--levenshtein", help="Let Looping start from approximate matches too.")]
Threshold = Annotated[float, Option(min=0, max=1, help="Below this confidence a cell gets no entity.")]


@link.command("table")
def link_table(
    inputs: Annotated[list[str], Argument(metavar="INPUT...", help="CSV, xlsx, HTML or JSON files, folders, or -.")],
    kb: KBNames = None,
    column: Annotated[
        list[str] | None, Option(metavar="NAME[:TYPE]", help="Link only this column. It can be repeated.")
    ] = None,
    add: Annotated[
        list[str] | None,
        Option(metavar="PROPERTY,...", help="Add columns of these facts, or of types, description or id."),
    ] = None,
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
    review: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the doubtful values, for `corrections import`.")
    ] = None,
    encoding: Encoding = None,
    save: Save = False,
    cluster: Cluster = None,
    encoder: Encoder = None,
    name_column: NameColumn = None,
    id_column: IdColumn = None,
    alias_column: AliasColumn = None,
    description_column: DescriptionColumn = None,
    type_column: TypeColumn = None,
    sheet: SheetName = None,
    language: Language = None,
) -> None:
    """Link the cells of tables, and find their columns' types and relations."""
    from ..engine.tables.files.naming import FileNames
    from ..engine.tables.files.reading import SUFFIXES

    added = [name for names in add or () for name in names.split(",") if name.strip()]
    options = asdict(
        Options(
            method, ranker, levenshtein, threshold, explain=explain, encoder=encoder, columns=column or (), add=added
        )
    )
    path = Path(output) if output else None
    folder = path if output and (output.endswith(("/", os.sep)) or os.path.isdir(output)) else None
    default = "table" if sys.stdout.isatty() else "jsonl"
    chosen = (format or "csv") if folder else choose_format(format, path, _SUFFIXES, default)
    if chosen == "xlsx" and not path and sys.stdout.isatty():
        raise InputError("xlsx is not for a terminal: name a file with -o")
    if chosen not in _WITH_ALTERNATIVES and not (review or save):
        options["alternatives"] = 0
    with open_store() as store:
        files = input_files(inputs, SUFFIXES, store.progress)
        if not cluster and sum(os.path.getsize(file) for file in files if file != STDIN) > _LARGE_BYTES:
            start_workers(partial(import_module, "..engine.tables.batch", __package__))
        from ..engine.tables.doubts import Doubts
        from ..engine.tables.files.writing import encoded, fitted, head_of, suffix_of, write_tables

        if chosen == "xlsx" and path and not folder and len(files) > 1:
            if path.suffix.lower() == ".xlsm":
                raise InputError("the macros of several files cannot share a workbook: name a folder/ with -o")
            store.progress.note(f"{path} gets only the values of the files: a folder/ after -o keeps workbooks whole")
        kbs = chosen_kbs(
            store,
            kb,
            encoding,
            language=language,
            sheet=sheet,
            name_column=name_column,
            id_column=id_column,
            alias_column=alias_column,
            description_column=description_column,
            type_column=type_column,
        )
        sources = [*files, *kb_paths(kbs), *([str(targets)] if targets else [])]
        guard, failures = InputGuard(inputs, sources, path), Failures(store.progress)
        if folder:
            guard.spare_folder(folder)
        else:
            guard.spare(path)
        if review:
            check_review(store, review, path, guard)
        kbs, doubts = loaded_kbs(store, kbs, "--save") if save else kbs, Doubts()

        def tables() -> Iterator[Table]:
            reading = {"header": header, "targets": targets, "column_first": column_first, "encoding": encoding}
            for table in failures.unless_all(store.read_tables(files, on_error=failures.report, **reading)):
                suffix = f".{suffix_of(table, chosen)}" if folder else path.suffix if path else ""
                yield fitted(table, chosen, suffix) if folder or len(files) == 1 else table

        def results(tables: Iterator[Table]) -> Iterator[LinkedTable]:
            linked = store.link_tables(tables, kb=kbs, cluster=cluster, **options)
            linked = doubts.noting(linked) if review else linked
            return saving(store, linked) if save else linked

        def pieces(done: int) -> Iterator[bytes]:
            for at, linked in enumerate(results(islice(tables(), done, None)), done):
                yield encoded(linked, chosen, first=not at, alone=len(files) == 1, column_first=column_first)

        def fill(folder: Path, done: int) -> Iterator[bytes]:
            names, remaining = FileNames(), tables()
            for table in islice(remaining, done):
                names.take(table.name, suffix_of(table, chosen))
            for linked in results(remaining):
                guard.spare(target := folder / names.take(linked.name, suffix_of(linked.table, chosen)))
                with opened_bytes(target) as file:
                    write_tables([linked], file, chosen, column_first=column_first)
                yield b""

        # A review needs every table, so a run that writes one continues no other.
        job = (kbs, options, header, column_first, encoding, chosen, save), review and uuid4()
        if chosen == "table":
            from .table_view import show_table

            show_each(results(tables()), path, show_table)
        elif folder:
            folder.mkdir(parents=True, exist_ok=True)
            write_corpus(store, folder / ".linking", sources, job, partial(fill, folder))
            (folder / ".linking").unlink()
        elif chosen == "xlsx":
            with opened_bytes(path) as file:
                write_tables(results(tables()), file, chosen)
        else:
            write_corpus(store, path, sources, job, pieces, head_of(chosen))
        if review:
            finish_review(store, review, doubts, kbs)
    failures.finish()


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
    encoding: Encoding = None,
    encoder: Encoder = None,
) -> None:
    """Score cells, column types and relations against SemTab's gold files."""
    from .figures_view import show_evaluation

    with open_store() as store:
        options = {"method": method, "ranker": ranker, "levenshtein": levenshtein, "threshold": threshold}
        options["encoder"] = encoder
        show_evaluation(console(), store.evaluate_tables(gold, kb=kb, targets=targets, encoding=encoding, **options))
