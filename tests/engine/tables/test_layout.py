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


@pytest.mark.parametrize(
    ("cells", "header_row"),
    [
        (["Site", "HQ", "North Warehouse"], 0),
        (["Supplier name", "Halden Marine", "KLM Freight"], 0),
        (["Site", "Site 1", "Site 2"], 0),
        (["Team 1", "Arsenal", "Everton"], 0),
        (["Team 1", "Team 2", "Team 3"], None),
    ],
)
def test_a_short_column_shows_its_heading_by_its_words(cells, header_row):
    assert find_layout(Table("t", [[cell] for cell in cells])).header_row == header_row


def test_a_total_and_a_lone_header_are_not_linked():
    assert find_layout(Table("t", [HEADER, *BODY, ["", "Total", "", "2", ""]])).targets[-1] == (2, 2)
    assert find_layout(Table("t", [HEADER])).targets == []


def test_targets_override_detection():
    layout = find_layout(Table("t", [HEADER, *BODY], targets=[(0, 0), (9, 9)]))
    assert (layout.header_row, layout.targets) == (None, [(0, 0)])


@pytest.mark.parametrize("text", ["23/12/1815", "12/23/1815", "23.12.1815", "December 23, 1815", "23 Dec 1815"])
def test_spellings_of_a_date_agree(text):
    assert parse_value(text).day == parse_value("1815-12-23").day > 0
