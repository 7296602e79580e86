"""Linking text to the demo's wikis."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kilolink import Document, InputError, NotFoundError
from kilolink.demo.dumps import DATA
from support import query, write_entities, write_wiki

STORY, NEWS = ((DATA / "texts" / f"{name}.txt").read_text() for name in ("story", "news"))


def entities(linked):
    return {mention.text: f"{mention.kb}:{mention.title}" for mention in linked.mentions}


def test_london_in_a_story_and_in_the_news(demo_store):
    story, news = demo_store.link_texts([STORY, NEWS])
    assert (story.collection, news.collection) == ("holmes", None)
    assert (entities(story)["London"], entities(news)["London"]) == ("holmes:London", "wikipedia:London")
    assert story.mentions[0].counterpart.kb == "wikipedia"
    assert entities(story)["Holmes"] == "holmes:Sherlock Holmes"
    assert story.collections[0].name == "holmes"


def test_the_collection_can_be_chosen(demo_store):
    assert {mention.kb for mention in demo_store.link_text(STORY, collection="none").mentions} == {"wikipedia"}
    assert demo_store.link_text(NEWS, collection="oz").collection == "oz"
    with pytest.raises(NotFoundError, match="did you mean holmes"):
        demo_store.link_text(NEWS, collection="holms")


def test_repeated_names_and_possessives(demo_store):
    assert [mention.start for mention in demo_store.link_text("Paris, Paris. Paris.").mentions] == [0, 7, 14]
    assert [mention.text for mention in demo_store.link_text("It is Sherlock Holmes's.").mentions] == [
        "Sherlock Holmes"
    ]


@pytest.mark.parametrize("text", ["", " \n", "?!", "the of and"])
def test_a_text_without_names(demo_store, text):
    linked = demo_store.link_text(text)
    assert (linked.collection, linked.mentions) == (None, ())


PARTS = [
    "Sherlock Holmes",
    "London",
    "Baker Street",
    "Toto",
    "'s",
    " ",
    ". ",
    "\r\n",
    "😀",
    "e\u0301",
    "the",
    '"',
    "\ud83d",
]


@given(st.lists(st.sampled_from(PARTS), max_size=25).map("".join))
def test_mentions_are_slices_that_never_overlap(demo_store, text):
    done = 0
    for mention in demo_store.link_text(text).mentions:
        assert done <= mention.start < mention.end <= len(text)
        assert text[mention.start : (done := mention.end)] == mention.text


def test_given_spans_are_linked_exactly_and_may_have_no_entity(demo_store):
    linked = demo_store.link_text("Zork Blorb flew to Paris!", spans=[(19, 24), (0, 10), (24, 25)])
    assert [(one.text, one.title) for one in linked.mentions] == [("Paris", "Paris"), ("Zork Blorb", None), ("!", None)]
    with pytest.raises(InputError, match="no span"):
        demo_store.link_text("Paris", spans=[(0, 6)])


def test_html_is_linked_as_a_reader_sees_it(demo_store):
    page = "<script>London</script><p title='Rome'>In <b>Paris</b>&nbsp;and Berl&#105;n.</p>"
    linked = demo_store.link_text(page, html=True)
    assert [(page[one.start : one.end], one.title) for one in linked.mentions] == [
        ("Paris", "Paris"),
        ("Berl&#105;n", "Berlin"),
    ]


def test_a_result_does_not_depend_on_its_batch(demo_store):
    documents = [Document(at, text) for at, text in enumerate([STORY, NEWS, STORY[:60], ""])]
    linker = demo_store.text_linker()
    assert linker.link_batch(documents) == list(map(linker.link, documents))


def test_a_book_is_linked_to_its_end(demo_store):
    linked = demo_store.link_text(book := (STORY + "\n") * 1500)
    assert linked.collection == "holmes"
    assert linked.mentions[-1].start > len(book) - len(STORY)


def test_a_private_kb_without_a_background(store, tmp_path):
    staff = [{"id": "p1", "name": "Priya Raman", "description": "Head of research"}, {"id": "x", "name": "Time"}]
    store.load(write_entities(tmp_path / "staff.csv", staff), kb="staff")
    linked = store.link_text("It is time that Priya Raman spoke. Ask Raman about research.")
    assert entities(linked) == {"Priya Raman": "staff:Priya Raman", "Raman": "staff:Priya Raman"}


def test_automatic_links_are_kept_current_without_duplicates(store, tmp_path):
    pages = {"Paris": "'''Paris''' is the capital of France.", "Trip": "We went to Berlin in Germany."}
    store.load(write_wiki(tmp_path / "trips.xml", pages), kb="trips")
    store.load(DATA / "wikipedia.xml", kb="wikipedia", role="background")
    text = "MATCH (a)-[r {origin: 'automatic'}]->(b) RETURN a.id, type(r), b.id, r.confidence > 0 ORDER BY a.id, b.id"
    links = query(store, text)
    assert ["Paris", "SAME_AS", "Paris", True] in links
    assert ["Trip", "MENTIONS", "Berlin", True] in links
    store.autolink()
    store.load(DATA / "wikipedia.xml", kb="wikipedia")
    assert query(store, text) == links
