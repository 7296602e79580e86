import polars as pl
import pytest

from kilolink.loaders.rdf.literals import plain_values
from kilolink.loaders.rdf.vocabulary import XSD


@pytest.mark.parametrize(
    "value, datatype, plain",
    [
        ("1996-01-01T00:00:00+02:00", "gYear", "1996"),
        ("-0044", "gYear", "-0044"),
        ("1852-11Z", "gYearMonth", "1852-11"),
        ("1815-12-10+02:00", "date", "1815-12-10"),
        ("1815-12-10T00:00:00Z", "dateTime", "1815-12-10"),
        ("1969-07-20T20:17:00Z", "dateTime", "1969-07-20T20:17:00Z"),
        ("soon", "date", "soon"),
        ("1.5E9", "double", "1500000000"),
        ("2.50e-3", "double", "0.0025"),
        ("170.0", "float", "170"),
        ("+1200", "decimal", "1200"),
        ("1E999999999", "double", "1E999999999"),
        ("1.0", "string", "1.0"),
        ("12E4", "token", "12E4"),
    ],
)
def test_plain_values(value, datatype, plain):
    assert plain_values(pl.DataFrame({"object": [value], "tag": [XSD + datatype]}))["object"].item() == plain
