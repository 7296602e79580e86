"""A first load through `neo4j-admin` gives the graph that staging gives, and never replaces anything."""

import polars as pl
import pytest

from kilolink import Store
from kilolink.cypher.local.importer import GraphFiles, build_graph
from kilolink.cypher.write import first_load
from support import query, titles, whole_graph, wipe, write_wiki

PAGES = {
    'Dorothy "Dot" Gale': "'''Dot''' left [[wikipedia:Kansas|Kansas]], with [[Pup|her dog; Toto]].\n\nThe end \\\" 🌪",
    "Toto": '{{Infobox dog|owner=[[Dorothy "Dot" Gale]]|size=9|says="woof", a\\}} A dog. [[Category:Dogs]]',
    "Pup": "#REDIRECT [[Toto]]",
    "1900": "A year of [[Emerald City|  the city ]].",
    "Category:Dogs": "[[Category:Animals]]",
}
INDEXES = "SHOW INDEXES YIELD type, entityType, labelsOrTypes AS on, properties ORDER BY on, properties, entityType"


@pytest.fixture(autouse=True)
def always_worth_it(monkeypatch):
    monkeypatch.setattr(first_load, "LEAST_ROWS", 0)


def test_an_import_gives_the_same_graph_and_survives_an_interruption(store, tmp_path, monkeypatch):
    dump = write_wiki(tmp_path / "oz.xml", PAGES)
    with monkeypatch.context() as patch:
        patch.setattr(first_load, "LEAST_ROWS", 10**9)
        store.load(dump, kb="oz")
    staged, indexes, process = whole_graph(store), query(store, INDEXES), store.graph.server().pid
    wipe(store)

    def import_and_stop(*arguments):
        assert first_load.import_graph(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr("kilolink.loaders.load.import_graph", import_and_stop)
    with pytest.raises(KeyboardInterrupt):
        store.load(dump, kb="oz")
    with Store(store.home) as later:
        assert [kb.pages for kb in later.kbs()] == [3]
        assert later.graph.server().pid != process
        assert whole_graph(later) == staged
        assert query(later, INDEXES) == indexes
        assert later.link_text("Pup barked at Dot.", collection="oz").mentions


@pytest.mark.parametrize(
    ("made", "undone"),
    [("CREATE (:Mine)", "MATCH (n:Mine) DELETE n"), ("CREATE INDEX mine FOR (n:Mine) ON n.a", "DROP INDEX mine")],
)
def test_what_a_user_makes_during_the_import_is_kept(store, tmp_path, monkeypatch, made, undone):
    monkeypatch.setattr(first_load, "build_graph", lambda *arguments: query(store, made))
    store.load(write_wiki(tmp_path / "oz.xml", PAGES), kb="oz")
    assert "Toto" in titles(store, "oz")
    with store.graph.session(write=True) as session:
        assert session.run(undone).consume().counters.contains_updates


def test_values_that_the_importer_would_change_are_staged(store):
    process = store.graph.server().pid
    store.load(pl.DataFrame({"name": ["Ada", "Bea"], "description": ["a\0b", "c"]}), kb="staff")
    assert store.graph.server().pid == process
    assert query(store, "MATCH (e:Entity) RETURN count(e)") == [[2]]


def test_a_failed_import_is_followed_by_staging(store, tmp_path, monkeypatch):
    def build_from_nothing(server, files, draft):
        build_graph(server, GraphFiles([tmp_path / "missing.csv"], []), draft)

    monkeypatch.setattr(first_load, "build_graph", build_from_nothing)
    assert store.load(write_wiki(tmp_path / "oz.xml", PAGES), kb="oz").pages == 3
