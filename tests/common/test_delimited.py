import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kilolink.common.delimited import read_rows
from kilolink.common.errors import InputError

ROWS = [["name", "born", "height"], ["Émile Zola", "Paris, France", "1,70"], ["Molière", "Paris", "1,65"]]


def written(rows, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_the_same(encoding, separator, ending):
    assert read_rows(written(ROWS, delimiter=separator, lineterminator=ending).encode(encoding), "a.csv") == ROWS


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("sep=;\na;b,c\n", [["a", "b,c"]]),
        ("Title\n\na;b\nc;d\n", [["Title"], [], ["a", "b"], ["c", "d"]]),
        ("city\nSpringfield, Illinois\nParis\n", [["city"], ["Springfield, Illinois"], ["Paris"]]),
        ('a, "b, c"\nd, e\n', [["a", "b, c"], ["d", "e"]]),
        ('"A" Side\t1\nB\t2\n', [['"A" Side', "1"], ["B", "2"]]),
        ("", []),
    ],
)
def test_typed_files(text, rows):
    assert read_rows(text.encode(), "a.csv") == rows


@pytest.mark.parametrize(
    ("data", "cause"), [(b'a,b\n"c,d\ne,f\n', "row 2"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text")]
)
def test_unreadable_files_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_rows(data, "a.csv")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.text('abé,"\n', max_size=6), min_size=3, max_size=3), max_size=6))
def test_what_csv_writes_comes_back(rows):
    assert read_rows(written(ROWS + rows).encode(), "a.csv") == ROWS + rows


def test_a_semicolon_in_every_row_is_not_always_the_separator():
    assert read_rows(b"a,Gep&auml;ck\nb,Gep&auml;ck\n", "t")[0] == ["a", "Gep&auml;ck"]
    assert read_rows(b'a,"x;y"\nb,"x;z"\n', "t")[0] == ["a", "x;y"]
