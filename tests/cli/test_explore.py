"""Cypher, named queries and neighbourhoods."""

from unittest.mock import Mock

import igraph
import pytest

from kilolink import InputError, NotFoundError, Store
from kilolink.cypher.explore.user_queries import explain, operators
from support import write_wiki


@pytest.mark.parametrize(
    "text",
    ["CREATE (:X)", "MATCH (n) DETACH DELETE n", "CREATE INDEX x FOR (n:X) ON (n.x)", "CALL db.createLabel('X')"],
)
def test_nothing_changes_without_write(store, text):
    with pytest.raises(InputError):
        store.cypher(text)
    assert store.cypher("MATCH (n) RETURN labels(n) AS labels").rows == [{"labels": ["Kilolink"]}]


def test_linking_reflects_a_write(cli, store, tmp_path):
    store.load(write_wiki(tmp_path / "oz.xml", {"Toto": "A dog."}), kb="oz")
    assert store.link_table([["Little Terrier"]], header=False)[0, 0].entity is None
    text = "MATCH (e:Entity {id: 'Toto'}) SET e.names = [$name]"
    assert cli("cypher", text, "--write", "--param", "name=Little Terrier").returncode == 0
    assert store.link_table([["Little Terrier"]], header=False)[0, 0].entity.id == "Toto"


def test_a_script_with_parameters_as_csv(demo_cli, tmp_path):
    (script := tmp_path / "q.cypher").write_text("// a comment; not a statement\nRETURN $n + 1 AS n, '=a;b' AS text;")
    assert demo_cli("cypher", script, "--param", "n=1", "--format", "csv").stdout == "n,text\n2,'=a;b\n"
    assert "line 1" in demo_cli("cypher", "RETURN RETURN 1").stderr


@pytest.mark.parametrize("named", Store.queries(), ids=lambda named: named.name)
def test_each_named_query_runs_as_pasted_and_scans_no_entities(demo_store, named):
    assert demo_store.cypher(named.text, named.example).rows or named.name == "saved"
    for name, details in operators(explain(demo_store.graph, named.text, named.example).plan):
        assert name != "AllNodesScan" and "RelationshipTypeScan" not in name
        assert not (name == "NodeByLabelScan" and details.endswith(":Entity"))


def test_a_neighbourhood_is_bounded_and_says_what_it_left_out(demo_store):
    found = demo_store.neighbours("wikipedia:London", depth=2, limit=8)
    assert len(found.entities) == found.to_igraph().vcount() == len(found.to_py2neo().nodes) == 8
    assert sum(rest.count for rest in found.left_out) > 0
    assert {entity.kb for entity in demo_store.neighbours("London", kbs=["holmes"]).entities} == {"holmes"}


def test_a_misspelt_name_gets_suggestions(demo_store):
    with pytest.raises(NotFoundError, match="did you mean.*Sherlock Holmes"):
        demo_store.neighbours("Sherlok Holms")


def test_neighbours_as_graphml(demo_cli, tmp_path):
    demo_cli("neighbours", "oz:Toto", "-o", tmp_path / "toto.graphml")
    assert "Dorothy Gale" in igraph.Graph.Read_GraphML(str(tmp_path / "toto.graphml")).vs["label"]


def test_saved_results_can_be_queried_and_survive_a_reload(cli, store, tmp_path):
    dump = write_wiki(tmp_path / "oz.xml", {"Dorothy Gale": "A girl.", "Toto": "A dog of [[Dorothy Gale]]."})
    store.load(dump, kb="oz")
    for _ in range(2):
        cli("link", "table", "-", "--save", input="name\nDorothy Gale\n")
        cli("link", "text", "-", "--save", input="We met Dorothy Gale.")
    store.load(dump, kb="oz")
    rows = store.query("saved", "Dorothy Gale").rows
    assert {row["kind"]: row["sentences"] for row in rows} == {"table": [], "document": ["We met Dorothy Gale."]}


def test_a_query_takes_an_alias(store, tmp_path):
    (staff := tmp_path / "staff.csv").write_text("name,aliases\nPriya Raman,Pri|The Router Whisperer\nTom Becker,\n")
    store.load(staff, kb="staff")
    store.save(store.link_text("<p>It broke. <b>Priya Raman</b> mended it. All is well.</p>", html=True))
    assert [row["sentences"] for row in store.query("saved", "the router whisperer").rows] == [
        ["Priya Raman mended it."]
    ]


def test_a_script_in_a_given_encoding(cli, tmp_path):
    (script := tmp_path / "q.cypher").write_bytes("RETURN 'Łódź' AS city".encode("cp1250"))
    assert cli("cypher", script, "--encoding", "cp1250", "--format", "csv").stdout == "city\nŁódź\n"
    assert "q.cypher is not Unicode" in cli("cypher", script).stderr
    assert "one of the inputs" in cli("cypher", script, "--format", "csv", "-o", script).stderr


def test_a_named_query_asks_once_for_unfinished_indexes(store, tmp_path, monkeypatch):
    store.load(write_wiki(tmp_path / "oz.xml", {"Toto": "The dog of [[Dorothy]].", "Dorothy": "A girl."}), kb="oz")
    monkeypatch.setattr(store.graph, "run", run := Mock(wraps=store.graph.run))
    assert store.query("path", "Toto", "Dorothy").column("title") == ["Toto", "Dorothy"]
    assert [call.args[0] for call in run.call_args_list].count("store/unfinished_indexes") == 1


def test_refresh_takes_one_name(store, tmp_path):
    store.load(write_wiki(tmp_path / "oz.xml", {"Toto": "A dog."}), kb="oz")
    assert store.refresh("oz") == []
