"""What `fuzz.py` damages: a small valid file for each parser, with the function that reads it."""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path

import docx
import xlsxwriter

from kilolink.common.progress import Progress
from kilolink.common.spill import Spill
from kilolink.cypher.explore.script import split_statements
from kilolink.cypher.user_data.corrections import Correction
from kilolink.demo.dumps import DATA
from kilolink.engine.index.index import Entity
from kilolink.engine.tables.files.reading import parse_tables
from kilolink.engine.tables.files.review_files import Question, replies_in, review_file
from kilolink.engine.tables.files.writing import write_tables
from kilolink.engine.tables.layout import find_layout
from kilolink.engine.tables.results import CellLink, LinkedTable
from kilolink.engine.text.files.markup import VisibleText
from kilolink.engine.text.files.reading import read_documents
from kilolink.engine.text.spotting.tokens import TokenBatch
from kilolink.loaders.dumps import Dump
from kilolink.loaders.exports.writing import write_export
from kilolink.loaders.formats import jobs_of
from kilolink.loaders.manifest import entries_of
from kilolink.loaders.reading import read_kb
from kilolink.loaders.records import ReadOptions

_OZ = Entity("kb", "oz", "Oz", "http://a.org/oz", "A land", True)
_LIST = b"id,name,aliases,type,boss\na,Ann,A|B,Person,b\nb,Bo,,Person,\n"
_TABLE = b"<table><tr><th>A<th colspan=2>B<tr><td rowspan=2>Oz &amp; co<td>1 May 1900<td>1,5 km</table>"
_TRIPLES = b'<http://a.org/x> <http://www.w3.org/2000/01/rdf-schema#label> "X"@en .\n<http://a.org/x> <http://a.org/p> "1"^^<http://www.w3.org/2001/XMLSchema#double> .\n'  # noqa: E501
_ITEM = b'{"type":"item","id":"Q1","labels":{"en":{"value":"X"}},"claims":{"P1":[{"rank":"normal","mainsnak":{"datavalue":{"type":"time","value":{"time":"+1900-01-01T00:00:00Z","precision":11}}}}]}}\n'  # noqa: E501
_OBO = b"""format-version: 1.2

[Term]
id: X:1
name: ear ache
def: "A pain." [PMID:1]
synonym: "otalgia" EXACT []
alt_id: X:3
xref: MESH:D1
is_a: X:2 ! pain
relationship: part_of X:2

[Term]
id: X:2
name: pain
is_obsolete: true
replaced_by: X:1
"""
_THESAURUS = b"""@prefix s: <http://www.w3.org/2004/02/skos/core#> .
<http://a.org/x> a s:Concept; s:prefLabel "X"@en; s:altLabel "Ex"; s:broader <http://a.org/y> .
<http://a.org/y> a s:Concept; s:prefLabel "Y"@en .
"""
_ONTOLOGY = b"""<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "http://a.org/">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:o="http://www.w3.org/2002/07/owl#"
xmlns:s="http://www.w3.org/2000/01/rdf-schema#"><o:Class rdf:about="&a;x"><s:label>X</s:label></o:Class></rdf:RDF>
"""
_MAIL = b"""From ann@a.org Mon Jan  1 00:00:00 1900
From: Ann <ann@a.org>
Subject: =?utf-8?q?Oz?=
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/html; charset=cp1252
Content-Transfer-Encoding: base64

PHA+SW4gT3o=
--b--

"""
_NIF = b"""@prefix n: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
<http://a.org/d> a n:Context; n:isString "In Oz" .
<http://a.org/d#3> a n:Phrase; n:referenceContext <http://a.org/d>; n:beginIndex 3; n:endIndex 5 .
"""


