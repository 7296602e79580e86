import bz2

import pytest
from pyoxigraph import RdfFormat, parse, serialize

from kilolink.common.errors import InputError
from support import query, write_wiki

PREFIXES = """
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dbr: <http://dbpedia.org/resource/> . @prefix dbo: <http://dbpedia.org/ontology/> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix schema: <http://schema.org/> . @prefix : <https://example.org/> .
"""
DBPEDIA = """
dbr:Ada_Lovelace foaf:name "Augusta Ada King"@en ; rdfs:label "Ada Lovelace"@en, "Лавлейс, Ада"@ru ;
    a dbo:Scientist, owl:Thing ; dct:subject dbr:Category:Countesses ;
    dbo:abstract "A long account."@en ; rdfs:comment "A mathematician."@en ;
    dbo:birthDate "1815-12-10"^^xsd:date ; dbo:birthPlace dbr:Londinium ; dbo:wikiPageID 974 ;
    foaf:homepage <https://example.org/ada> ; owl:sameAs <http://fr.dbpedia.org/resource/Ada_Lovelace> ;
    dbo:wikiPageWikiLink dbr:Who%3F, dbr:Ada, dbr:File:Ada.jpg, dbr:Category:Countesses .
dbr:London rdfs:label "London"@en ; dbo:wikiPageWikiLinkText "the capital"@en .
dbr:Londinium rdfs:label "Londinium"@en ; dbo:wikiPageRedirects dbr:London .
dbr:Ada rdfs:label "Ada"@en ; dbo:wikiPageDisambiguates dbr:Ada_Lovelace .
dbr:Category:Countesses rdfs:label "Countesses"@en ; a skos:Concept ; skos:broader dbr:Category:Nobility .
dbo:Scientist a owl:Class ; rdfs:label "scientist"@en ; rdfs:subClassOf dbo:Person .
dbo:birthPlace a owl:ObjectProperty ; rdfs:label "birth place"@en ; rdfs:range dbo:Place .
dbo:unused a owl:ObjectProperty ; rdfs:label "unused"@en .
"""


def turtle(folder, body, name="kb.ttl"):
    (folder / name).write_text(PREFIXES + body, encoding="utf-8")
    return folder / name


def ntriples(folder, body):
    """Named as DBpedia names them."""
    lines = serialize(parse(PREFIXES + body, RdfFormat.TURTLE), format=RdfFormat.N_TRIPLES)
    (folder / "kb.ttl.bz2").write_bytes(bz2.compress(lines))
    return folder / "kb.ttl.bz2"


def entities(store):
    return {e["title"]: e for [e] in query(store, "MATCH (e:Entity {kb: 'kb'}) RETURN properties(e)")}


def related(store, kind):
    return query(store, f"MATCH (a {{kb: 'kb'}})-[:{kind}]->(b) RETURN a.title, b.title ORDER BY a.title, b.title")


@pytest.mark.parametrize("write", [turtle, ntriples])
def test_dbpedia(store, tmp_path, write):
    kb = store.load(write(tmp_path, DBPEDIA), kb="kb")
    assert (kb.role, kb.site) == ("reference", "dbpedia.org")
    found = entities(store)
    assert {title: e["hasPage"] for title, e in found.items()} == {"Ada Lovelace": True, "London": True, "Who?": False}
    ada, london = found["Ada Lovelace"], found["London"]
    assert (ada["uri"], ada["description"]) == ("http://dbpedia.org/resource/Ada_Lovelace", "A mathematician.")
    assert dict(zip(ada["names"], ada["nameKinds"], strict=True)) == {"Ada": 8, "Augusta Ada King": 4}
    assert dict(zip(london["names"], london["nameCounts"], strict=True)) == {"the capital": 1, "Londinium": 0}
    assert ada["factProperties"] == ["birthDate", "homepage", "name"]
    assert ada["factValues"] == ["1815-12-10", "https://example.org/ada", "Augusta Ada King"]
    assert query(store, "MATCH ()-[f:FACT]->(b) RETURN f.property, b.title") == [["birth place", "London"]]
    assert related(store, "LINKS_TO") == [["Ada Lovelace", "Who?"]]
    assert related(store, "HAS_TYPE") == [["Ada Lovelace", "Countesses"], ["Ada Lovelace", "scientist"]]
    assert related(store, "SUBTYPE_OF") == [["Countesses", "Category:Nobility"], ["scientist", "Person"]]


def test_dbpedia_connects_to_a_wikipedia_loaded_later_and_filters_by_type(store, tmp_path):
    store.load(turtle(tmp_path, DBPEDIA), kb="kb", types=["Person"], autolink=False)
    assert [title for title, e in entities(store).items() if e["hasPage"]] == ["Ada Lovelace"]
    wiki = write_wiki(tmp_path / "w.xml", {"Ada Lovelace": "Text."}, base="https://en.wikipedia.org/wiki/Main_Page")
    store.load(wiki, kb="enwiki", role="background", autolink=False)
    assert related(store, "SAME_AS") == [["Ada Lovelace", "Ada Lovelace"]]


