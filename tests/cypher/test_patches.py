"""A reload that writes only its difference gives the graph that a whole load gives."""

import math
from collections import Counter
from contextlib import suppress

import pytest

from kilolink import GraphError, Store
from kilolink.api import small_kbs
from kilolink.common import spill
from kilolink.cypher.graph import Graph
from kilolink.cypher.write import difference, patch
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
WRITING = ("patch/", "stage/facts", "stage/relationships", "switch/")


@pytest.fixture
def load(store, tmp_path):
    def load(pages, kb="oz", **options):
        base = "https://en.wikipedia.org/wiki/Main_Page" if kb == "wp" else "https://oz.fandom.com/wiki/Home"
        return store.load(write_wiki(tmp_path / f"{kb}.xml", pages, base=base), kb=kb, autolink=False, **options)

    return load


@pytest.fixture
def history(store, load, monkeypatch):
    def history(share, reload=load):
        """How many loads have left their mark, and the graph after each of three reloads of a KB that users edited."""
        monkeypatch.setattr(difference, "_LARGEST_SHARE", share)
        wipe(store)
        load(WP, "wp")
        loads, graphs = {load(OZ).load}, []
        for edit in EDITS:
            query(store, edit)
        for pages, options in [(LATER, {}), ({"Ozma": "Back with [[Toto]]."}, {"append": True}), (OZ, {})]:
            loads.add(reload(pages, **options).load)
            graphs.append(whole_graph(store))
        assert store.refresh() == []
        return len(loads), graphs

    return history


def assert_same(graphs, others):
    for one, other in zip(graphs, others, strict=True):
        assert (one - other, other - one) == (Counter(), Counter())


def test_both_ways_give_the_same_graph(history, monkeypatch):
    (staged_loads, staged), (patched_loads, patched) = history(-1), history(math.inf)
    assert (staged_loads, patched_loads) == (4, 1)
    assert_same(staged, patched)
    monkeypatch.setattr(spill, "SHARD_ROWS", 2)
    monkeypatch.setattr(patch, "ROWS", 1)
    assert_same(staged, history(math.inf)[1])


def test_a_patch_survives_an_interruption_after_each_kind_of_statement(store, load, history, monkeypatch):
    run = Graph.run

    def interrupted(pages, **options):
        """Each writer fails after the first statement of a kind that none has failed at yet."""
        failed = set()

        def failing(self, name, /, **parameters):
            records = run(self, name, **parameters)
            if name not in failed and ("patch/steps" in failed | {name}) and name.startswith(WRITING):
                failed.add(name)
                raise GraphError("the connection was lost")
            return records

        with monkeypatch.context() as patched:
            patched.setattr(Graph, "run", failing)
            with pytest.raises(GraphError, match="lost"):
                load(pages, **options)
            while store.graph.run("store/state")[0]["changing"]:
                with suppress(GraphError):
                    store.graph.recover()
        assert {"patch/entities", "patch/delete_step", "switch/delete_nodes"} <= failed
        store.refresh()  # The load has not come to index the KB.
        return store.graph.catalog.read()["oz"]

    assert_same(history(math.inf)[1], history(math.inf, interrupted)[1])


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


@pytest.mark.parametrize("statement, expected", [("patch/add_step", PAGES), ("switch/delete_nodes", EDITED)])
def test_an_interrupted_patch_leaves_one_whole_version(store, load, monkeypatch, statement, expected):
    load(PAGES)
    run = Graph.run

    def failing(self, name, /, **parameters):
        records = run(self, name, **parameters)
        if name == statement:
            raise GraphError("the connection was lost")
        return records

    with monkeypatch.context() as patched, pytest.raises(GraphError, match="lost"):
        patched.setattr(Graph, "run", failing)
        load(EDITED)
    with Store(store.home) as later:
        assert titles(later, "oz") == sorted(expected)
        assert later.refresh() == []
        assert query(later, "MATCH (n:KilolinkPatch|KilolinkStaged) RETURN count(n)") == [[0]]


def test_a_difference_that_turns_out_large_gives_way_to_a_whole_load(store, load):
    """Its nodes are within the limit, so steps are written before its relationships exceed it."""
    rewritten = {f"Page {n}": " ".join(f"[[Page {to}]]" for to in range(20, 30)) for n in range(20, 32)}
    earlier = load(PAGES)
    later = load(EDITED | rewritten)
    assert later.load != earlier.load
    given_way = whole_graph(store)
    wipe(store)
    load(EDITED | rewritten)
    assert whole_graph(store) == given_way


def test_a_comparison_in_shards_finds_the_same(store, load, monkeypatch):
    earlier = load(PAGES)
    before = whole_graph(store)
    with monkeypatch.context() as patched:
        patched.setattr(spill, "SHARD_ROWS", 60)
        patched.setattr(spill, "HELD_BYTES", 500)
        assert str(load(EDITED).changes) == "1 added, 0 changed, 1 removed"
        assert titles(store, "oz") == sorted(EDITED)
        assert load(PAGES).load == earlier.load
    assert whole_graph(store) == before


def test_small_kbs_that_are_added_together_give_the_same_graph(store, tmp_path, monkeypatch):
    (folder := tmp_path / "wikis").mkdir()
    for name, pages in {"a": WP, "oz": OZ, "z": WP}.items():
        write_wiki(folder / f"{name}.xml", pages, base=f"https://{name}.fandom.com/wiki/Home")
    (folder / "bad.xml").write_text("<mediawiki><page>")
    with monkeypatch.context() as patched:
        patched.setattr(small_kbs, "_BYTES_A_JOB", 0)
        singly = store.load_each(folder)
    expected = whole_graph(store)
    wipe(store)

    run, names = Graph.run, []

    def failing_once(self, name, /, **parameters):
        names.append(name)
        if name == "switch/finish" and names.count(name) == 1:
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
