"""From the graph to an export, and back."""

import zipfile

import pytest

from kilolink.common.errors import InputError, NotFoundError
from support import query, write_entities, write_wiki

OZ = {
    "Dorothy": "{{Infobox person|home=[[Kansas]]|age=11}}'''Dorothy Gale''' has [[Toto|a dog]]. [[Category:People]]",
    "Toto": "Toto follows [[Dorothy]] from [[wikipedia:Kansas]].",
    "Dot": "#REDIRECT [[Dorothy]]",
    "Category:People": "[[Category:Beings]]",
}
NODES = "MATCH (n {kb: 'oz'}) WHERE n.load IS NOT NULL RETURN labels(n), n {.*, load: 0}"
RELATIONSHIPS = "MATCH (a {kb: 'oz'})-[r]->(b) RETURN a.id, type(r), properties(r), b.kb, b.id"


def graph_of(store):
    nodes = [(sorted(labels), sorted(node.items())) for labels, node in query(store, NODES)]
    return sorted(nodes, key=repr), sorted(query(store, RELATIONSHIPS), key=repr)


def test_an_export_gives_the_same_graph_and_nothing_private(store, cli, tmp_path):
    wikipedia = write_wiki(tmp_path / "w.xml", {"Kansas": "Hidden prairie."}, base="https://en.wikipedia.org/wiki/Main")
    store.load(wikipedia, kb="wikipedia", role="background", autolink=False)
    store.load(write_wiki(tmp_path / "hidden.xml", OZ), kb="oz", autolink=False)
    before, answer = graph_of(store), store.link_text("Dorothy and Toto left Kansas.", kb="oz")
    store.save([store.link_text("Dorothy has a hidden plan.", kb="oz", id="hidden")])
    store.correct("oz", ["hidden girl"], 0, "Dorothy")
    query(
        store,
        "MATCH (e:Entity {kb: 'oz', id: 'Toto'}) SET e.note = 'hidden', e:Hidden "
        "CREATE (e)-[:FACT {property: 'hidden'}]->(:Entity {kb: 'oz', id: 'Hidden'})-[:LINKS_TO]->(e)",
    )

    path = tmp_path / "oz.kilolink"
    done = cli("kb", "export", "oz", "-o", path)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(path) as archive:
        assert not any(b"hidden" in archive.read(name).lower() for name in archive.namelist())
    store.drop("oz")
    assert answer.mentions and store.link_text(answer.text, kb=path).mentions == answer.mentions
    assert store.load(path, kb="oz", autolink=False).role == "collection"
    assert graph_of(store) == before

    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="cut short"):
        store.load(path, kb="oz")
    assert graph_of(store) == before


def test_an_export_displaces_neither_a_dump_nor_the_background(store, tmp_path):
    dump, path = write_entities(tmp_path / "staff.csv", [{"name": "Ann Lee"}]), tmp_path / "staff.kilolink"
    store.load(dump, kb="staff", role="background", autolink=False)
    with pytest.raises(InputError, match="is no export"):
        store.export("staff", dump)
    with pytest.raises(NotFoundError, match="did you mean staff"):
        store.export("staf", path)
    store.export("staff", path)
    store.export("staff", path)
    store.load(path, kb="copy", autolink=False)
    assert {kb.name: kb.role for kb in store.kbs()} == {"staff": "background", "copy": "reference"}
    assert sorted(tmp_path.iterdir()) == [dump, path]


def test_one_entity_is_told_in_the_singular(cli, tmp_path):
    (staff := tmp_path / "staff.csv").write_text("name\nAda Lovelace\n")
    assert "1 entity, 1 with a page, 0 links" in cli("load", staff, "--kb", "staff", "--list").stderr
    assert ": 1 entity\n" in cli("kb", "export", "staff", "-o", tmp_path / "staff.kilolink").stderr
