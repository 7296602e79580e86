"""Data frames as the source of a KB."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, runtime_checkable

import numpy as np
import polars as pl

from ..common.cells import text_of
from ..common.errors import InputError

FRAME_NAME = "the frame"
_CHANGED_BY_CASTING = (pl.Object, pl.Struct, pl.Duration, pl.Binary, pl.Boolean, pl.Time)
_MAX_EXACT_FLOAT = 2**53


@runtime_checkable
class DataFrameLike(Protocol):
    """A pandas or polars frame."""

    @property
    def columns(self) -> Any: ...

    @property
    def dtypes(self) -> Any: ...


DumpOrFrame = str | DataFrameLike


def listed_sources(sources: object) -> list[DumpOrFrame]:
    """Paths and URLs as strings, and frames as they are, from one source or several."""
    if isinstance(sources, DataFrameLike):
        return [sources]
    if isinstance(sources, str | os.PathLike):
        return [os.fspath(sources)]
    if isinstance(sources, Sequence | set) and not isinstance(sources, bytes) or hasattr(sources, "__next__"):
        return [source for one in sources for source in listed_sources(one)]  # pyright: ignore[reportGeneralTypeIssues]
    raise InputError(f"a KB is read from paths, URLs or data frames, not from {type(sources).__name__}")


def distinct_sources(sources: Iterable[DumpOrFrame]) -> list[DumpOrFrame]:
    return list({source if isinstance(source, str) else id(source): source for source in sources}.values())


def source_names(sources: Iterable[DumpOrFrame]) -> str:
    return ", ".join(source if isinstance(source, str) else FRAME_NAME for source in sources)


def text_frame(frame: Any) -> pl.DataFrame:
    """Every value as it would stand in a CSV file. A pandas index counts as a column if it has a name."""
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return pl.DataFrame([_texts(column) for column in frame.lazy().collect()])
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns: dict[str, list[str]] = {}
    for heading, column in frame.items():
        heading = str(heading)
        while heading in columns:
            heading += " "  # Headings are stripped when they are read.
        columns[heading] = list(map(_text, column.astype(object).where(column.notna(), None)))
    return pl.DataFrame(columns, dict.fromkeys(columns, pl.String))


def _text(value: object) -> str:
    if not isinstance(value, list | tuple | np.ndarray):
        return text_of(value)
    text = "|".join(map(text_of, value))
    return f"{text}|" if "," in text else text


def _texts(column: pl.Series) -> pl.Series:
    kind, value = column.dtype, pl.first()
    if kind == pl.List(pl.String):
        # The closing separator keeps a comma in a list's only item from being taken for one.
        text = (value.list.join("|") + "|").str.replace(r"^([^,]*)\|$", "$1")
    elif kind.is_nested() or isinstance(kind, _CHANGED_BY_CASTING):
        return pl.Series(column.name, map(_text, column.to_list()), pl.String)
    elif kind.is_float():
        whole = (value == value.floor()) & (value.abs() < _MAX_EXACT_FLOAT)
        as_integer = value.cast(pl.Int64, strict=False).cast(pl.String)
        text = pl.when(whole).then(as_integer).otherwise(value.fill_nan(None).cast(pl.String))
    elif kind == pl.Datetime:
        text = value.dt.to_string("%Y-%m-%d %H:%M:%S").str.strip_suffix(" 00:00:00")
    else:
        text = value.cast(pl.String)
    return column.to_frame().select(text.fill_null("").alias(column.name)).to_series()
