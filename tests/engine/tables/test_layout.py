import pytest

from kilolink.engine.tables.layout import find_layout
from kilolink.engine.tables.table import Table
from kilolink.engine.tables.values import parse_value

PROSE = "It tells of a long journey across the sea and of what came after it for the whole family."
BODY = [["1", "Dune", "Frank Herbert", "1 Aug 1965", PROSE], ["2", "Emma", "Jane Austen", "1815-12-23", PROSE]]
HEADER = ["#", "Title", "Author", "Published", "Summary"]


@pytest.mark.parametrize("above", [[], [HEADER], [["My books"], [], HEADER]])
def test_the_header_and_the_entity_columns_are_found(above):
    layout = find_layout(Table("t", above + BODY))
    assert (layout.header_row, layout.label_column) == (len(above) - 1 if above else None, 1)
    assert layout.targets == [(len(above) + row, column) for row in (0, 1) for column in (1, 2)]


def test_a_total_and_a_lone_header_are_not_linked():
    assert find_layout(Table("t", [HEADER, *BODY, ["", "Total", "", "2", ""]])).targets[-1] == (2, 2)
    assert find_layout(Table("t", [HEADER])).targets == []


def test_targets_override_detection():
    layout = find_layout(Table("t", [HEADER, *BODY], targets=[(0, 0), (9, 9)]))
    assert (layout.header_row, layout.targets) == (None, [(0, 0)])


@pytest.mark.parametrize("text", ["23/12/1815", "12/23/1815", "23.12.1815", "December 23, 1815", "23 Dec 1815"])
def test_spellings_of_a_date_agree(text):
    assert parse_value(text).day == parse_value("1815-12-23").day > 0
