"""Small dumps, and plain access to the graph."""

import csv
import os
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from xml.sax.saxutils import escape

from kilolink.loaders.dumps import Dump
from kilolink.loaders.formats import jobs_of
from kilolink.loaders.records import ReadOptions


def wiki_xml(pages, *, base="https://wiki.example.org/wiki/Main_Page", sitename="Test Wiki"):
    """A MediaWiki export of {title: wikitext}."""
    namespaces = {6: "File", 10: "Template", 14: "Category"}
    numbers = {name: number for number, name in namespaces.items()}
    body = "".join(
        f"<page>\n<title>{escape(title)}</title>\n<ns>{numbers.get(title.split(':')[0], 0)}</ns>\n"
        f"<revision><text>{escape(text)}</text></revision>\n</page>\n"
        for title, text in pages.items()
    )
    listed = "".join(f'<namespace key="{number}">{name}</namespace>' for number, name in namespaces.items())
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">\n'
        f"<siteinfo><sitename>{escape(sitename)}</sitename><base>{base}</base><case>first-letter</case>"
        f"<namespaces>{listed}</namespaces></siteinfo>\n{body}</mediawiki>\n"
    )


def write_wiki(path, pages, **site):
    path.write_text(wiki_xml(pages, **site), encoding="utf-8")
    return path


def query(store, text, **parameters):
    """Run Cypher as another Neo4j tool would, and return rows as lists."""
    with store.graph.session(write=True) as session:
        return session.run(text, parameters).values()


def wipe(store):
    query(store, "MATCH (n) WHERE NOT n:Kilolink CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
    query(store, "MATCH (n:Kilolink) SET n = {store: n.store, format: n.format}")
    shutil.rmtree(store.home / "cache", ignore_errors=True)


def whole_graph(store):
    """All nodes and relationships, without what tells one load from another."""
    own = "MATCH (n) WHERE NOT n:Kilolink AND NOT n:KB RETURN elementId(n), labels(n), properties(n)"
    nodes = {
        node: repr((sorted(labels), sorted((key, key in ("load", "keptBy") or value) for key, value in held.items())))
        for node, labels, held in query(store, own)
    }
    found = query(store, "MATCH (a)-[r]->(b) RETURN elementId(a), type(r), properties(r), elementId(b)")
    return Counter([*nodes.values(), *((nodes[a], t, repr(sorted(held.items())), nodes[b]) for a, t, held, b in found)])


def read_wiki(folder, pages):
    """The rows that the reader makes of a wiki, or of the text of its export, by table."""
    path = folder / "wiki.xml"
    path.write_text(pages if isinstance(pages, str) else wiki_xml(pages), encoding="utf-8")
    tables = defaultdict(list)
    for job in jobs_of([Dump(path.name, path)], ReadOptions("kb"), folder):
        for name, frame in job().tables.items():
            tables[name] += frame.rows()
    return tables


def titles(store, kb):
    """Of the KB's pages, as linking sees them."""
    store.snapshot.refresh()
    index = store.snapshot.index(kb)
    return [title for title, has_page in zip(index.titles.all(), index.has_page, strict=True) if has_page]


def write_entities(path, rows):
    """A CSV of entities, from dictionaries."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def command_for(home):
    def run(*arguments, input=None, env=None, timeout=300):
        return subprocess.run(
            [sys.executable, "-P", "-m", "kilolink", *map(str, arguments)],
            env=os.environ | {"KILOLINK_HOME": str(home)} | (env or {}),
            input=input or "",
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )

    return run
