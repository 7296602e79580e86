"""Sorting the columns of lists into the tables of `Records`."""

import re
from collections import defaultdict
from itertools import batched
from urllib.parse import unquote

import polars as pl

from ...cypher.model import NameKind
from ...cypher.sites import site_of
from ..records import SCHEMAS, ReadOptions, Records, Site
from .headings import ColumnReading, read_columns
from .identities import identify
from .sheets import Sheet

ID, CELL, ROW, COLUMN = map(pl.col, ("id", "cell", "row", "column"))
_CELLS_AT_ONCE = 200_000
_SEPARATOR = r"[|;\n]"
_COMMA_IN_NAME = r"(?i),(\s*(?:inc|ltd|llc|llp|plc|corp|co|jr|sr)\b|\d)"
_QUANTITY = re.compile(
    r"(?<![a-z])(?:age|amount|count|employees|floor|grade|level|price|priority|qty|quantity|rank|rating|score|size"
    r"|staff|stock|total|version|years?)(?![a-z])"
)
_WIKIPEDIA_PAGE = r"^https?://[a-z.-]+\.wikipedia\.org/wiki/([^#?]+)"


def sort_rows(sheets: list[Sheet], site: Site, options: ReadOptions, notes: list[str]) -> Records:
    readings = [read_columns(sheet.name, sheet.header, sheet.cells, options) for sheet in sheets]
    reports = (reading.report(sheet.header) for sheet, reading in zip(sheets, readings, strict=True))
    notes = notes + [f"{sheet.name}: {report}" for sheet, report in zip(sheets, reports, strict=True) if report]
    identities = identify(sheets, readings, notes.append)
    known = [] if options.known_ids is None else [options.known_ids]
    ids = pl.concat([*known, *(rows["id"] for rows in identities)])
    tables = _ListTables(ids, notes)
    for sheet, reading, rows in zip(sheets, readings, identities, strict=True):
        tables.add_sheet(sheet, reading, rows)
    return Records(site, {name: pl.concat(parts) for name, parts in tables.tables.items()}, notes)


def _parts(cells: pl.DataFrame) -> pl.DataFrame:
    """A row for each of the values that a cell lists."""
    if not cells["cell"].str.contains(_SEPARATOR).any():
        return cells
    parts = cells.with_columns(CELL.str.extract_all(r"[^|;\n]+")).explode("cell")
    return parts.with_columns(CELL.str.strip_chars()).filter(CELL != "")


