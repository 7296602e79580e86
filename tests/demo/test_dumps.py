import pytest

from support import query


def test_the_kbs(demo_store):
    roles = {kb.name: kb.role for kb in demo_store.kbs()}
    assert roles == {"wikipedia": "background", "holmes": "collection", "oz": "collection", "arthur": "collection"}


@pytest.mark.parametrize("kb", ["holmes", "oz", "arthur"])
def test_each_collection_has_editorial_links_of_the_three_kinds(demo_store, kb):
    text = "MATCH (:Entity {kb: $kb})-[r {origin: 'editorial'}]->({kb: 'wikipedia'}) RETURN DISTINCT type(r)"
    assert sorted(query(demo_store, text, kb=kb)) == [["ABOUT"], ["MENTIONS"], ["SAME_AS"]]


@pytest.mark.parametrize(
    "name, commonest, other",
    [
        ("United Kingdom", "United Kingdom", "United Kingdom (album)"),
        ("Christian Democrats", "Christian Democrats (Sweden)", "Christian Democrats (Denmark)"),
        ("Mercury", "Mercury (planet)", "Mercury (American Music Club album)"),
    ],
)
def test_the_commonest_sense_would_get_the_hard_cases_wrong(demo_store, name, commonest, other):
    text = """
    MATCH (e:Entity {kb: 'wikipedia'}) WHERE $name IN e.names UNWIND range(0, size(e.names) - 1) AS i
    WITH e, i WHERE e.names[i] = $name RETURN e.title, e.nameCounts[i]
    """
    counts = dict(query(demo_store, text, name=name))
    assert counts[commonest] > counts[other] > 0
