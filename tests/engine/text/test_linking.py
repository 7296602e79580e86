"""Linking text to the demo's wikis."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from offline import link_text, snapshot_of

from kilolink import Document, InputError, NotFoundError
from kilolink.demo.dumps import DATA
from kilolink.engine.text.files.writing import Writer
from kilolink.engine.text.linker import TextLinker

STORY, NEWS = ((DATA / "texts" / f"{name}.txt").read_text() for name in ("story", "news"))


def entities(linked):
    return {mention.text: f"{mention.kb}:{mention.title}" for mention in linked.mentions}


def test_london_in_a_story_and_in_the_news(demo_snapshot):
    story, news = link_text(demo_snapshot, STORY), link_text(demo_snapshot, NEWS)
    assert (story.collection, news.collection) == ("holmes", None)
    assert (entities(story)["London"], entities(news)["London"]) == ("holmes:London", "wikipedia:London")
    assert story.mentions[0].counterpart.kb == "wikipedia"
    assert entities(story)["Holmes"] == "holmes:Sherlock Holmes"
    assert story.collections[0].name == "holmes"


def test_the_collection_can_be_chosen(demo_snapshot):
    assert {mention.kb for mention in link_text(demo_snapshot, STORY, collection="none").mentions} == {"wikipedia"}
    assert link_text(demo_snapshot, NEWS, collection="oz").collection == "oz"
    with pytest.raises(NotFoundError, match="did you mean holmes"):
        link_text(demo_snapshot, NEWS, collection="holms")


def test_repeated_names_and_possessives(demo_snapshot):
    assert [mention.start for mention in link_text(demo_snapshot, "Paris, Paris. Paris.").mentions] == [0, 7, 14]
    assert [mention.text for mention in link_text(demo_snapshot, "It is Sherlock Holmes's.").mentions] == [
        "Sherlock Holmes"
    ]


@pytest.mark.parametrize("text", ["", " \n", "?!", "the of and"])
def test_a_text_without_names(demo_snapshot, text):
    linked = link_text(demo_snapshot, text)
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
def test_mentions_are_slices_that_never_overlap(demo_snapshot, text):
    done = 0
    for mention in link_text(demo_snapshot, text).mentions:
        assert done <= mention.start < mention.end <= len(text)
        assert text[mention.start : (done := mention.end)] == mention.text


def test_given_spans_are_linked_exactly_and_may_have_no_entity(demo_snapshot):
    linked = link_text(demo_snapshot, "Zork Blorb flew to Paris!", spans=[(19, 24), (0, 10), (24, 25)])
    assert [(one.text, one.title) for one in linked.mentions] == [("Paris", "Paris"), ("Zork Blorb", None), ("!", None)]
    with pytest.raises(InputError, match="no span"):
        link_text(demo_snapshot, "Paris", spans=[(0, 6)])


def test_html_is_linked_as_a_reader_sees_it(demo_snapshot):
    page = "<script>London</script><p title='Rome'>In <b>Paris</b>&nbsp;and Berl&#105;n.</p>"
    linked = link_text(demo_snapshot, page, html=True)
    assert [(page[one.start : one.end], one.title) for one in linked.mentions] == [
        ("Paris", "Paris"),
        ("Berl&#105;n", "Berlin"),
    ]


def test_a_result_does_not_depend_on_its_batch(demo_indexes):
    documents = [Document(at, text) for at, text in enumerate([STORY, NEWS, STORY[:60], ""])]
    linker = TextLinker(demo_indexes)
    assert linker.link_batch(documents) == list(map(linker.link, documents))


def test_results_can_be_encoded_where_they_are_made(demo_indexes):
    documents = [Document(at, text) for at, text in enumerate([STORY, NEWS, ""])]
    linker, encode = TextLinker(demo_indexes), Writer("csv").encoded
    expected = [(len(linked.text), encode(linked)) for linked in linker.link_all(documents)]
    assert list(linker.encode_all(documents, encode)) == expected
    assert b"Holmes" in expected[0][1]


def test_a_book_is_linked_to_its_end(demo_snapshot):
    linked = link_text(demo_snapshot, book := (STORY + "\n") * 1500)
    assert linked.collection == "holmes"
    assert linked.mentions[-1].start > len(book) - len(STORY)


def test_a_private_kb_without_a_background(tmp_path):
    staff = [{"id": "p1", "name": "Priya Raman", "description": "Head of research"}, {"id": "x", "name": "Time"}]
    snapshot = snapshot_of(tmp_path, staff=staff)
    linked = link_text(snapshot, "It is time that Priya Raman spoke. Ask Raman about research.")
    assert entities(linked) == {"Priya Raman": "staff:Priya Raman", "Raman": "staff:Priya Raman"}
