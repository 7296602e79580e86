"""Suggestions from a vocabulary that is larger than what is held in memory."""

from offline import snapshot_of

from kilolink.engine.explore.lookup import Lookup


def test_a_rare_type_is_found_only_by_its_whole_name(tmp_path, monkeypatch):
    monkeypatch.setattr("kilolink.engine.explore.vocabulary._MOST_SUGGESTED", 1)
    pages = {"Glinda": "[[Category:Witches]] [[Category:Good witches]]", "Mombi": "[[Category:Witches]]"}
    types = Lookup(snapshot_of(tmp_path, oz=pages).index("oz")).types
    assert [term.title for term in types.complete("witch", 5)] == types.titles_by_use == ["Witches"]
    [good] = types.complete("good Witches", 5)
    assert good.title == "Good witches"
    assert types.named("GoodWitches") == [types.find(good.id)] == [types.find(good.title)]
    assert types.find("Wizards") is None
