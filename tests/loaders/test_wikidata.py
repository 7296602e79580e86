import json

import pytest

from kilolink.common.errors import InputError
from kilolink.common.progress import Progress
from kilolink.loaders import wikidata
from kilolink.loaders.dumps import Dump
from kilolink.loaders.reading import read_kb
from kilolink.loaders.records import ReadOptions
from support import query

WD = "http://www.wikidata.org/entity/"


def claim(kind, value, rank="normal", **snak):
    return {"rank": rank, "mainsnak": {"snaktype": "value", "datavalue": {"type": kind, "value": value}, **snak}}


def item(number, rank="normal"):
    return claim("wikibase-entityid", {"entity-type": "item", "numeric-id": number}, rank)


def terms(**values):
    return {code: {"language": code, "value": value} for code, value in values.items()}


ENTITIES = [
    {
        "type": "item",
        "id": "Q1",
        "labels": terms(mul="Ada Lovelace", ru="Ада Лавлейс"),
        "descriptions": terms(en="mathematician"),
        "aliases": {"en": [{"language": "en", "value": "Ada Byron"}]},
        "claims": {
            "P31": [item(5)],
            "P19": [item(2), item(3, "deprecated"), {"rank": "normal", "mainsnak": {"snaktype": "somevalue"}}],
            "P569": [claim("time", {"time": "+00000001815-12-10T00:00:00Z", "precision": 11})],
            "P570": [claim("time", {"time": "+1852-00-00T00:00:00Z", "precision": 9})],
            "P1971": [claim("quantity", {"amount": "+3", "unit": "1"})],
            "P18": [claim("string", "Ada.jpg", datatype="commonsMedia")],
        },
        "sitelinks": {"enwiki": {"title": "Ada 100%25?"}, "dewiki": {"title": "Ada"}},
    },
    {"type": "item", "id": "Q2", "labels": terms(en="London"), "aliases": [], "claims": [], "sitelinks": []},
    {"type": "property", "id": "P19", "labels": terms(en="place of birth"), "claims": {"P31": [item(9)]}},
]
LINES = [json.dumps(entity) for entity in ENTITIES]
ARRAY = "[\n" + ",\n".join(LINES) + "\n]\n"


def read(folder, text, language="en"):
    (path := folder / "dump.json").write_text(text, encoding="utf-8")
    dump = Dump("dump.json", path)
    assert wikidata.recognises(dump, dump.head())
    return [job() for job in wikidata.jobs([dump], ReadOptions("kb", language=language), folder)]


def rows(batches):
    return {(name, row) for batch in batches for name, table in batch.tables.items() for row in table.rows()}


def test_a_dump_loads(store, tmp_path):
    (path := tmp_path / "dump.json").write_text(ARRAY)
    assert store.load(path, kb="kb").role == "reference"
    found = {e["title"]: e for [e] in query(store, "MATCH (e:Entity) RETURN properties(e)")}
    assert set(found) == {"Ada Lovelace", "London"}
    ada = found["Ada Lovelace"]
    assert (ada["uri"], ada["description"]) == (WD + "Q1", "mathematician")
    assert "Ada Byron" in ada["names"]
    facts = dict(zip(ada["factProperties"], ada["factValues"], strict=True))
    assert facts == {"P569": "1815-12-10", "P570": "1852", "P1971": "3"}
    assert ada["externalLinks"] == ["en.wikipedia.org|entity-to-entity|-1|-1|Ada 100%25?"]
    assert query(store, "MATCH ()-[f:FACT]->(b) RETURN f.property, b.title") == [["place of birth", "London"]]
    assert query(store, "MATCH ()-[:HAS_TYPE]->(t) RETURN t.id") == [[WD + "Q5"]]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "\ufeff" + ARRAY.replace("\n", "\r\n"),
        json.dumps(ENTITIES),
        json.dumps(ENTITIES, indent=2),
        json.dumps({"entities": {entity["id"]: entity for entity in ENTITIES}}),
    ],
    ids=["lines", "windows", "one line", "indented", "api"],
)
def test_layouts_agree(tmp_path, text):
    assert rows(read(tmp_path, text)) == rows(read(tmp_path, ARRAY))


def test_language(tmp_path):
    assert ("entities", (WD + "Q1", "Ада Лавлейс", None, None, None)) in rows(read(tmp_path, ARRAY, "ru"))
    with pytest.raises(InputError, match="no label in the language 'english'"):
        read(tmp_path, ARRAY, "english")


@pytest.mark.parametrize(
    "text, message",
    [(ARRAY[:-20], "line 4: the JSON is cut short"), (LINES[0] + '\n{"name": 1}\n', "line 2: not a Wikidata entity")],
    ids=["cut", "foreign"],
)
def test_bad_dumps_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=f"dump.json, {message}"):
        read(tmp_path, text)


def test_the_first_lines_of_a_dump_load_with_a_warning(tmp_path):
    batches = read(tmp_path, f"[\n{LINES[0]},\n")
    assert len(batches[0].tables["entities"]) == 1
    assert "only the beginning" in batches[-1].warnings[0]


def test_real_heads(store, data):
    store.load(data / "samples/wikidata", kb="kb")
    assert query(store, "MATCH (e:Entity {id: $id}) RETURN e.title", id=WD + "Q31") == [["Belgium"]]


def test_labels_that_do_not_repeat_their_language(tmp_path):
    (path := tmp_path / "items.json").write_text('{"type":"item","id":"Q1","labels":{"en":{"value":"Ada"}}}\n')
    _, content = read_kb([str(path)], ReadOptions("kb"), tmp_path, Progress())
    assert content.entities["title"].to_list() == ["Ada"]
