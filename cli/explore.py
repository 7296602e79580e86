"""`cypher`, `query` and `neighbours`."""

import sys
from collections.abc import Callable
from os.path import isfile
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..common.errors import InputError
from ..common.wording import count_of
from .app import app, open_store
from .console import console
from .output import Encoding, Output, choose_format, opened

RowFormat = Annotated[
    Literal["table", "csv", "jsonl"] | None, Option("--format", help="By default a table, or what -o's name says.")
]
_ROW_SUFFIXES = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".txt": "table"}
_NEIGHBOUR_SUFFIXES = {".json": "json", ".graphml": "graphml", ".html": "html", ".htm": "html", ".txt": "tree"}


@app.command()
def cypher(
    query: Annotated[
        str | None, Argument(metavar="[QUERY]", help="Cypher, a file of it, or - for stdin. Without it, a shell opens.")
    ] = None,
    param: Annotated[
        list[str] | None, Option(metavar="K=V", help="Set $K. V is read as JSON if it can be, and else as a string.")
    ] = None,
    write: Annotated[bool, Option("--write", help="Allow changes to the graph.")] = False,
    timeout: Annotated[
        float | None, Option(min=0.001, metavar="SECONDS", help="Stop a query that takes longer.")
    ] = None,
    encoding: Encoding = None,
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """Run Cypher on the graph, read-only unless --write is given."""
    from .overwriting import InputGuard
    from .shell import Runner, parse_parameter
    from .spool import spooled

    parameters = dict(map(parse_parameter, param or ()))
    chosen = choose_format(format, output, _ROW_SUFFIXES, "table")
    if query is not None and isfile(query):
        InputGuard([], [query], output).spare(output)
    with open_store() as store:
        interactive = query is None and sys.stdin.isatty()
        script = None if interactive else _script("-" if query is None else query, encoding, store.progress.note)
        with opened(output) as file, spooled(file) as spool:
            runner = Runner(store, parameters, write, timeout, chosen, spool)
            if script is None:
                runner.shell()
            else:
                runner.run_script(script)


@app.command()
def query(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Without it, the queries are listed.")] = None,
    arguments: Annotated[
        list[str] | None, Argument(metavar="[ARG]...", help="An ENTITY is a title, an alias, KB:title or a URI.")
    ] = None,
    limit: Annotated[int | None, Option(min=1, max=10**9, help="How many rows a list may have.")] = None,
    show: Annotated[bool, Option("--show", help="Print the query's Cypher, for use in other tools.")] = False,
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """List or run the named queries across KBs."""
    from ..cypher.explore.named import named_query
    from ..cypher.explore.results import QueryResult
    from .rows import write_rows

    chosen = choose_format(format, output, _ROW_SUFFIXES, "table")
    with open_store() as store, opened(output) as file:
        if name is None:
            rows = [{"query": named.usage, "answers": named.summary} for named in store.queries()]
            write_rows(QueryResult(("query", "answers"), rows), chosen, file)
        elif show:
            file.write(named_query(name).text)
        else:
            count = write_rows(store.query(name, *arguments or (), limit=limit), chosen, file)
            if count == (limit or named_query(name).limit):
                store.progress.note(f"These are the first {count:,} rows: --limit gives more")
            elif not count and chosen == "table":
                store.progress.note("No rows")


@app.command()
def neighbours(
    entity: Annotated[str, Argument(metavar="ENTITY", help="A title, KB:title or a URI.")],
    depth: Annotated[int, Option(help="How many steps to walk.")] = 1,
    kb: Annotated[list[str] | None, Option(metavar="NAME", help="Keep to this KB. It can be repeated.")] = None,
    relationship: Annotated[
        list[str] | None,
        Option(metavar="TYPE", help="Follow only LINKS_TO, FACT, SAME_AS, MENTIONS, ABOUT or your own. Repeatable."),
    ] = None,
    limit: Annotated[int, Option(help="The most entities to show.")] = 50,
    format: Annotated[
        Literal["tree", "json", "graphml", "html"] | None, Option(help="By default a tree, or what -o's name says.")
    ] = None,
    output: Output = None,
) -> None:
    """Show the entities around one, across KBs."""
    from ..engine.explore import formats

    chosen = choose_format(format, output, _NEIGHBOUR_SUFFIXES, "tree")
    with open_store() as store, opened(output) as file:
        found = store.neighbours(entity, depth=depth, kbs=kb or (), relationships=relationship or (), limit=limit)
        if chosen == "tree":
            from .tree import tree_of

            console(file).print(tree_of(found))
        else:
            file.write({"json": formats.as_json, "graphml": formats.as_graphml, "html": formats.as_html}[chosen](found))
        if left_out := sum(rest.count for rest in found.left_out):
            store.progress.note(
                f"{len(found.entities):,} entities are shown and {count_of(left_out, 'relationship')} left out: "
                "raise --limit, or narrow with --kb or --relationship"
            )


def _script(query: str, encoding: str | None, note: Callable[[str], None]) -> str:
    """The Cypher that the argument is, or names."""
    from ..common.decoding import decode

    if query == "-":
        return decode(sys.stdin.buffer.read(), encoding, note=note)
    if isfile(query):
        return decode(Path(query).read_bytes(), encoding, name=query, note=note)
    if len(query.split()) == 1 and query.lower().endswith((".cypher", ".cql", ".cyp", ".txt")):
        raise InputError(f"there is no file {query}")
    return query
