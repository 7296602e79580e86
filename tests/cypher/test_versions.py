"""Reloading and dropping KBs, and what is attached to them."""

import shutil

import pytest

from kilolink import GraphError, Store
from kilolink.cypher import bulk, schema
from kilolink.cypher.write import versions
from support import query, titles, write_wiki

OZ = {"Dorothy": "From [[wikipedia:Kansas|Kansas]], with [[Toto]].", "Toto": "A dog.", "Aunt Em": "An aunt."}
CROSS = "MATCH (a:Entity)-[r {origin: 'editorial'}]->(b) RETURN a.id, type(r), b.kb, b.id"


@pytest.fixture
def load(store, tmp_path):
    def load(name, pages, **options):
        base = "https://en.wikipedia.org/wiki/Main_Page" if name == "wp" else f"https://{name}.fandom.com/wiki/Home"
        return store.load(write_wiki(tmp_path / f"{name}.xml", pages, base=base), kb=name, autolink=False, **options)

    return load


def counts(store):
    return query(store, "RETURN COUNT { () }, COUNT { ()-->() }")


def test_loading_twice_makes_no_duplicates(store, load):
    load("wp", {"Kansas": "A state."})
    load("oz", OZ)
    before = counts(store)
    load("oz", OZ)
    load("wp", {"Kansas": "A state."})
    assert counts(store) == before


def test_nodes_that_are_too_many_for_one_answer_are_listed_in_ranges(store, load, monkeypatch):
    def listed():
        return {label: nodes["node"].to_list() for label, nodes in bulk.nodes_of(store.graph.run, "oz").items()}

    pages = OZ | {f"Witch {number}": "[[Category:Witches]]" for number in range(300)}
    load("wp", {"Kansas": "A state."})
    with monkeypatch.context() as patch:
        patch.setattr(bulk, "_NODES_AN_ANSWER", 300)
        load("oz", pages | {"Em": "#REDIRECT [[Aunt Em]]"})
        in_ranges = listed()
    assert in_ranges == listed()
    assert list(map(len, in_ranges.values())) == [303, 1, 1, 0]
    assert versions.count_nodes(store.graph, ["oz", "absent"]) == {"oz": 305}


@pytest.mark.parametrize("order", [("oz", "wp"), ("wp", "oz")])
def test_load_order_does_not_matter(store, load, order):
    for name in order:
        load(name, OZ if name == "oz" else {"Kansas": "A state."})
    assert query(store, CROSS) == [["Dorothy", "MENTIONS", "wp", "Kansas"]]


def test_a_link_follows_its_target_through_a_rename_and_a_drop(store, load):
    load("oz", OZ)
    load("wp", {"Kansas": "A state."})
    renamed = {"Kansas": "#REDIRECT [[Kansas (state)]]", "Kansas (state)": "A state."}
    load("wp", renamed)
    assert query(store, CROSS) == [["Dorothy", "MENTIONS", "wp", "Kansas (state)"]]
    store.drop("wp")
    assert query(store, CROSS) == []
    load("wp", renamed)
    assert query(store, CROSS) == [["Dorothy", "MENTIONS", "wp", "Kansas (state)"]]


def test_what_a_user_attached_survives_a_reload(store, load):
    load("oz", OZ)
    query(
        store,
        "MATCH (e:Entity {id: 'Toto'}) SET e:Favourite, e.note = 'good' CREATE (:Fan)-[:LIKES {since: 1939}]->(e)",
    )
    load("oz", {"Dorothy": "Alone."}, replace=True)
    kept = "MATCH (:Fan)-[r:LIKES]->(e:Entity:Favourite) RETURN r.since, e.id, e.note, e.hasPage"
    assert query(store, kept) == [[1939, "Toto", "good", False]]
    assert store.snapshot.index("oz").ids.all() == ["Dorothy"]
    load("oz", OZ)
    assert query(store, kept) == [[1939, "Toto", "good", True]]


def test_other_nodes_are_left_alone_whatever_their_labels(store, load):
    query(store, "CREATE (:Entity {name: 'mine'}), (:KB {name: 'oz'}), (:Entity {kb: 'oz', id: 'Mine'})")
    load("oz", OZ)
    assert "Mine" in titles(store, "oz")
    load("oz", OZ)
    store.drop("oz")
    assert query(store, "MATCH (n:Entity|KB) RETURN count(n)") == [[3]]


def test_drop_says_what_would_be_lost_and_asks(cli, store, load):
    load("oz", OZ)
    store.correct("oz", ["Nobody"], 0, None)
    store.correct("oz", ["Pup"], 0, "Toto")
    refused = cli("kb", "drop", "oz", input="n\n")
    assert (refused.returncode, "2 corrections" in refused.stderr, len(store.kbs())) == (1, True, 1)
    assert cli("kb", "drop", "oz", input="y\n").returncode == 0
    assert counts(store) == [[1, 0]]


def test_the_index_of_a_load_is_what_the_graph_gives_back(store, load):
    load("oz", OZ | {"Em": "#REDIRECT [[Aunt Em]]", "Oz": "{{Infobox land|ruler=[[Ozma]]|size=9}} [[Category:Lands]]"})
    digest = store.snapshot.index("oz").folder.name
    shutil.rmtree(store.home / "cache")
    assert Store(store.home).snapshot.index("oz").folder.name == digest


def test_refresh_takes_up_edits_and_renews_no_other_kb(store, load):
    load("oz", OZ)
    load("wp", {"Kansas": "A state."})
    query(store, "MATCH (e:Entity {id: 'Toto'}) SET e.title = 'Toto the dog'")
    assert store.refresh() == ["oz"]
    assert "Toto the dog" in titles(store, "oz")


def test_a_large_load_rebuilds_the_indexes(store, load, monkeypatch):
    indexes = "SHOW INDEXES YIELD name, id WHERE name STARTS WITH 'kilolink' RETURN name, id"
    before = dict(query(store, indexes))
    monkeypatch.setattr(versions, "_MANY_NODES", 1)
    load("oz", OZ)
    assert dict(query(store, indexes)).keys() == before.keys()
    assert dict(query(store, indexes)) != before
    assert [found.title for found in store.search("aunt")] == ["Aunt Em"]


def test_a_later_format_is_refused(store):
    query(store, "MATCH (n:Kilolink) SET n.format = 99")
    try:
        with pytest.raises(GraphError, match="format 99"):
            Store(store.home).cypher("RETURN 1")
    finally:
        query(store, "MATCH (n:Kilolink) SET n.format = $format", format=schema.FORMAT)
