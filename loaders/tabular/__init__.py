"""A user's own entities, one a row, from CSV, TSV, spreadsheets, Parquet and frames."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl

from ...common.decoding import decode
from ...common.numbering import Numbering
from ...common.spill import Spill, batches
from ..dumps import Dump
from ..records import Job, ReadOptions, Records, Site
from .headings import plain_columns, read_columns
from .identities import identify
from .sheets import is_binary_table, read_sheet
from .to_records import SheetSorter


def recognises(dump: Dump, head: bytes) -> bool:
    if dump.suffix in {".csv", ".tsv"} or is_binary_table(dump, head):
        return True
    first_line = decode(head).lstrip().partition("\n")[0]
    return {"id", "name"} <= plain_columns(re.split("[,;\t|]", first_line)).keys()


def jobs(dumps: list[Dump], options: ReadOptions, scratch: Path) -> Iterator[Job]:
    """All files are read before the first job, since a cell may name a row of another file."""
    spill, site = Spill(scratch), Site("key", "list", url=options.url, language=options.language)
    sheets, readings, notes = [], [], []
    for dump in dumps:
        sheets.append(sheet := read_sheet(dump, options, spill, notes.append))
        readings.append(read_columns(sheet.name, sheet.header, sheet.cells, options, spill))
        if report := readings[-1].report(sheet.header):
            notes.append(f"{sheet.name}: {report}")
        dump.advance(dump.path.stat().st_size)
    identities = identify(sheets, readings, spill, notes.append)
    ids = [*identities] if options.known_ids is None else [options.known_ids.to_frame("id"), *identities]
    keys = spill.keep(rows.select(pl.col("id").hash()) for frame in ids for rows in batches(frame))
    known = Numbering(spill, keys["id"])
    sorters = [SheetSorter(*parts, known, notes.append) for parts in zip(sheets, readings, identities, strict=True)]
    parts = (tables for sorter in sorters for tables in sorter.tables())
    yield partial(Records, site, next(parts, {}), notes)
    yield from (partial(Records, site, tables) for tables in parts)
