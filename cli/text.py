"""`link text`, `autolink`, `evaluate text` and `evaluate pages`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from ..common.errors import InputError
from ..engine.text.documents import Document, InputFormat, LinkedText
from .app import app, evaluate, link, open_store
from .console import console
from .kb_options import Encoder, KBNames, Language, chosen_kbs, kb_paths, loaded_kbs
from .list_options import AliasColumn, DescriptionColumn, IdColumn, NameColumn, SheetName, TypeColumn
from .output import (
    Cluster,
    Encoding,
    Failures,
    Output,
    Save,
    choose_format,
    opened,
    opened_bytes,
    saving,
    show_each,
    write_corpus,
)
from .overwriting import InputGuard

Format = Literal["table", "jsonl", "csv", "nif", "html", "names"]
_SUFFIXES = {
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".html": "html",
    ".htm": "html",
    ".ttl": "nif",
    ".nif": "nif",
    ".txt": "table",
}

Collection = Annotated[
    list[str] | None, Option(help="auto (the default), none, or the name of a KB. Repeatable, with the main one first.")
]
Threshold = Annotated[float | None, Option(min=0, max=1, help="Higher gives fewer and surer links.")]


@link.command("text")
def link_text(
    inputs: Annotated[
        list[str], Argument(metavar="INPUT...", help="Text, PDF, Word, e-mail and other files, folders, or -.")
    ],
    kb: KBNames = None,
    collection: Collection = None,
    format: Annotated[Format | None, Option(help="Default: by the name of -o, or jsonl unless on a terminal.")] = None,
    output: Output = None,
    input_format: Annotated[InputFormat | None, Option(help="Default: recognised.")] = None,
    text_column: Annotated[
        str | None, Option(metavar="HEADING", help="Link this column of a table, row by row.")
    ] = None,
    threshold: Threshold = None,
    unknown: Annotated[
        bool, Option("--unknown", help="Add names that no KB has. `--format names` lists them.")
    ] = False,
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
    """Link the names in texts to all lists, the matching collections and the background."""
    from ..engine.text.files.reading import text_files
    from ..engine.text.files.writing import Writer
    from ..engine.text.unknown.listing import names_csv

    chosen = choose_format(format, output, _SUFFIXES, "table" if sys.stdout.isatty() else "jsonl")
    with open_store() as store:
        files = text_files(inputs, input_format, store.progress, text_column)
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
        sources = [*files, *kb_paths(kbs)]
        InputGuard(inputs, sources, output).spare(output)
        kbs = loaded_kbs(store, kbs, "--save") if save else kbs
        failures = Failures(store.progress)

        read = store.read_texts(
            files, format=input_format, encoding=encoding, text_column=text_column, on_error=failures.report
        )
        documents = failures.unless_all(read)
        first = list(islice(documents, 1))
        writer = Writer(chosen, first[0].fields if first else ())

        options: dict[str, Any] = {
            "kb": kbs,
            "collection": collection or "auto",
            "threshold": threshold,
            "encoder": encoder,
            "unknown": unknown or chosen == "names",
        }

        def rest(done: int) -> Iterator[Document]:
            return islice(chain(first, documents), done, None)

        def results(done: int = 0) -> Iterator[LinkedText]:
            linked = store.link_texts(rest(done), cluster=cluster, **options)
            return saving(store, linked) if save else linked

        def pieces(done: int) -> Iterator[bytes]:
            if save:
                yield from map(writer.encoded, results(done))
            else:
                yield from store.encode_texts(store.text_linker(**options), rest(done), writer.encoded, cluster=cluster)

        if chosen == "table":
            from .text_view import show_text

            show_each(results(), output, show_text)
        elif chosen == "names":
            with opened_bytes(output) as file:
                file.write(names_csv(store.unknown_names(results())))
        else:
            job = (kbs, encoder, collection, chosen, input_format, text_column, encoding, threshold, unknown, save)
            write_corpus(store, output, sources, job, pieces, writer.head())
    failures.finish()


@app.command()
def autolink(
    names: Annotated[list[str] | None, Argument(help="KBs. Default: all collections and lists.")] = None,
    to: Annotated[
        str | None, Option(metavar="KB", help="Also match them with this KB, from now on. `none` ends that.")
    ] = None,
    report: Annotated[
        bool, Option("--report", help="Change nothing: count the links, and score automatic linking.")
    ] = False,
    cluster: Cluster = None,
) -> None:
    """Link collections and lists to the background, or match any two KBs, and write the links to the graph."""
    from .figures_view import show_evaluation
    from .text_view import show_autolinked

    with open_store() as store:
        if report and to:
            raise InputError("choose between --report and --to")
        if report:
            show_evaluation(console(), store.evaluate_linkage(names))
            return
        show_autolinked(console(), store.autolink(names, to=to, cluster=cluster))


@evaluate.command("text")
def evaluate_text(
    gold: Annotated[list[str], Argument(help="JSON Lines with `collection` or titled `mentions`, or NIF.")],
    expect: Annotated[str | None, Option(help="The right collection, or none, where a document has no label.")] = None,
    kb: KBNames = None,
    collection: Collection = None,
    threshold: Threshold = None,
    encoding: Encoding = None,
    encoder: Encoder = None,
) -> None:
    """Score the choice of collection and the links against labelled documents."""
    from .figures_view import show_evaluation

    with open_store() as store:
        scores = store.evaluate_text(
            gold,
            expect=expect,
            kb=kb,
            collection=collection or "auto",
            threshold=threshold,
            encoder=encoder,
            encoding=encoding,
        )
        show_evaluation(console(), scores)


@evaluate.command("pages")
def evaluate_pages(
    most: Annotated[int | None, Option(min=1, help="Score at most this many pages of each collection.")] = None,
    plot: Annotated[
        Path | None, Option(help="Also ablate the groups of features, and draw that to this SVG file.")
    ] = None,
) -> None:
    """Hold out a fifth of each collection's pages, train on other wikis, and score against the editors' links."""
    from contextlib import nullcontext

    from .figures_view import show_evaluation

    if plot and plot.suffix.lower() != ".svg":
        raise InputError(f"the plot is SVG, so its name must end in .svg, not {plot.name}")
    with open_store() as store, opened(plot) if plot else nullcontext() as file:
        evaluation = store.evaluate_pages(most=most, ablate=plot is not None)
        show_evaluation(console(), evaluation)
        if file:
            file.write(evaluation.plot())