def _dump(path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for job in jobs_of([Dump(path.name, path)], ReadOptions("kb"), Path(scratch)):
            job()


def _kb(path: Path) -> None:
    read_kb([str(path)], ReadOptions("kb"), path.parent, Progress())


def _tables(path: Path) -> None:
    for table in parse_tables(path.read_bytes(), path.name):
        find_layout(table)


def _edited_workbook(path: Path) -> None:
    linked = []
    for table in parse_tables(path.read_bytes(), path.name):
        layout = find_layout(table)
        cells = [CellLink(row, column, table.rows[row][column], _OZ, 0.9) for row, column in layout.targets]
        linked.append(LinkedTable(table, ("kb",), "joint", layout.header_row, layout.label_column, cells, [], []))
    write_tables(linked, io.BytesIO(), "xlsx")


def _review(path: Path) -> None:
    for table in parse_tables(path.read_bytes(), path.name):
        list(replies_in(table) or ())


def _documents(path: Path) -> None:
    if texts := [VisibleText(labelled.document.text).text for labelled in read_documents([path])]:
        TokenBatch(texts)


def _script(path: Path) -> None:
    split_statements(path.read_text("utf-8", "replace"))


def _workbook() -> bytes:
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([["Country", "Year"], ["Oz", 1900], ["Ev", "=SUM(B2:B2)"]]):
            sheet.write_row(at, 0, row)
        sheet.merge_range("A5:C5", "Note")
        sheet.set_column(0, 3, 20)
        sheet.autofilter("A1:B3")
    return file.getvalue()


def _word_file() -> bytes:
    document = docx.Document()
    document.add_paragraph("In Oz")
    document.save(file := io.BytesIO())
    return file.getvalue()


def _export() -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "list.csv")).write_bytes(_LIST)
        kb, content = read_kb([str(path)], ReadOptions("kb"), path.parent, Progress())
        write_export(file := io.BytesIO(), kb, content, Spill(path.parent), Progress())
    return file.getvalue()


def samples() -> dict[str, tuple[Callable[[Path], object], bytes]]:
    """By the name of the file."""
    wiki = (DATA / "wikis" / "oz.xml").read_bytes()
    question = Question(Correction("", None, "Oz", "Country", row=("Oz",)), ("kb",), (_OZ,), answered=True)
    return {
        "wiki.xml": (_dump, wiki[: wiki.index(b"<page>", 6000)] + b"</mediawiki>"),
        "triples.nt": (_dump, _TRIPLES),
        "thesaurus.ttl": (_dump, _THESAURUS),
        "ontology.owl": (_dump, _ONTOLOGY),
        "terms.obo": (_dump, _OBO),
        "items.json": (_dump, _ITEM * 2),
        "entities.csv": (_dump, _LIST),
        "export.kilolink": (_kb, _export()),
        "manifest.csv": (entries_of, b"name,source,url,rank\noz,~/oz.xml,http://a.org/wiki,1\n,fandom:ev,,2\n"),
        "table.csv": (_tables, (DATA / "tables" / "albums.csv").read_bytes()),
        "table.html": (_tables, _TABLE),
        "table.json": (_tables, b'{"relation": [["A", "Oz"], ["B", 1900]], "hasHeader": true}'),
        "table.xlsx": (_edited_workbook, _workbook()),
        "review.csv": (_review, review_file([question], "csv")),
        "page.html": (_documents, _TABLE),
        "page.md": (_documents, b"---\na: b\n---\n# Oz\n\n[Ev](http://a.org) `x`\n\n|a|\n|-|\n|b|\n"),
        "letter.docx": (_documents, _word_file()),
        "mail.mbox": (_documents, _MAIL * 2),
        "texts.nif": (_documents, _NIF),
        "texts.csv": (_documents, b"id,text,by\n1,In Oz,Ann\n"),
        "texts.jsonl": (_documents, b'{"id": 1, "text": "In Oz", "mentions": [{"start": 3, "end": 5}]}\n'),
        "script.cypher": (_script, b"RETURN 'a;b' /* c */; // d\nRETURN `e`;"),
    }
