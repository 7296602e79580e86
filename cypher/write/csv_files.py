"""The rows that `stage.py` sends to Neo4j, as CSV files for `neo4j-admin`."""

from collections.abc import Mapping
from pathlib import Path

import polars as pl

from ...common.progress import Advance
from ...common.spill import batches
from ..content import Content
from ..local.importer import LARGEST_VALUE, LIST_SEPARATOR, GraphFiles
from ..model import KB
from .stage import node_rows_of, relationship_tables

# The properties that `stage/entities` does not name as their columns are named.
_PROPERTY_OF_COLUMN = {
    "has_page": "hasPage",
    "name_counts": "nameCounts",
    "name_kinds": "nameKinds",
    "fact_properties": "factProperties",
    "fact_values": "factValues",
    "external": "externalLinks",
    "link_starts": "linkStarts",
    "link_ends": "linkEnds",
    "link_targets": "linkTargets",
}


class NotForCsvError(Exception):
    """The importer would not read one of the values back as it is."""


def write_graph_files(
    kb: KB, content: Content, store: Mapping[str, str | bool], folder: Path, advance: Advance
) -> GraphFiles:
    """The KB with its final labels, and the store's own node with the properties `store`."""
    if "," in str(folder):  # The importer would take the path for a list of files.
        raise NotForCsvError
    folder.mkdir()
    nodes: dict[str, Path] = {}
    written = 0

    def add_nodes(label: str, rows: pl.DataFrame) -> None:
        nonlocal written
        keys = {":ID": pl.int_range(written, written + len(rows)), ":LABEL": pl.lit(label)}
        _append(nodes.setdefault(label, folder / f"{label}.csv"), _properties(rows).with_columns(**keys))
        written += len(rows)

    for label, rows in node_rows_of(content):
        add_nodes(label, rows.with_columns(kb=pl.lit(kb.name), load=pl.lit(kb.load)))
        advance(len(rows))
    add_nodes("Kilolink", pl.DataFrame([store]))

    relationships = folder / "relationships.csv"
    for table in relationship_tables(content):
        for rows in batches(table.numbered()):
            keys = {":START_ID": rows["from"], ":END_ID": rows["to"], ":TYPE": rows["type"]}
            properties = rows.select(property=pl.when(type="FACT").then("property"))
            _append(relationships, _properties(properties).with_columns(**keys))
            advance(len(rows))
    return GraphFiles(list(nodes.values()), [relationships])


def _append(file: Path, rows: pl.DataFrame) -> None:
    """An empty string is written as two quotes and a null as nothing, which is how the importer tells them apart."""
    with file.open("ab") as stream:
        rows.write_csv(stream, include_header=not stream.tell())


def _properties(rows: pl.DataFrame) -> pl.DataFrame:
    return pl.DataFrame([_field(column) for column in rows])


def _field(column: pl.Series) -> pl.Series:
    """Named as the importer's header wants it, as in `linkStarts:long[]`."""
    is_list = isinstance(column.dtype, pl.List)
    values = column.explode() if is_list else column
    kind = "long" if values.dtype.is_integer() else "boolean" if values.dtype == pl.Boolean else "string"
    header = f"{_PROPERTY_OF_COLUMN.get(column.name, column.name)}:{kind}{'[]' * is_list}"
    if is_list:
        column = column.cast(pl.List(pl.String)).list.join(LIST_SEPARATOR)
    if values.dtype == pl.String:
        # The importer takes a zero for the end of the file, and drops the empty elements of a list.
        unreadable = values.str.contains_any(["\0", LIST_SEPARATOR] if is_list else ["\0"]) | (is_list & (values == ""))
        if unreadable.any() or (column.str.len_bytes() > LARGEST_VALUE).any():
            raise NotForCsvError
    return column.alias(header)
