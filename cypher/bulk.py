"""Statements over many rows, which travel in batches as parallel lists."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import neo4j
import polars as pl

from ..common.progress import Advance
from .schema import LABELS
from .statement import statement

ROWS = 25_000
BYTES = 8 << 20
_NODES_AN_ANSWER = 1_000_000
NODE = {"node": pl.Int64}  # the schema of a list of nodes
# The schema of what `kb/identities` returns.
IDENTITY = {"node": pl.Int64, "id": pl.String, "load": pl.String, "kept": pl.Boolean, "has_page": pl.Boolean}

Run = Callable[..., list[neo4j.Record]]
"""Runs a statement by name, with parameters: `Graph.run`, or what `within` returns."""
Schema = dict[str, Any]


def within(transaction: neo4j.Transaction) -> Run:
    return lambda name, /, **parameters: list(transaction.run(statement(name), parameters))  # pyright: ignore[reportArgumentType]


def answers(
    run: Run, name: str, rows: pl.DataFrame, /, *, size: int = ROWS, advance: Advance | None = None, **constants: Any
) -> Iterator[neo4j.Record]:
    """Run the statement on each batch, with each column as a parameter, and yield the records."""
    size = max(min(size, BYTES * len(rows) // max(int(rows.estimated_size()), 1)), 1)
    for batch in rows.iter_slices(size):
        yield from run(name, **batch.to_dict(as_series=False), **constants)
        gc.collect(0)  # the driver keeps the parameters in a reference cycle
        if advance:
            advance(len(batch))


def send(run: Run, name: str, rows: pl.DataFrame, /, **options: Any) -> None:
    for _ in answers(run, name, rows, **options):
        pass


def frame_of(record: neo4j.Record, schema: Schema) -> pl.DataFrame:
    return pl.DataFrame([pl.Series(column, record[column], dtype) for column, dtype in schema.items()])


def gather(run: Run, name: str, rows: pl.DataFrame, schema: Schema, /, **options: Any) -> pl.DataFrame:
    """The collected columns that the statement returns, for all batches."""
    frames = [frame_of(record, schema) for record in answers(run, name, rows, **options)]
    return pl.concat([pl.DataFrame(schema=schema), *frames])


def node_rows(nodes: Sequence[int]) -> pl.DataFrame:
    """In the order of the store, which is the fastest to read."""
    return pl.DataFrame({"node": nodes}, NODE).sort("node")


def nodes_of(run: Run, kb: str, *, kept: bool = False, users: bool = True) -> dict[str, pl.DataFrame]:
    """The internal ids of a KB's nodes by label. Neo4j reuses ids, so they hold only while nobody else writes.

    `kept` includes those that have left the dump, and `users` those that no load made.
    """
    found = _listed(run, "kb/nodes", kb=kb, kept=kept, users=users)
    return {label: found[label] for label in LABELS}


def staged_nodes(run: Run) -> pl.DataFrame:
    return _listed(run, "stage/list")["KilolinkStaged"]


def _listed(run: Run, name: str, /, **parameters: Any) -> dict[str, pl.DataFrame]:
    """The nodes that a statement lists, by label. If they are too many for one answer, the store is read in ranges."""
    records: Iterable[neo4j.Record] = run(name, most=_NODES_AN_ANSWER, **parameters)
    if sum(len(record["nodes"]) for record in records) >= _NODES_AN_ANSWER:
        firsts = range(0, run("store/last_node")[0]["node"] + 1, _NODES_AN_ANSWER)
        ranges = (run(f"{name}_between", first=at, last=at + _NODES_AN_ANSWER - 1, **parameters) for at in firsts)
        records = chain.from_iterable(ranges)
    found: dict[str, pl.DataFrame] = defaultdict(lambda: node_rows([]))
    for label, nodes in records:
        found[label] = found[label].vstack(node_rows(nodes))
    return found
