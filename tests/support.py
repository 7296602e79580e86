"""Small dumps, and plain access to the graph."""

import shutil
from xml.sax.saxutils import escape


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
