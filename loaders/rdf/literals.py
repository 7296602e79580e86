"""Typed literals as plain text."""

import re
from decimal import Decimal

import polars as pl

from .vocabulary import XSD

_DATE_PARTS = {
    XSD + "gYear": r"^\+?(-?\d{4,})",
    XSD + "gYearMonth": r"^\+?(-?\d{4,}-\d\d)",
    XSD + "date": r"^\+?(-?\d{4,}-\d\d-\d\d)",
    XSD + "dateTime": r"^\+?(-?\d{4,}-\d\d-\d\d)T00:00:00(?:\.0+)?(?:Z|[+-].*)?$",  # midnight stands for the day
}
_NUMERIC = re.compile(rf"{XSD}(?:\w*[iI]nteger|int|long|short|decimal|double|float)|http://dbpedia\.org/datatype/.*")
_NUMBER = r"^[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?$"


def plain_values(literals: pl.DataFrame) -> pl.DataFrame:
    """Rewrite `object` so that dates are ISO 8601 without a zone, and numbers are plain decimals."""
    value = pl.col("object")
    parts = [literals.clear()]
    for (tag,), part in literals.partition_by("tag", as_dict=True).items():
        if tag in _DATE_PARTS:
            part = part.with_columns(value.str.extract(_DATE_PARTS[tag]).fill_null(value))
        elif tag and _NUMERIC.fullmatch(tag):
            part = part.with_columns(_plain_numbers(part["object"]))
        parts.append(part)
    return pl.concat(parts)


def _plain_numbers(values: pl.Series) -> pl.Series:
    values = values.str.strip_prefix("+").str.strip_suffix(".0")
    odd = values.filter(values.str.contains(r"^\.|[eE]|\.[0-9]*0$"))
    odd = odd.filter(odd.str.contains(_NUMBER)).unique()
    return values.replace({number: _plain_number(number) for number in odd}) if len(odd) else values


def _plain_number(number: str) -> str:
    digits = f"{Decimal(number):f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits
