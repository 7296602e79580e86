"""A reload that writes only its difference gives the graph that a whole load gives."""

import math
from collections import Counter

import pytest

from kilolink import GraphError, Store
from kilolink.api import small_kbs
from kilolink.common import spill
from kilolink.cypher import sessions
from kilolink.cypher.graph import Graph
from kilolink.cypher.write import difference
from support import query, titles, whole_graph, wipe, write_wiki

WP = {"Kansas": "A state.", "Dog": "An animal.", "Fan": "Likes [[w:c:oz:Tin Man]] and [[w:c:oz:Ozma]]."}
OZ = {
    "Dorothy": "'''Dot''' left [[wikipedia:Kansas|Kansas]] with [[Pup|her dog]] and [[Tin Man]]. [[Category:Girls]]",
    "Toto": "{{Infobox dog|owner=[[Dorothy]]|friend=[[Ozma]]|size=9}} A [[wikipedia:Dog|dog]].",
    "Tin Man": "A man of [[Emerald City]].",
    "Nick": "A woodman who knows [[Toto]].",
    "Ozma": "A queen of [[Emerald City]]. [[Category:Girls]]",
    "Pup": "#REDIRECT [[Toto]]",
    "Category:Girls": "[[Category:People]]",
}
LATER = {title: text for title, text in OZ.items() if title != "Ozma"} | {
    "Toto": "{{Infobox dog|keeper=[[Dorothy]]|colour=black}} Not from [[wikipedia:Kansas|Kansas]].",
    "Tin Man": "#REDIRECT [[Nick]]",
    "Pup": "#REDIRECT [[Lion]]",
    "Lion": "A coward of [[Emerald City]]. [[Category:Cats]]",
    "Category:Girls": "[[Category:Children]]",
}
EDITS = [
    "MATCH (e:Entity {kb: 'oz'}) WHERE e.id IN ['Tin Man', 'Nick', 'Ozma'] SET e:Mine, e.note = e.id",
    "MATCH (e:Entity {kb: 'oz'}) WHERE e.id IN ['Tin Man', 'Toto'] CREATE (:Fan {id: e.id})-[:LIKES {since: 1}]->(e)",
    "MATCH (a:Entity)-[r]->(b) WHERE a.id IN ['Toto', 'Dorothy', 'Fan'] SET r.note = a.id + b.id",
    "MATCH (e:Entity {id: 'Nick'}) CREATE (e)-[:LINKS_TO]->(:Entity {kb: 'oz', id: 'Own'})",
    "MATCH (e:Entity {id: 'Nick'})-[:LINKS_TO]->(t {id: 'Toto'}) CREATE (e)-[:LINKS_TO]->(t), (t)-[:FACT]->(e)",
    "MATCH (e:Entity {id: 'Emerald City'}) SET e.description = 'Edited'",
    "MATCH (t:Type) SET t.title = 'Edited'",
]


@pytest.fixture
def load(store, tmp_path):
    def load(pages, kb="oz", **options):
        base = "https://en.wikipedia.org/wiki/Main_Page" if kb == "wp" else "https://oz.fandom.com/wiki/Home"
        return store.load(write_wiki(tmp_path / f"{kb}.xml", pages, base=base), kb=kb, autolink=False, **options)

    return load


def test_both_ways_give_the_same_graph(store, load, monkeypatch):
    def history(share):
        monkeypatch.setattr(difference, "_LARGEST_SHARE", share)
        wipe(store)
        load(WP, "wp")
        loads, graphs = {load(OZ).load}, []
        for edit in EDITS:
            query(store, edit)
        for pages, options in [(LATER, {}), ({"Ozma": "Back with [[Toto]]."}, {"append": True}), (OZ, {})]:
            loads.add(load(pages, **options).load)
            graphs.append(whole_graph(store))
        assert store.refresh() == []
        return len(loads), graphs

    (staged_loads, staged), (patched_loads, patched) = history(-1), history(math.inf)
    assert (staged_loads, patched_loads) == (4, 1)
    for one, other in zip(staged, patched, strict=True):
        assert (one - other, other - one) == (Counter(), Counter())


PAGES = {f"Page {n}": f"See [[Page {n // 2}]]." for n in range(100)}
EDITED = {title: text for title, text in PAGES.items() if title != "Page 99"} | {"New": "See [[Page 7]]."}


