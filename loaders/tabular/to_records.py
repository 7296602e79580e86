"""Sorting the columns of lists into the tables of `Records`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import batched
from urllib.parse import unquote

import polars as pl

from ...common.decoding import Note
from ...common.numbering import Numbering
from ...common.spill import batches
from ...cypher.model import NameKind
from ...cypher.sites import site_of
from ..records import SCHEMAS
from .headings import ColumnReading
from .sheets import Sheet

type Tables = dict[str, list[tuple] | pl.DataFrame]

ID, CELL, ROW, COLUMN, IS_ID = map(pl.col, ("id", "cell", "row", "column", "is_id"))
_CELLS_A_JOB, _CELLS_AT_ONCE = 1_000_000, 200_000
_LEAST_ROWS = 1000  # of a job
_SEPARATOR = r"[|;\n]"
_COMMA_IN_NAME = r"(?i),(\s*(?:inc|ltd|llc|llp|plc|corp|co|jr|sr)\b|\d)"
_COMMAS_AS_SEPARATORS = (
    CELL.str.replace_all(_COMMA_IN_NAME, ";${1}").str.replace_all(",", "|").str.replace_all(";", ",")
)
_QUANTITY = re.compile(
    r"(?<![a-z])(?:age|amount|count|employees|floor|grade|level|price|priority|qty|quantity|rank|rating|score|size"
    r"|staff|stock|total|version|years?)(?![a-z])"
)
_WIKIPEDIA_PAGE = r"^https?://[a-z.-]+\.wikipedia\.org/wiki/([^#?]+)"


def _parts(cells: pl.DataFrame) -> pl.DataFrame:
    """A row for each of the values that a cell lists."""
    if not cells["cell"].str.contains(_SEPARATOR).any():
        return cells
    parts = cells.with_columns(CELL.str.extract_all(r"[^|;\n]+")).explode("cell")
    return parts.with_columns(CELL.str.strip_chars()).filter(CELL != "")


def _filled(rows: pl.DataFrame, column: int) -> pl.DataFrame:
    return rows.select(ID, cell=pl.nth(column)).filter(CELL != "", ID != "")


def _stacked(rows: pl.DataFrame, columns: Sequence[int]) -> pl.DataFrame:
    """A row for each filled cell of these columns, column by column."""
    cells = pl.concat(map(rows.to_series, columns), rechunk=True).to_frame("cell").with_row_index("row")
    column = pl.lit(pl.Series(columns)).gather(ROW // len(rows))
    return cells.with_columns(id=pl.lit(rows["id"]).gather(ROW % len(rows)), column=column).filter(CELL != "", ID != "")


def _in_groups(columns: list[int], rows: pl.DataFrame) -> Iterator[tuple[int, ...]]:
    """Several columns are sorted at a time, since each operation on a frame has a cost however few its rows."""
    return batched(columns, max(_CELLS_AT_ONCE // len(rows), 1), strict=False)


class _Tables:
    def __init__(self) -> None:
        self.parts: dict[str, list[pl.DataFrame]] = defaultdict(list)

    def add(self, table: str, rows: pl.DataFrame, *columns: pl.Expr) -> None:
        """Add rows to a table, given an expression for each of its columns in turn."""
        if len(rows):
            named = zip(SCHEMAS[table].items(), columns, strict=True)
            self.parts[table].append(rows.select(column.cast(kind).alias(name) for (name, kind), column in named))

    def add_terms(self, kind: str, titles: list[str]) -> list[str]:
        """The ids of types or properties. They have a prefix, as an entity may have the same word for its id."""
        ids = [f"{kind}:{title.casefold()}" for title in titles]
        self.add("terms", pl.DataFrame({"id": ids, "cell": titles}), ID, CELL, pl.lit(None))
        return ids


class SheetSorter:
    """It first decides what depends on a whole column, and can then sort any rows by themselves.

    `identities` has the id and name of each row. `known` has the hashes of all ids that a cell may name.
    """

    def __init__(
        self, sheet: Sheet, reading: ColumnReading, identities: pl.DataFrame, known: Numbering, note: Note
    ) -> None:
        self._reading, self._known = reading, known
        self._rows = sheet.cells.with_columns(identities)
        self._headings = [" ".join(heading.split()) for heading in sheet.header]
        self._by_commas: set[int] = set()
        for role, columns in {"aliases": reading.aliases, "type": reading.type}.items():
            for column in columns:
                if not self._has(column, CELL.str.contains(_SEPARATOR)):
                    self._by_commas.add(column)
                    if self._has(column, _COMMAS_AS_SEPARATORS.str.contains("|", literal=True)):
                        note(f"{sheet.name}: commas were taken to separate the {role}; to keep them, separate by |")
        self._of_ids = self._columns_of_ids()

    def tables(self) -> Iterator[Tables]:
        """For some rows at a time."""
        for rows in self._batches():
            tables = _Tables()
            self._add_entities(tables, rows)
            for columns in _in_groups(self._reading.facts, rows):
                self._add_facts(tables, _stacked(rows, columns), columns)
            yield {name: pl.concat(parts) for name, parts in tables.parts.items()}

    def _batches(self) -> Iterator[pl.DataFrame]:
        """Those of a wide sheet still have many rows, since each column has a cost however few its cells."""
        size = max(_CELLS_A_JOB // len(self._headings), _LEAST_ROWS)
        return (rows for batch in batches(self._rows) for rows in batch.iter_slices(size))

    def _has(self, column: int, condition: pl.Expr) -> bool:
        return any(len(_filled(rows, column).filter(condition)) for rows in self._batches())

    def _columns_of_ids(self) -> list[int]:
        """Only in these does a number name an entity, since many a quantity equals a numeric id by chance."""
        columns = [at for at in self._reading.facts if not _QUANTITY.search(self._headings[at].lower())]
        for rows in self._batches():
            values = (self._values(_stacked(rows, group)) for group in _in_groups(columns, rows))
            columns = sorted(set(columns).difference(*(some.filter(~IS_ID)["column"].unique() for some in values)))
        return columns

    def _values(self, cells: pl.DataFrame) -> pl.DataFrame:
        """A row for each value of these cells, which says whether it `is_id`."""

        def told(cells: pl.DataFrame) -> pl.DataFrame:
            return cells.with_columns(is_id=self._known.of(cells["cell"].hash()).is_not_null())

        cells, is_list = told(cells), CELL.str.contains(_SEPARATOR) & ~IS_ID
        whole = cells.filter(~is_list)
        return whole if len(whole) == len(cells) else pl.concat([whole, told(_parts(cells.filter(is_list)))])

    def _listed(self, rows: pl.DataFrame, column: int) -> pl.DataFrame:
        """Commas separate the values of a column that has no other separator."""
        cells = _filled(rows, column)
        return _parts(cells.with_columns(_COMMAS_AS_SEPARATORS) if column in self._by_commas else cells)

    def _add_entities(self, tables: _Tables, rows: pl.DataFrame) -> None:
        def optional(columns: list[int]) -> pl.Expr:
            return pl.nth(columns[0]).replace("", None) if columns else pl.lit(None, pl.String)

        reading, title = self._reading, pl.col("name").replace("", None)
        uri = optional(reading.uri).fill_null(pl.when(ID.str.contains("^https?://")).then(ID))
        tables.add("entities", rows.filter(ID != ""), ID, title, optional(reading.description), uri, pl.lit(None))
        for column in reading.aliases:
            tables.add("names", self._listed(rows, column), ID, CELL, pl.lit(int(NameKind.ALIAS)), pl.lit(0))
        for column in reading.type:
            types = self._listed(rows, column)
            titles = types["cell"].unique(maintain_order=True).to_list()
            tables.add("types", types, ID, CELL.replace(titles, tables.add_terms("type", titles)))

    def _add_facts(self, tables: _Tables, cells: pl.DataFrame, columns: Sequence[int]) -> None:
        headings = [self._headings[column] for column in columns]
        property_id = COLUMN.replace_strict(columns, tables.add_terms("property", headings))
        values = self._values(cells)
        if values["is_id"].any():
            values = values.filter(CELL != ID)
            points = IS_ID & (COLUMN.is_in(self._of_ids) | ~CELL.str.contains(r"^\d+$"))
            facts = values.filter(~ROW.is_in(values.filter(~points)["row"].implode()))
            tables.add("facts", facts, ID, property_id, CELL)
            cells = cells.filter(~ROW.is_in(facts["row"].implode()))
        if linking := [column for column in columns if "wikipedia" in self._headings[column].lower()]:
            cells = cells.with_columns(page=pl.when(COLUMN.is_in(linking)).then(CELL).str.extract(_WIKIPEDIA_PAGE))
            links = [
                (key, site_of(url), unquote(page).replace("_", " "), "entity-to-entity", -1, -1)
                for key, url, page in cells.select(ID, CELL, "page").drop_nulls().iter_rows()
            ]
            tables.parts["external"].append(pl.DataFrame(links, SCHEMAS["external"], orient="row"))
            cells = cells.filter(pl.col("page").is_null())
        tables.add("literals", cells, ID, property_id, CELL)
