import pytest
from pyoxigraph import RdfFormat, parse, serialize

from kilolink.common.errors import InputError
from kilolink.common.progress import Progress
from kilolink.loaders.reading import read_kb
from kilolink.loaders.records import ReadOptions

PREFIXES = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix dct: <http://purl.org/dc/terms/> . @prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> . @prefix : <https://example.org/> .
"""
OWL = """
obo:xo.owl a owl:Ontology . obo:BFO_0000050 a owl:ObjectProperty ; rdfs:label "part of" . obo:YO_1 a owl:Class .
obo:XO_1 a owl:Class ; rdfs:label "organ" ; rdfs:subClassOf owl:Thing, obo:YO_1 .
obo:XO_2 a owl:Class ; rdfs:label "heart" ; rdfs:subClassOf obo:XO_1 ; obo:IAO_0000115 "It pumps." ;
    oio:hasExactSynonym "cor" ; oio:hasBroadSynonym [ rdfs:label "pump" ] .
obo:XO_3 a owl:Class ; rdfs:label "heart_valve" ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty obo:BFO_0000050 ; owl:someValuesFrom obo:XO_2 ] .
obo:XO_4 a owl:Class ; rdfs:label "obsolete ticker" ; owl:deprecated true ; obo:IAO_0100001 "XO:2" .
obo:XO_5 a owl:Class ; rdfs:label "obsolete humour" ; owl:deprecated true .
"""
OBO = """format-version: 1.2

[Term]
id: XO:1
name: organ
is_a: YO:1

[Term]
id: XO:2
name: heart
def: "It pumps." []
exact_synonym: "cor" [a b]
xref: a note with spaces

synonym: "pump" BROAD []
is_a: XO:1 ! organ

[Term]
id: XO:3
name: heart valve
relationship: part_of XO:2

[Term]
id: XO:4
name: obsolete ticker
is_obsolete: true
replaced_by: XO:2

[Term]
id: XO:5
name: obsolete humour
is_obsolete: true

[Typedef]
id: part_of
"""
XML = """<?xml version="1.0"?><!DOCTYPE rdf:RDF [ {} ]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#">
<owl:Class rdf:about="&a;HairCell"/></rdf:RDF>"""


def read(folder, text, name="kb"):
    (folder / name).write_text(text, encoding="utf-8")
    return read_kb([str(folder / name)], ReadOptions("kb"), folder, Progress())


def titled(content, rows, *columns):
    titles = content.entities["title"]
    return sorted(
        rows.with_columns(titles.gather(rows[c]).alias(c) for c in {"entity", "target"} & {*columns})[columns].rows()
    )


def written_as(syntax):
    return serialize(parse(PREFIXES + OWL, RdfFormat.TURTLE), format=syntax).decode()


@pytest.mark.parametrize(
    "text",
    [PREFIXES + OWL, OBO, *map(written_as, [RdfFormat.RDF_XML, RdfFormat.JSON_LD, RdfFormat.N_TRIPLES])],
    ids=["turtle", "obo", "xml", "json-ld", "n-triples"],
)
def test_an_ontology_reads_alike_in_every_syntax(tmp_path, text):
    kb, content = read(tmp_path, text)
    assert kb.role == "list"
    assert content.entities.select("title", "description", "uri").rows() == [
        ("organ", "", "http://purl.obolibrary.org/obo/XO_1"),
        ("heart", "It pumps.", "http://purl.obolibrary.org/obo/XO_2"),
        ("heart valve", "", "http://purl.obolibrary.org/obo/XO_3"),
    ]
    assert titled(content, content.names, "entity", "name") == [("heart", "cor"), ("heart", "ticker")]
    assert titled(content, content.literals, "entity", "property", "value") == [("heart", "broad synonym", "pump")]
    facts = titled(content, content.facts, "entity", "property", "target")
    assert facts == [("heart", "parent", "organ"), ("heart valve", "part_of", "heart")]
    assert [(key[-1], entity) for key, entity in content.redirects.rows()] == [("4", 1)]


def test_skos_xl(tmp_path):
    body = """
    :c1 a skos:Concept ; xl:prefLabel :l1, :l2 ; xl:altLabel [ xl:literalForm "corn"@en ] .
    :l1 a xl:Label ; xl:literalForm "maize"@en ; dct:created "2020" . :l2 xl:literalForm "Mais"@de .
    :c2 a skos:Concept ; skos:prefLabel "cereals"@en ; skos:narrower :c1 .
    :c3 skos:prefLabel "Indian corn"@en ; owl:deprecated true ; dct:isReplacedBy :c1 .
    """
    _, content = read(tmp_path, PREFIXES + body)
    assert content.entities["title"].to_list() == ["maize", "cereals"]
    assert titled(content, content.names, "entity", "name") == [("maize", "Indian corn"), ("maize", "corn")]
    assert ("maize", "broader", "cereals") in titled(content, content.facts, "entity", "property", "target")


def test_data_with_its_schema_is_no_vocabulary(tmp_path):
    body = ':Person a owl:Class . :a a :Person ; rdfs:label "Ann" . :b a :Person ; rdfs:label "Bo" .'
    kb, content = read(tmp_path, PREFIXES + body)
    assert (kb.role, content.entities["title"].to_list()) == ("reference", ["Ann", "Bo"])


def test_xml_entities_abbreviate_and_a_class_is_named_by_its_iri(tmp_path):
    _, content = read(tmp_path, XML.format('<!ENTITY a "https://example.org/o#">'))
    assert content.entities.select("id", "title").rows() == [("https://example.org/o#HairCell", "Hair Cell")]


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("a.owl", XML.format('<!ENTITY a SYSTEM "other.txt">'), "other files are never read"),
        ("a.owl", XML.format(f'<!ENTITY b "{"x" * 99}"><!ENTITY a "{"&b;" * 9}">'), "entity of over 500 bytes"),
        ("a.owl", written_as(RdfFormat.RDF_XML)[:-200], "a.owl.*not valid RDF/XML"),
        ("a.owl", written_as(RdfFormat.RDF_XML).rpartition("</rdf:RDF>")[0], "a.owl.*not valid RDF/XML"),
        ("a.owl", "Prefix(:=<https://example.org/>)\nOntology()", "save it as RDF/XML or Turtle"),
        ("a.json", '{"@context": "https://context.invalid/", "@id": "urn:a"}', "never fetched"),
        ("a.obo", OBO.replace("is_a: XO:1", "is_a"), "a.obo, line 16: not valid OBO"),
    ],
    ids=["external", "nested", "cut", "unclosed", "functional", "context", "obo"],
)
def test_refusals(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, name)


@pytest.mark.parametrize(("encoding", "line_end"), [("cp1252", "\r\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r")])
def test_obo_as_editors_save_it(tmp_path, encoding, line_end):
    text = OBO.replace("name: heart\n", "name: maladie de Ménière\n")
    (path := tmp_path / "a.obo").write_text(text, encoding, newline=line_end)
    _, content = read_kb([str(path)], ReadOptions("kb"), tmp_path, Progress())
    assert content.entities["title"].to_list() == ["organ", "maladie de Ménière", "heart valve"]


def test_obo_with_a_damaged_header(tmp_path):
    with pytest.raises(InputError, match="a.obo, line 1: not valid OBO"):
        read(tmp_path, OBO.replace("format-version: 1.2", "format version"), "a.obo")