def test_only_the_difference_is_written(store, load, monkeypatch):
    load(PAGES)
    run, sent = Graph.run, {}

    def watched(self, name, /, **parameters):
        sent[name] = parameters
        return run(self, name, **parameters)

    monkeypatch.setattr(Graph, "run", watched)
    assert str(load(EDITED).changes) == "1 added, 0 changed, 1 removed"
    assert (sent["stage/entities"]["id"], sent["patch/entities"]["title"]) == (["New"], ["Page 49", "Page 7"])
    assert (len(sent["stage/relationships"]["source"]), len(sent["switch/delete_nodes"]["node"])) == (1, 1)


@pytest.mark.parametrize("statement, expected", [("switch/delete_nodes", PAGES), ("cross/release", EDITED)])
def test_an_interrupted_patch_leaves_one_whole_version(store, load, monkeypatch, statement, expected):
    load(PAGES)
    run = Graph.run

    def failing(self, name, /, **parameters):
        records = run(self, name, **parameters)
        if name == statement:
            raise GraphError("the connection was lost")
        return records

    with monkeypatch.context() as patch, pytest.raises(GraphError, match="lost"):
        patch.setattr(Graph, "run", failing)
        load(EDITED)
    with Store(store.home) as later:
        assert titles(later, "oz") == sorted(expected)
        assert later.refresh() == []


# Neo4j counts the one string each time that it is collected, so this exceeds the limit without filling the heap.
OVER_THE_LIMIT = """
WITH reduce(text = 'x', _ IN range(1, 22) | text + text) AS text
UNWIND range(1, 100000) AS number RETURN size(collect([number, text]))
"""


def test_a_patch_that_outgrows_the_heap_gives_way_to_a_whole_load(store, load, monkeypatch):
    earlier, statement = load(PAGES), sessions.statement
    monkeypatch.setattr(
        sessions, "statement", lambda name: OVER_THE_LIMIT if name == "patch/entities" else statement(name)
    )
    later = load(EDITED)
    assert (later.load != earlier.load, str(later.changes)) == (True, "1 added, 0 changed, 1 removed")
    assert titles(store, "oz") == sorted(EDITED)
    assert store.refresh() == []


def test_a_comparison_in_shards_finds_the_same(store, load, monkeypatch):
    earlier = load(PAGES)
    before = whole_graph(store)
    with monkeypatch.context() as patch:
        patch.setattr(spill, "SHARD_ROWS", 60)
        patch.setattr(spill, "HELD_BYTES", 500)
        assert str(load(EDITED).changes) == "1 added, 0 changed, 1 removed"
        assert titles(store, "oz") == sorted(EDITED)
        assert load(PAGES).load == earlier.load
    assert whole_graph(store) == before


def test_small_kbs_that_are_added_together_give_the_same_graph(store, tmp_path, monkeypatch):
    (folder := tmp_path / "wikis").mkdir()
    for name, pages in {"a": WP, "oz": OZ, "z": WP}.items():
        write_wiki(folder / f"{name}.xml", pages, base=f"https://{name}.fandom.com/wiki/Home")
    (folder / "bad.xml").write_text("<mediawiki><page>")
    with monkeypatch.context() as patch:
        patch.setattr(small_kbs, "_BYTES_A_JOB", 0)
        singly = store.load_each(folder)
    expected = whole_graph(store)
    wipe(store)

    run, names = Graph.run, []

    def failing_once(self, name, /, **parameters):
        names.append(name)
        if name == "switch/finish" and names.count(name) == 2:
            raise GraphError("the connection was lost")
        return run(self, name, **parameters)

    monkeypatch.setattr(Graph, "run", failing_once)
    with pytest.raises(GraphError, match="lost"):
        store.load_each(folder)
    assert (store.kbs(), whole_graph(store)) == ([], Counter())
    together = store.load_each(folder)
    assert names.count("switch/promote") == 2
    assert (whole_graph(store), together.failed) == (expected, singly.failed)
    assert query(store, "MATCH (:Entity {id: 'Fan'})-[r]->({kb: 'oz'}) RETURN count(r)") == [[4]]
    assert [kb.name for kb in store.load_each(folder).unchanged] == ["a", "oz", "z"]
    assert store.refresh() == []
