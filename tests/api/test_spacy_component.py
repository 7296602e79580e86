import spacy

STORY = "Sherlock Holmes and Dr. Watson left Baker Street to meet Inspector Lestrade and Zork Blorb in London."


def test_it_finds_names_itself(demo_store):
    nlp = spacy.blank("en")
    nlp.add_pipe("kilolink", config={"home": str(demo_store.home)})
    doc = nlp(STORY)
    assert doc._.kilolink_collection == "holmes"
    assert {one.text: one.kb_id_ for one in doc.ents}["Sherlock Holmes"].endswith("/wiki/Sherlock_Holmes")


def test_it_links_the_entities_of_an_earlier_component(demo_store):
    nlp = spacy.blank("en")
    patterns = [{"label": "GPE", "pattern": "London"}, {"label": "PERSON", "pattern": "Zork Blorb"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("kilolink", config={"home": str(demo_store.home)})
    [doc] = nlp.pipe([STORY])
    found = [(one.label_, one.kb_id_) for one in doc.ents]
    assert found == [("PERSON", "NIL"), ("GPE", "https://holmes.example.org/wiki/London")]
