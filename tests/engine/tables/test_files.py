import csv
import datetime
import io
import json

import pandas
import polars
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from kilolink import InputError
from kilolink.engine.index.index import Entity
from kilolink.engine.tables.files.frames import table_of
from kilolink.engine.tables.files.reading import parse_tables
from kilolink.engine.tables.files.semtab import read_targets
from kilolink.engine.tables.files.writing import write_tables
from kilolink.engine.tables.results import CellLink, LinkedTable
from kilolink.engine.tables.table import Table

ROWS = [["City", "Founded"], ["Genève", "1535"]]


def workbook(**sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return file.getvalue()


def written(table, format, uri="https://example.org/a"):
    cell = CellLink(1, 0, table.rows[1][0], Entity("kb", "a", "=Title<b>", uri, "", True), 0.95)
    write_tables([LinkedTable(table, ("kb",), "joint", 0, 0, [cell], [], [])], file := io.BytesIO(), format)
    return file.getvalue()


@pytest.mark.parametrize(
    "data, name",
    [
        ("City;Founded\r\nGenève;1535\r\n".encode("cp1252"), "t.csv"),
        ("City\tFounded\nGenève\t1535\n".encode("utf-16"), "t.xls"),
        (workbook(One=[["City", "Founded"], ["Genève", 1535]], Empty=[]), "t"),
        (b"<table><tr><th>City<th>Founded<tr><td>Gen&egrave;ve<sup class=reference>[1]</sup><td>1535", "t"),
        (json.dumps({"relation": [["City", "Genève"], ["Founded", 1535]]}).encode(), "t.json"),
        (json.dumps({"relation": ROWS, "tableOrientation": "VERTICAL"}).encode(), "t"),
    ],
    ids=["csv", "tsv named xls", "xlsx", "html", "json", "vertical json"],
)
def test_every_format_gives_the_same_rows(data, name):
    assert [(table.name, table.rows) for table in parse_tables(data, name)] == [("t", ROWS)]


@pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame, list])
def test_frames(frame):
    table = table_of(frame([{"City": "Genève", "Founded": 1535}, {"City": None, "Founded": None}]), "t")
    assert (table.rows, table.header) == ([*ROWS, ["", ""]], True)


def test_spanning_cells_are_repeated_and_nested_tables_are_apart():
    page = b"<table><tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d<table><tr><td>e</table></table>"
    tables = [(table.name, table.rows) for table in parse_tables(page, "p.html")]
    assert tables == [("p#1", [["a", "b", "b"], ["a", "c", "d"]]), ("p#2", [["e"]])]


@pytest.mark.parametrize(
    "data, name, message",
    [
        (b"\n,,\n,,\n", "t.csv", "no table with any text"),
        (b"PK\3\4 cut short", "t.xlsx", "no spreadsheet"),
        (b'{"rows": []}', "t.json", "needs .relation"),
        (b"a," * 20_000, "t.csv", "row of over 2,000 cells"),
        (b"[" * 100_000, "t.json", "not valid JSON"),
        (b"<table><tr>" + b"<td colspan=1000 rowspan=0>" * 20 + b"<tr>" * 2000, "t.html", "span over"),
    ],
    ids=range(6),
)
def test_bad_files_name_the_cause(data, name, message):
    with pytest.raises(InputError, match=message):
        parse_tables(data, name)


def test_csv_keeps_the_cells_and_writes_no_formula():
    table = Table("t", [["Name", "Change"], ["=1+1", "-3.5"], ["@x"]])
    assert list(csv.reader(io.StringIO(written(table, "csv").decode()))) == [
        ["Name", "Change", "Name entity", "Name URI", "Name confidence"],
        ["'=1+1", "-3.5", "'=Title<b>", "https://example.org/a", "0.95"],
        ["'@x", "", "", "", ""],
    ]


def test_xlsx_keeps_types_and_writes_no_formula():
    [table] = parse_tables(workbook(One=[["Name", "Size", "Day"], ["'", 2.5, datetime.date(2020, 2, 1)]]), "t.xlsx")
    table.originals[1][0] = "=1+1"
    row = (
        CalamineWorkbook.from_filelike(io.BytesIO(written(table, "xlsx")))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()[1]
    )
    assert row[:4] == ["=1+1", 2.5, datetime.date(2020, 2, 1), "=Title<b>"]


def test_html_has_no_markup_of_the_users():
    page = written(Table("<i>", [["<u>"], ["<script>"]]), "html", uri="javascript:alert(1)").decode()
    assert not any(markup in page for markup in ("<i>", "<u>", "<script>", "<b>", "javascript:"))
    assert 'class="sure"' in page


def test_targets_in_either_order(tmp_path):
    (path := tmp_path / "targets.csv").write_text('table,row,column\n"t",2,0,ignored\n\nt,1,0\n')
    assert read_targets(path) == {"t": [(2, 0), (1, 0)]}
    assert read_targets(path, column_first=True) == {"t": [(0, 2), (0, 1)]}
    path.write_text("t,1,0\nt,-1,0\n")
    with pytest.raises(InputError, match="line 2"):
        read_targets(path)
