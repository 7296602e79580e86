"""From dumps to the graph."""

import functools
import http.server
import threading

import py7zr
import pytest
import smart_open

from kilolink import InputError
from support import query, titles, wiki_xml, write_wiki

PAGES = {
    "Dorothy": "'''Dorothy''' and [[Dog|her dog]] left [[Kansas]] for [[Loop 1]]. [[Category:Girls]]",
    "Toto": "",
    "Dog": "#REDIRECT [[Pet]]",
    "Pet": "#REDIRECT [[Toto]]",
    "Loop 1": "#REDIRECT [[Loop 2]]",
    "Loop 2": "#REDIRECT [[Loop 1]]",
    "Category:Girls": "[[Category:People]]",
}


def test_a_wiki_in_the_graph(store, tmp_path):
    kb = store.load(write_wiki(tmp_path / "oz.xml", PAGES), kb="oz")
    assert (kb.role, kb.title, kb.site, kb.pages, kb.entities) == ("collection", "Test Wiki", "wiki.example.org", 2, 3)
    links = (
        "MATCH (:Entity {id: 'Dorothy'})-[:LINKS_TO]->(e) RETURN e.id, e.hasPage, e.names, e.nameCounts ORDER BY e.id"
    )
    assert query(store, links) == [
        ["Kansas", False, ["Kansas"], [1]],
        ["Toto", True, ["her dog", "Dog", "Pet"], [1, 0, 0]],
    ]
    assert query(store, "MATCH (:Entity)-[:HAS_TYPE]->()-[:SUBTYPE_OF]->(t) RETURN t.title") == [["People"]]


def test_odd_titles_get_uris_that_work(store, tmp_path):
    store.load(write_wiki(tmp_path / "w.xml", {'Who? "AC/DC" & 100%': "Text."}), kb="w", url="http://x.wikia.com")
    assert query(store, "MATCH (e:Entity) RETURN e.uri") == [
        ["https://x.fandom.com/wiki/Who%3F_%22AC/DC%22_%26_100%25"]
    ]


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".zst", ".7z"])
def test_compressed_dumps(store, tmp_path, suffix):
    path, xml = tmp_path / f"oz.xml{suffix}", wiki_xml(PAGES)
    if suffix == ".7z":
        with py7zr.SevenZipFile(path, "w") as archive:
            archive.writestr(xml, "oz.xml")
    else:
        for part in (xml[:500], xml[500:]):  # two streams, as in Wikimedia's multistream dumps
            with smart_open.open(path, "a") as file:
                file.write(part)
    assert store.load(path, kb="oz").pages == 2
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="oz.xml"):
        store.load(path, kb="oz")
    assert titles(store, "oz") == ["Dorothy", "Toto"]


def test_a_url(store, tmp_path):
    write_wiki(tmp_path / "oz.xml", PAGES)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        assert store.load(f"http://127.0.0.1:{server.server_port}/oz.xml", kb="oz").pages == 2
        with pytest.raises(InputError, match="404"):
            store.load(f"http://127.0.0.1:{server.server_port}/none.xml", kb="oz")
        server.shutdown()


@pytest.mark.parametrize("content", ["", "<html><p>Not found</html>", wiki_xml({"Template:A": "x"}), "\0\1\2"])
def test_an_empty_or_wrong_file_never_replaces_a_kb(store, tmp_path, content):
    before = store.load(write_wiki(tmp_path / "oz.xml", PAGES), kb="oz")
    (tmp_path / "oz.xml").write_text(content)
    with pytest.raises(InputError, match="oz.xml"):
        store.load(tmp_path / "oz.xml", kb="oz")
    assert store.kbs() == [before]


def test_a_folder_skips_unchanged_dumps_and_reports_bad_ones(cli, store, tmp_path):
    write_wiki(tmp_path / "oz.xml", PAGES)
    (tmp_path / "bad.xml").write_text(wiki_xml(PAGES)[:-20])
    first = cli("load", tmp_path, "--each")
    assert first.returncode == 1
    assert "bad.xml is cut short" in first.stderr
    assert [kb.name for kb in store.load_each(tmp_path).unchanged] == ["oz"]
    assert cli("kb", "list").stdout.splitlines()[1].split()[:3] == ["oz", "collection", "2"]


def test_a_new_background_takes_over(store, tmp_path):
    for name in ("first", "second"):
        store.load(write_wiki(tmp_path / "w.xml", PAGES), kb=name, role="background")
    assert {kb.name: kb.role for kb in store.kbs()} == {"first": "reference", "second": "background"}
