"""The default method, on a made-up KB of towns and books."""

import numpy as np
import pytest
from offline import link_rows, snapshot_of

from kilolink.engine.tables.cells import TableChunk
from kilolink.engine.tables.grid import Grid
from kilolink.engine.tables.index.table_index import TableIndex
from kilolink.engine.tables.joint.passes import first_pass

STATES = [f"{first}{second}ia" for first in "Bel Cor Dun Fal Gor Hal Jun Kel Lom Mar".split() for second in range(50)]
STATES = [name.translate(str.maketrans("0123456789", "abdegkmnpt")) for name in STATES]
BOOKS = {"Germinal": "zola", "Nana": "zola", "Emma": "austen", "Persuasion": "austen", "Silas Marner": "eliot"}
AUTHORS = {"zola": "Émile Zola", "austen": "Jane Austen", "eliot": "George Eliot"}


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    rows = [{"id": name, "name": name, "type": "State"} for name in STATES]
    rows += [{"id": f"in-{name}", "name": "Springfield", "type": "Town", "state": name} for name in STATES]
    rows += [{"id": id, "name": name, "type": "Writer"} for id, name in AUTHORS.items()]
    rows += [{"id": name, "name": name, "type": "Book", "author": id} for name, id in BOOKS.items()]
    rows += [{"id": f"film-{year}", "name": "Emma", "type": "Film", "year": year} for year in (1996, 2020)]
    rows += [{"id": "orphan", "name": "Villette", "type": "Book"}]
    rows += [{"id": name, "name": name, "type": "Club"} for name in ("FC Twente", "Twente Rowing Club", "Leeds A.F.C.")]
    # With this many kinds of facts between its entities, the KB is not linked as a list.
    rows += [{"id": "hub", "name": "Hub"} | {f"tie{number}": "orphan" for number in range(20)}]
    snapshot = snapshot_of(tmp_path_factory.mktemp("kb"), roles={"kb": "reference"}, kb=rows)
    assert not TableIndex(snapshot.index("kb")).is_list
    return lambda *rows, **options: link_rows(snapshot, list(rows), **options)


def ids(linked, column=0):
    return [cell.entity and cell.entity.id for cell in linked.cells if cell.column == column]


def test_the_row_picks_one_of_500_namesakes(link):
    linked = link(["Town", "State"], *(["Springfield", STATES[at]] for at in (499, 7, 250)))
    assert ids(linked) == [f"in-{STATES[at]}" for at in (499, 7, 250)]
    assert [found.type.title for found in linked.column_types] == ["Town", "State"]
    assert [(found.subject, found.property.title, found.object) for found in linked.relations] == [(0, "state", 1)]


def test_spellings_missing_facts_and_unknown_names(link):
    rows = [["Germinal", "Emile Zola"], ["NANA", "Zola, Émile"], ["Emma", "Jane Austin"], ["Villette", "C. Brontë"]]
    linked = link(["Title", "Author"], *rows, ["Emma Bovary and her Sisters", "Nobody Known"], explain=True)
    assert ids(linked) == ["Germinal", "Nana", "Emma", "orphan", None]
    assert ids(linked, 1) == ["zola", "zola", "austen", None, None]
    assert "row: its author is Emile Zola" in linked[1, 0].evidence


def test_initials_stand_for_words(link):
    linked = link(["Club"], ["Football Club Twente"], ["Leeds Association Football Club"], ["Twente RC"])
    assert ids(linked) == ["FC Twente", "Leeds A.F.C.", "Twente Rowing Club"]


def test_a_literal_in_the_row_decides(link):
    assert ids(link(["Film", "Year"], ["Emma", "2020"], ["Emma", "14 Feb 1996"])) == ["film-2020", "film-1996"]


def test_an_address_resolves_through_redirects(demo_snapshot):
    linked = link_rows(demo_snapshot, [["https://en.wikipedia.org/wiki/UK"]], header=False, kb="wikipedia")
    assert ids(linked) == ["United Kingdom"]


def test_a_table_finds_its_collection(demo_snapshot):
    linked = link_rows(
        demo_snapshot, [["Name"], ["Dorothy Gale"], ["Tin Woodman"], ["Cowardly Lion"], ["Emerald City"]]
    )
    assert linked.kbs == ("oz", "wikipedia")
    assert {cell.entity.kb for cell in linked.cells} == {"oz"}


@pytest.mark.parametrize("rows", [[], [[""]], [["1", "2"], ["3", "4"]], [["!!!"], ["\ud800"], ["a" * 10_000]]])
@pytest.mark.parametrize("method", ["joint", "looping+lookup", "embedding+context-lookup"])
def test_tables_without_names(demo_snapshot, rows, method):
    assert not any(cell.entity for cell in link_rows(demo_snapshot, rows, method=method).cells)


def test_the_pairs_of_cells_that_are_compared_grow_linearly_with_a_row(demo_snapshot):
    table_index = TableIndex(demo_snapshot.index("wikipedia"))

    def pairs(width):
        row = ["London", "United Kingdom"] * (width // 2)
        grid = Grid(table_index, [TableChunk([row], (), [(0, column) for column in range(width)])])
        return len(first_pass(grid, "pagerank").rows.row_matches)

    assert 0 < pairs(1600) <= 10 * pairs(160)


def test_a_context_cell_has_its_own_limit_of_namesakes_whatever_else_is_in_its_batch(demo_snapshot, monkeypatch):
    monkeypatch.setattr("kilolink.engine.tables.name_queries._MAX_NAMESAKES_OF_CONTEXT", 0)
    table_index = TableIndex(demo_snapshot.index("wikipedia"))
    context, target = TableChunk([["London", "Paris"]], (), [(0, 0)]), TableChunk([["Paris"]], (), [(0, 0)])

    def candidates(chunks, cell):
        return Grid(table_index, chunks).candidates(np.array([cell])).entity.tolist()

    assert candidates([context], 1) == candidates([context, target], 1) == []
    assert len(candidates([context, target], 2)) == 1
