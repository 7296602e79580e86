"""The id and the name of each row of a list."""

from collections.abc import Iterator
from itertools import accumulate, count, pairwise
from typing import Any

import polars as pl

from ...common.decoding import Note
from ...common.errors import InputError
from ...common.numbering import numbered
from ...common.spill import Spill, batches
from .headings import ColumnReading
from .sheets import Sheet

ID, NAME, PLACE = map(pl.col, ("id", "name", "place"))


def identify(sheets: list[Sheet], readings: list[ColumnReading], spill: Spill, note: Note) -> list[pl.DataFrame]:
    """For each sheet, the id and name of its rows. Rows with one id are one entity, and a row with none is left out."""
    stated = (rows for at, pair in enumerate(zip(sheets, readings, strict=True)) for rows in _stated(*pair, at))
    rows = spill.keep(numbered(stated, "row"))
    if not all(reading.id for reading in readings):
        rows = _with_namesakes_numbered(rows, spill, note)
    faults = pl.concat(_faults(shard).head(1) for (shard,) in spill.shards(rows, on="id"))
    for fault in faults.sort("row").head(1).iter_rows(named=True):
        raise InputError(f"{sheets[fault['sheet']].name}, row {fault['number']}: {_reason(fault)}")
    if blank := len(left_out := spill.keep(batch.filter(ID == "") for batch in batches(rows))):
        sheet, number = left_out.select("sheet", "number").row(0)
        note(f"{sheets[sheet].name}: rows without a name were left out: {blank:,}, from row {number}")
    starts = accumulate((len(sheet.cells) for sheet in sheets), initial=0)
    return [rows[start:end].select(ID, NAME) for start, end in pairwise(starts)]


def _stated(sheet: Sheet, reading: ColumnReading, at: int) -> Iterator[pl.DataFrame]:
    """`content` is a digest of a row whose name has to serve as its id, and else null."""
    name = pl.concat_str(pl.nth(reading.name), separator=" ").str.replace_all(r"\s{2,}|[^\S ]", " ").str.strip_chars()
    for rows in batches(sheet.cells.with_columns(number=sheet.numbers)):
        yield rows.select(
            "number",
            id=pl.nth(reading.id[0]) if reading.id else name,
            name=name,
            content=pl.lit(None, pl.UInt64) if reading.id else pl.struct(pl.col(pl.String)).hash(),
            sheet=pl.lit(at),
        )


def _with_namesakes_numbered(rows: pl.DataFrame, spill: Spill, note: Note) -> pl.DataFrame:
    """The second of a name is `Ann Lee#2`. A row that repeats another in every cell is the same entity."""

    def placed(rows: pl.DataFrame) -> pl.DataFrame:
        repeated = rows.filter(pl.col("content").is_not_null() & ID.is_duplicated() & (NAME != ""))
        place = pl.struct("name", "content").is_first_distinct().cast(pl.Int64)
        repeated = repeated.with_columns(place=place).with_columns(pl.col("place").cum_sum().over("name"))
        return repeated.select("row", "name", pl.col("place").first().over("name", "content")).filter(PLACE > 1)

    namesakes = spill.sort((placed(shard) for (shard,) in spill.shards(rows, on="id")), ["row"])
    if namesakes.is_empty():
        return rows

    def marked(mark: str) -> pl.DataFrame:
        return spill.keep(some.select("row", id=NAME + mark + PLACE.cast(pl.String)) for some in batches(namesakes))

    def is_taken(ids: pl.DataFrame) -> bool:
        return any(len(new.join(old, "id", "semi")) for new, old in spill.shards(ids, rows.select(ID), on="id"))

    ids = next(ids for ids in (marked("#" * times) for times in count(1)) if not is_taken(ids))
    note(
        f"rows that repeat a name are namesakes: {len(ids):,}, such as {ids['id'][0]!r}. "
        "Their ids follow the order of the rows, so add a column `id` if that may change"
    )
    return spill.keep(old.update(new, "row") for old, new in spill.shards(rows, ids, on="row"))


def _faults(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows that lack an id or a name, or have the id of another, with the name of that id's `owner`."""
    suspects = rows.filter((ID == "") | (NAME == "") | ID.is_duplicated()).with_columns(owner=NAME.first().over("id"))
    owner = pl.col("owner")
    return suspects.filter(pl.when(ID == "").then(NAME != "").otherwise((owner == "") | (NAME != "") & (owner != NAME)))


def _reason(fault: dict[str, Any]) -> str:
    if fault["id"] and fault["name"]:
        return f"the id {fault['id']!r} of {fault['name']!r} already belongs to {fault['owner']!r}"
    return f"it has no {'id' if fault['name'] else 'name'}"
