"""Choosing the columns to link, and adding facts to them."""

from datetime import date

import numpy as np
import pytest
from offline import link_rows, snapshot_of, table_linker

from kilolink.common.errors import InputError
from kilolink.engine.tables.cells import TableChunk
from kilolink.engine.tables.files.writing import encoded
from kilolink.engine.tables.grid import Grid
from kilolink.engine.tables.index.table_index import TableIndex
from kilolink.engine.tables.layout import find_layout
from kilolink.engine.tables.table import Table

ORDERS = [["Orders of May", "", ""], ["Item", "Ship: to", "Status"], ["Halvard lamp", "Avon", "Open"]]
ORDERS += [["Corvin chair", "Tarn", "Shipped"]]


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    fields = ("id", "name", "type", "price", "zip", "launched", "populationTotal")
    things = [
        ("1", "Halvard lamp", "Product", "19.5", "01231", "2020-01-05", ""),
        ("2", "Corvin chair", "Product", "120", "94110", "2021-03-07", ""),
        ("3", "Avon", "River", "", "", "", ""),
        ("4", "Avon", "Town", "", "", "", "5200"),
        ("5", "Tarn", "River", "", "", "", ""),
    ]
    return snapshot_of(
        tmp_path_factory.mktemp("columns"), things=[dict(zip(fields, thing, strict=True)) for thing in things]
    )


def added(linked):
    return {column.heading: column.values for column in linked.added}


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Stage", ["On hold", "Cancelled", "Closed won"]),
        ("Order status", ["Versandt", "Storniert", "Versandt"]),
        ("Paid", ["Ja", "Nein", "Y"]),
        ("Period", ["Q1 2024", "FY24 H2", "Week 7"]),
        ("Total", ["CHF 1'200.50", "12 zł", "1 200,00 kr"]),
        ("When", ["Thursday, October 27, 1994", "3. März 2024", "Mon 4 Mar 2024 10:00"]),
    ],
)
def test_columns_without_names_are_left_alone(heading, cells):
    rows = [["City", heading], *map(list, zip(["New York", "Reading", "Mobile"], cells, strict=True))]
    assert {column for _, column in find_layout(Table("t", rows, True)).targets} == {0}


@pytest.mark.parametrize(("choice", "column"), [("item", 0), ("Ship: to", 1), ("Status", 2), ("1", 1)])
def test_only_the_chosen_column_is_linked(snapshot, choice, column):
    assert list(link_rows(snapshot, ORDERS, columns=[choice]).by_position) == [(2, column), (3, column)]


def test_a_type_holds_for_its_own_column(snapshot):
    linked = link_rows(snapshot, ORDERS, columns=["Item", "Ship: to:town"])
    assert [cell.entity and cell.entity.id for cell in linked.cells] == ["1", "4", "2", None]


def test_the_type_of_a_column_without_cells_does_not_hold_for_the_next_table(snapshot):
    index = TableIndex(snapshot.index("things"))
    short = TableChunk([["Avon"]], ["Item", "Ship to"], [(0, 0)], types={1: [index.types.find("Town")]})
    grid = Grid(index, [short, TableChunk([["Tarn"]], [], [(0, 0)])])
    assert index.index.ids.take(grid.candidates(np.array([1])).entity) == ["5"]


def test_one_of_several_tables_may_lack_the_column(snapshot):
    tables = [Table("notes", [["Note"], ["Avon"]]), Table("orders", ORDERS)]
    assert [len(one.cells) for one in table_linker(snapshot, columns=["Item"]).link_all(tables)] == [0, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["Itme"]}, "no column 'Itme': did you mean 'Item'"),
        ({"columns": ["7"]}, "from 0 to 2"),
        ({"columns": ["Item:Prodcut"]}, "no type 'Prodcut': did you mean 'Product'"),
        ({"add": ["prise"]}, "no property 'prise' to add: did you mean 'price'"),
        ({"add": [" "]}, "empty"),
    ],
)
def test_wrong_names_get_suggestions(snapshot, options, message):
    with pytest.raises(InputError, match=message):
        link_rows(snapshot, ORDERS, **options)


def test_added_facts_are_typed(snapshot):
    add = ["Price", "zip", "launched", "id", "population"]
    assert added(link_rows(snapshot, ORDERS, columns=["Item", "Ship: to:Town"], add=add)) == {
        "Item Price": {2: 19.5, 3: 120},
        "Item zip": {2: "01231", 3: "94110"},
        "Item launched": {2: date(2020, 1, 5), 3: date(2021, 3, 7)},
        "Item id": {2: "1", 3: "2"},
        "Ship: to id": {2: "4"},
        "Ship: to population": {2: 5200},
    }


@pytest.mark.parametrize("format", ["csv", "jsonl", "html"])
def test_added_facts_are_written(snapshot, format):
    written = encoded(link_rows(snapshot, ORDERS, add=["launched"]), format)
    assert b"Item launched" in written
    assert b"2021-03-07" in written


def test_facts_come_from_counterparts_in_either_direction(tmp_path):
    pages = {name: f"{name} is a country in Europe, near [[Austria]]." for name in ("Austria", "Hungary", "Slovakia")}
    markets = [{"id": f"M{at}", "name": name, "type": "Country", "quota": f"{at}5"} for at, name in enumerate(pages, 1)]
    snapshot = snapshot_of(tmp_path, autolink=True, wikipedia=pages, markets=markets)
    rows = [["Country"], ["Hungary"]]
    assert added(link_rows(snapshot, rows, kb="wikipedia", header=True, add=["quota", "markets:id"])) == {
        "Country quota": {1: 25},
        "Country markets:id": {1: "M2"},
    }
    [description] = link_rows(snapshot, rows, kb="markets", header=True, add=["description"]).added
    assert description.values[1].startswith("Hungary is a country")
