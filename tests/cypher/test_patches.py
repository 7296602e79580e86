"""A reload that writes only its difference gives the graph that a whole load gives."""

import math
from collections import Counter

import pytest

from kilolink import GraphError, Store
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
