"""Wikidata's dates, each as precise as it was stated.

Its RDF fills a date up to a whole day. The full dump gives the precision in a value node, which is written only where
it is first used. So a batch notes the node beside each date, and `precise` settles them once all batches are read.
"""

import polars as pl

from .syntax import OBJECT, PREDICATE, SUBJECT, TAG
from .vocabulary import WD, WIKIBASE, XSD

MILLENNIUM, CENTURY, DECADE, YEAR, MONTH, DAY = range(6, 12)  # Wikibase's precisions

PRECISION = WIKIBASE + "timePrecision"
_PROP = "http://www.wikidata.org/prop/"
_BESIDE = "\0"
_FILLED = r"^\+?(-?\d{4,}-\d\d-\d\d)T00:00:00Z$"


def date_text(year: int, month: int, day: int, precision: int) -> str:
    """Years are numbered as in Wikidata's RDF: 0 is 1 BCE, but -100 is 100 BCE in what is less precise than a year."""
    if precision >= YEAR:
        parts = [f"{'-' * (year < 0)}{abs(year):04}", f"{month:02}", f"{day:02}"]
        return "-".join(parts[: precision - DECADE])
    era = " BCE" * (year < 0)
    if precision == DECADE:
        return f"{abs(year) // 10 * 10}s{era}"
    if precision < MILLENNIUM:
        return f"about {abs(year)}{era}"
    span, name = (100, "century") if precision == CENTURY else (1000, "millennium")
    number = max(abs(year) - 1, 0) // span + 1  # the 13th century is 1201 to 1300
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending} {name}{era}"


def note_value_nodes(literals: pl.DataFrame, triples: pl.DataFrame) -> pl.DataFrame:
    """Write beside each of Wikidata's dates its value node. Without one, the first of January stands for its year."""
    is_date = (TAG == XSD + "dateTime") & PREDICATE.str.starts_with(WD) & OBJECT.str.contains(_FILLED)
    dates = literals.filter(is_date)
    if dates.is_empty():
        return literals
    times = triples.filter(TAG == XSD + "dateTime", PREDICATE.str.starts_with(_PROP + "statement/"))
    times = times.select("object", statement=SUBJECT)
    about = times["statement"].implode()
    owners = triples.filter(OBJECT.is_in(about)).select("subject", PREDICATE.str.replace(_PROP, WD), statement=OBJECT)
    nodes = triples.filter(SUBJECT.is_in(about), PREDICATE.str.starts_with(_PROP + "statement/value/"))
    nodes = owners.join(times, "statement").join(nodes.select(statement=SUBJECT, node=OBJECT), "statement")
    dates = dates.join(nodes, ["subject", "predicate", "object"], "left")
    day = OBJECT.str.extract(_FILLED)
    noted = (day + _BESIDE + pl.col("node")).fill_null(day.str.strip_suffix("-01-01"))
    dates = dates.with_columns(object=noted, tag=pl.lit(""))
    return pl.concat([literals.filter(~is_date), dates.select(literals.columns)])


def precise(literals: pl.LazyFrame, terms: pl.LazyFrame) -> pl.LazyFrame:
    """Settle the dates in spooled literals. The title of a value node's term is its precision."""
    value = pl.col("value")
    noted = literals.select("value").filter(value.str.contains(_BESIDE, literal=True)).unique().collect()
    noted = noted.with_columns(date=value.str.extract(rf"^(-?\d{{4,}}-\d\d-\d\d){_BESIDE}")).drop_nulls()
    if noted.is_empty():
        return literals
    precisions = terms.select("uri", precision=pl.col("title").cast(pl.Int32, strict=False)).unique("uri").collect()
    noted = noted.with_columns(uri=value.str.split(_BESIDE).list.last()).join(precisions, "uri", "left")
    texts = {}
    for written, date, precision in noted.select("value", "date", pl.col("precision").fill_null(DAY)).iter_rows():
        year, month, day = map(int, date.rsplit("-", 2))
        texts[written] = date_text(year, month, day, precision)
    return literals.with_columns(value.replace(texts))