def _stacked(ids: pl.Series, columns: list[pl.Series]) -> pl.DataFrame:
    """A row for each filled cell, column by column. Its `column` is a position among these."""
    cells = pl.concat(columns, rechunk=True).to_frame("cell").with_row_index("row")
    cells = cells.with_columns(id=pl.lit(ids).gather(ROW % len(ids)), column=ROW // len(ids))
    return cells.filter(CELL != "", ID != "")


class _ListTables:
    def __init__(self, ids: pl.Series, notes: list[str]) -> None:
        self._ids, self._notes = ids, notes
        self.tables: dict[str, list[pl.DataFrame]] = defaultdict(list)

    def _add(self, table: str, rows: pl.DataFrame, *columns: pl.Expr) -> None:
        """Add rows to a table, given an expression for each of its columns in turn."""
        if len(rows):
            named = zip(SCHEMAS[table].items(), columns, strict=True)
            self.tables[table].append(rows.select(column.cast(kind).alias(name) for (name, kind), column in named))

    def _add_terms(self, kind: str, titles: list[str]) -> list[str]:
        """The ids of types or properties. They have a prefix, as an entity may have the same word for its id."""
        ids = [f"{kind}:{title.casefold()}" for title in titles]
        self._add("terms", pl.DataFrame({"id": ids, "cell": titles}), ID, CELL, pl.lit(None))
        return ids

    def add_sheet(self, sheet: Sheet, reading: ColumnReading, rows: pl.DataFrame) -> None:
        def filled(column: int) -> pl.DataFrame:
            return rows.select(ID, cell=sheet.cells.to_series(column)).filter(CELL != "", ID != "")

        def optional(columns: list[int]) -> pl.Expr:
            return pl.lit(sheet.cells[:, columns[0]]).replace("", None) if columns else pl.lit(None, pl.String)

        uri = optional(reading.uri).fill_null(pl.when(ID.str.contains("^https?://")).then(ID))
        entities = rows.with_columns(description=optional(reading.description), uri=uri).filter(ID != "")
        title = pl.col("name").replace("", None)
        self._add("entities", entities, ID, title, pl.col("description"), pl.col("uri"), pl.lit(None))
        for column in reading.aliases:
            aliases = self._listed(filled(column), sheet.name, "aliases")
            self._add("names", aliases, ID, CELL, pl.lit(int(NameKind.ALIAS)), pl.lit(0))
        for column in reading.type:
            types = self._listed(filled(column), sheet.name, "type")
            titles = types["cell"].unique(maintain_order=True).to_list()
            self._add("types", types, ID, CELL.replace(titles, self._add_terms("type", titles)))
        for columns in batched(reading.facts, max(_CELLS_AT_ONCE // max(len(rows), 1), 1), strict=False):
            headings = [" ".join(sheet.header[column].split()) for column in columns]
            self._add_facts(headings, _stacked(rows["id"], [sheet.cells.to_series(column) for column in columns]))

    def _listed(self, cells: pl.DataFrame, source: str, role: str) -> pl.DataFrame:
        """Commas separate the values of a column that has no other separator."""
        if not cells["cell"].str.contains(_SEPARATOR).any():
            marked = CELL.str.replace_all(_COMMA_IN_NAME, ";${1}").str.replace_all(",", "|").str.replace_all(";", ",")
            cells = cells.with_columns(marked)
            if cells["cell"].str.contains("|", literal=True).any():
                self._notes.append(f"{source}: commas were taken to separate the {role}; to keep them, separate by |")
        return _parts(cells)

    def _add_facts(self, headings: list[str], cells: pl.DataFrame) -> None:
        """`cells` are those of several columns, since each operation on a frame has a cost however few its rows."""
        property_id = pl.lit(pl.Series(self._add_terms("property", headings))).gather(COLUMN)
        is_id = CELL.is_in(self._ids.implode())
        cells = cells.with_columns(is_id=is_id)
        is_list = CELL.str.contains(_SEPARATOR) & ~pl.col("is_id")
        parts = cells.filter(~is_list)
        if len(parts) < len(cells):
            parts = pl.concat([parts, _parts(cells.filter(is_list)).with_columns(is_id=is_id)])
        if parts["is_id"].any():
            # Where ids are numbers, so is many a quantity by chance. Then the whole column has to be ids.
            quantities = [at for at, heading in enumerate(headings) if _QUANTITY.search(heading.lower())]
            mixed = parts.filter(~pl.col("is_id"))["column"].unique().to_list()
            parts = parts.filter(CELL != ID)
            points = pl.col("is_id") & (~COLUMN.is_in(quantities + mixed) | ~CELL.str.contains(r"^\d+$"))
            facts = parts.filter(~ROW.is_in(parts.filter(~points)["row"].implode()))
            self._add("facts", facts, ID, property_id, CELL)
            cells = cells.filter(~ROW.is_in(facts["row"].implode()))
        if linking := [at for at, heading in enumerate(headings) if "wikipedia" in heading.lower()]:
            cells = cells.with_columns(page=pl.when(COLUMN.is_in(linking)).then(CELL).str.extract(_WIKIPEDIA_PAGE))
            links = [
                (key, site_of(url), unquote(page).replace("_", " "), "entity-to-entity", -1, -1)
                for key, url, page in cells.select(ID, CELL, "page").drop_nulls().iter_rows()
            ]
            self.tables["external"].append(pl.DataFrame(links, SCHEMAS["external"], orient="row"))
            cells = cells.filter(pl.col("page").is_null())
        self._add("literals", cells, ID, property_id, CELL)