def test_wikidata_truthy(store, tmp_path):
    body = """
    wd:Q1 rdfs:label "Ada Byron"@mul, "Ada Lovelace"@en, "Lady Lovelace"@en-gb ; skos:altLabel "Ada King"@en ;
        schema:description "mathematician"@en, "Mathematikerin"@de ; wdt:P31 wd:Q5 ; wdt:P19 wd:Q4, [] ;
        wdt:P569 "1815-12-10T00:00:00Z"^^xsd:dateTime ; wdt:P18 <http://commons.wikimedia.org/wiki/Special:FilePath/A> ;
        <http://www.wikidata.org/prop/P19> <http://www.wikidata.org/entity/statement/Q1-a> .
    <http://www.wikidata.org/entity/statement/Q1-a> <http://www.wikidata.org/prop/statement/P19> wd:Q2 .
    <https://en.wikipedia.org/wiki/Ada_Lovelace> a schema:Article ; schema:about wd:Q1 ; schema:name "Ada Lovelace"@en .
    <https://de.wikiquote.org/wiki/Ada> a schema:Article ; schema:about wd:Q1 ; schema:inLanguage "de" .
    <https://www.wikidata.org/wiki/Special:EntityData/Q1> a schema:Dataset ; schema:about wd:Q1 .
    wd:Q2 rdfs:label "London"@mul . wd:Q4 owl:sameAs wd:Q2 .
    wd:Q3 rdfs:label "Ada"@en ; wdt:P31 wd:Q4167410 .
    wd:Q5 rdfs:label "human"@en ; wdt:P279 wd:Q6 . wd:Q6 rdfs:label "mammal"@en .
    wd:P19 rdfs:label "place of birth"@en ; wdt:P31 wd:Q7 . wd:P569 rdfs:label "date of birth"@en .
    """
    assert store.load(ntriples(tmp_path, body), kb="kb").site == "wikidata.org"
    found = entities(store)
    assert set(found) == {"Ada Lovelace", "London", "human", "mammal"}
    ada = found["Ada Lovelace"]
    assert (ada["description"], ada["names"]) == ("mathematician", ["Ada Byron", "Ada King", "Lady Lovelace"])
    assert (ada["factProperties"], ada["factValues"]) == (["date of birth"], ["1815-12-10"])
    assert ada["externalLinks"] == ["en.wikipedia.org|entity-to-entity|-1|-1|Ada Lovelace"]
    assert query(store, "MATCH ()-[:FACT {property: 'place of birth'}]->(b) RETURN b.title") == [["London"]]
    assert related(store, "HAS_TYPE") == [["Ada Lovelace", "human"]]
    assert related(store, "SUBTYPE_OF") == [["human", "mammal"]]


SKOS = """
:c1 a skos:Concept ; skos:prefLabel "Roggen"@de, "seigle"@fr ; skos:altLabel "Korn"@de ; skos:broader :c2 ;
    skos:definition "Ein Getreide."@de ; skos:exactMatch wd:Q12099 ; :note [ rdfs:label "Notiz"@de ] .
:c2 a skos:Concept ; skos:prefLabel "Getreide"@de .
"""


def test_skos_in_another_language(store, tmp_path):
    kb = store.load(turtle(tmp_path, SKOS), kb="kb", language="de")
    found = entities(store)
    assert (kb.site, set(found)) == ("", {"Roggen", "Getreide"})
    assert (found["Roggen"]["names"], found["Roggen"]["description"]) == (["Korn"], "Ein Getreide.")
    assert related(store, "FACT") == [["Roggen", "Getreide"]]


@pytest.mark.parametrize("write", [turtle, ntriples])
def test_a_dump_without_labels_in_the_language_is_refused(store, tmp_path, write):
    with pytest.raises(InputError, match="no label in the language 'en'.*--language one of de, fr"):
        store.load(write(tmp_path, SKOS), kb="kb")


def test_an_own_vocabulary(store, tmp_path):
    store.load(turtle(tmp_path, ':p1 :name "Ann Lee" ; :email <mailto:ann@example.org> ; :knows :Bo_Li .'), kb="kb")
    assert {title: e["hasPage"] for title, e in entities(store).items()} == {"Ann Lee": True, "Bo Li": False}


def test_a_cut_file_leaves_the_kb(store, tmp_path):
    store.load(turtle(tmp_path, DBPEDIA), kb="kb")
    (cut := tmp_path / "cut.nt").write_bytes(bz2.decompress(ntriples(tmp_path, DBPEDIA).read_bytes())[:-9])
    with pytest.raises(InputError, match=r"cut\.nt, line \d+"):
        store.load(cut, kb="kb")
    assert "London" in entities(store)


def test_real_dbpedia_heads(store, data):
    store.load(data / "samples/dbpedia-2015-10", kb="kb")
    airline = entities(store)["British Airways"]
    assert "airline" in airline["description"]
    assert airline["nameCounts"][0] > 100
    assert ["British Airways", "Heathrow Airport"] in related(store, "FACT")
