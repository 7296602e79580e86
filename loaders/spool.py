"""Parsed records, kept in temporary files until the whole dump has been read.

Ids are replaced by 64-bit keys, so that joining tens of millions of links needs little memory.
"""

import io
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

import polars as pl

from ..common.errors import InputError
from .records import SCHEMAS, Job, Site

_ID_COLUMNS = {"id", "target", "type", "parent", "property"}
_MOST_WARNINGS = 10


@dataclass(frozen=True)
class Part:
    """One job's records as Arrow files."""

    number: int
    site: Site
    files: dict[str, bytes]
    warnings: list[str]


def _id_columns(table: str) -> list[str]:
    return ["id"] if table == "external" else [column for column in SCHEMAS[table] if column in _ID_COLUMNS]


def _keyed(tables: Mapping[str, list[tuple] | pl.DataFrame], part: int) -> dict[str, pl.DataFrame]:
    """The tables with keys for ids, the table `ids` that spells the keys out, and `texts` apart from `entities`."""
    keyed, ids = {}, [pl.Series(dtype=pl.String)]
    for table, rows in tables.items():
        schema = SCHEMAS[table]
        frame = pl.DataFrame(rows, schema, orient="row") if isinstance(rows, list) else rows
        frame = frame.select(pl.col(name).cast(dtype) for name, dtype in schema.items()).drop_nulls(_id_columns(table))
        ids += [frame[column].unique() for column in _id_columns(table)]
        keyed[table] = frame.with_columns(pl.col(_id_columns(table)).hash())
    keyed["ids"] = pl.concat(ids).unique().to_frame("name").with_columns(id=pl.col("name").hash())
    if "entities" in keyed:
        keyed["texts"] = keyed["entities"].select("id", "text").filter(pl.col("text") != "")
        keyed["entities"] = keyed["entities"].drop("text")
    return {table: frame.with_columns(part=pl.lit(part, pl.Int32)) for table, frame in keyed.items()}


@cache
def _empty_tables() -> dict[str, pl.DataFrame]:
    return _keyed({table: [] for table in SCHEMAS}, 0)


def pack(job: Job, number: int) -> Part:
    """Run a job. This is what a worker process does."""
    records = job()
    files = {}
    for table, frame in _keyed(records.tables, number).items():
        if len(frame):
            frame.write_ipc(file := io.BytesIO(), compression="lz4")
            files[table] = file.getvalue()
    return Part(number, records.site, files, records.warnings)


class Spool:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: dict[str, dict[int, Path]] = {}
        self._warnings: Counter[str] = Counter()
        self.site: Site | None = None

    def add(self, part: Part) -> None:
        for table, data in part.files.items():
            path = self.folder / f"{table}-{part.number}.arrow"
            path.write_bytes(data)
            self._files.setdefault(table, {})[part.number] = path
        self._warnings.update(part.warnings)
        self.site = _merged(self.site or part.site, part.site)

    def discard(self, *tables: str) -> None:
        """Free the disk of tables that will not be scanned again."""
        for table in tables:
            for path in self._files.pop(table, {}).values():
                path.unlink()

    @property
    def warnings(self) -> list[str]:
        more = len(self._warnings) - _MOST_WARNINGS
        return list(self._warnings)[:_MOST_WARNINGS] + [f"and {more:,} more warnings"] * (more > 0)

    def parts(self, table: str) -> list[int]:
        """The numbers of the parts that have rows of this table."""
        return list(self._files.get(table, {}))

    def scan(self, table: str, parts: list[int] | None = None) -> pl.LazyFrame:
        """The table's rows in the order of the dump, with the number of their `part`."""
        files = self._files.get(table, {})
        paths = [files[part] for part in parts or files if part in files]
        return pl.scan_ipc(paths, glob=False, hive_partitioning=False) if paths else _empty_tables()[table].lazy()


def _merged(site: Site, other: Site) -> Site:
    if site.ids != other.ids:
        raise InputError("a wiki, RDF and CSV cannot be mixed in one KB: load each under a name of its own")
    return replace(site, **{f.name: getattr(other, f.name) for f in fields(site) if not getattr(site, f.name)})
