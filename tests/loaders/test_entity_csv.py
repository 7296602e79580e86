from collections import defaultdict

import pytest

from kilolink.common.errors import InputError
from kilolink.loaders import tabular
from kilolink.loaders.dumps import Dump
from kilolink.loaders.records import ReadOptions
from kilolink.loaders.tabular import to_records
from support import query

STAFF = """id,name,aliases,description,type,manager,office
p1,Ann Lee,Annie|A. Lee,Head of research,Person,,Leeds
p2,Bo Li,,,Person; Engineer,p1,York
office,"Acme, Inc.",,,Company,p1|p2,
"""


def read(folder, *texts, encoding="utf-8"):
    dumps = [Dump(f"{number}.csv", folder / f"{number}.csv") for number in range(len(texts))]
    for dump, text in zip(dumps, texts, strict=True):
        dump.path.write_text(text, encoding=encoding)
    tables = defaultdict(list)
    for job in tabular.jobs(dumps, ReadOptions("kb"), folder):
        for name, rows in job().tables.items():
            tables[name] += rows.rows()
    return dict(tables)


def test_entities_load(store, tmp_path):
    (path := tmp_path / "staff.csv").write_text(STAFF)
    kb = store.load(path, kb="staff", url="https://example.org/staff/", autolink=False)
    assert (kb.role, kb.pages) == ("list", 3)
    [[ann]] = query(store, "MATCH (e:Entity {id: 'p1'}) RETURN properties(e)")
    assert (ann["title"], ann["uri"]) == ("Ann Lee", "https://example.org/staff/p1")
    assert (ann["names"], ann["description"]) == (["A. Lee", "Annie"], "Head of research")
    assert (ann["factProperties"], ann["factValues"]) == (["office"], ["Leeds"])
    facts = query(store, "MATCH (a)-[:FACT {property: 'manager'}]->(b) RETURN a.title, b.title")
    assert sorted(facts) == [["Acme, Inc.", "Ann Lee"], ["Acme, Inc.", "Bo Li"], ["Bo Li", "Ann Lee"]]
    assert sorted(query(store, "MATCH ({id: 'p2'})-[:HAS_TYPE]->(t) RETURN t.title")) == [["Engineer"], ["Person"]]


def test_a_file_as_a_spreadsheet_saves_it(tmp_path):
    clean = read(tmp_path, "id,name,type,city\np1,Zoë Lee,Person,Köln\np2,Bo Li,Person,York\n")
    saved = "Name\n\n TYPE ;Name;ID;city;\nPerson;Zoë\xa0Lee ;p1;Köln;\n;;;;\nPerson;Bo Li;p2;York;\n"
    assert read(tmp_path, saved, encoding="utf-16") == clean


def test_numbers_are_ids_only_in_a_column_of_ids(tmp_path):
    tables = read(tmp_path, "id,name,manager,desk,level\n1,Ann,,2,2\n2,Bo,1,40,1\n")
    assert tables["facts"] == [("2", "property:manager", "1")]
    assert len(tables["literals"]) == 4


def test_files_point_at_each_other(tmp_path):
    tables = read(tmp_path, "id,name,team\np1,Ann,t1\n", "name,id\nResearch,t1\n")
    assert tables["facts"] == [("p1", "property:team", "t1")]


def test_commas_separate_aliases_where_nothing_else_does(tmp_path):
    assert [row[1] for row in read(tmp_path, 'name,aliases\nAcme,"ACM, Acme, Inc."\n')["names"]] == [
        "ACM",
        "Acme, Inc.",
    ]
    assert [row[1] for row in read(tmp_path, 'name,aliases\nAnn,"Lee, Ann|Annie"\n')["names"]] == ["Lee, Ann", "Annie"]


def test_a_wikipedia_column_is_a_link(tmp_path):
    tables = read(tmp_path, "id,name,Wikipedia\nc1,Cologne office,https://de.wikipedia.org/wiki/K%C3%B6ln\n")
    assert tables["external"] == [("c1", "de.wikipedia.org", "Köln", "entity-to-entity", -1, -1)]


@pytest.mark.parametrize(
    "text, message",
    [
        ("x,y\n1,2\n3,4\n", "is not a list of entities: no column holds names"),
        ("id,name\n1,Ann\n1,Bo\n", "row 3: the id '1' of 'Bo' already belongs to 'Ann'"),
        ("id,name\n1,Ann\n\n2,\n", "row 4: it has no name"),
        ("id,name\n,Ann\n", "row 2: it has no id"),
        ("id,name\n1,Ann\n2,Acme,Inc.\n", "row 3: it has more cells than the header"),
    ],
)
def test_refusals(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_a_header_alone_replaces_no_kb(store, tmp_path):
    (path := tmp_path / "staff.csv").write_text("id,name,office\n")
    with pytest.raises(InputError, match="no entity"):
        store.load(path, kb="staff")


def test_a_wide_list_is_read_many_columns_at_a_time(tmp_path, monkeypatch):
    calls, add_facts = [], to_records.SheetSorter._add_facts
    monkeypatch.setattr(to_records.SheetSorter, "_add_facts", lambda *given: calls.append(add_facts(*given)))
    monkeypatch.setattr(to_records, "_CELLS_AT_ONCE", 400)
    headings = ",".join(f"boss {at},desk {at}" for at in range(250))
    tables = read(tmp_path, f"id,name,{headings}\n1,Ann{',,2' * 250}\n2,Bo{',1,40' * 250}\n")
    assert len(calls) == 3
    assert tables["facts"] == [("2", f"property:boss {at}", "1") for at in range(250)]
    assert tables["literals"][-2:] == [("1", "property:desk 249", "2"), ("2", "property:desk 249", "40")]
