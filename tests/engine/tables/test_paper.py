"""The methods of Eslahi et al."""

import numpy as np
import pytest

from kilolink.engine.tables.paper.k_partite import equation_1
from kilolink.engine.tables.table import METHODS, RANKERS
from support import write_entities


@pytest.fixture
def circles(store, tmp_path):
    """Two circles of people who know each other, each with an Alex Smith. No type or description tells them apart."""
    rows = []
    for circle, size in (("Red", 14), ("Blue", 10)):
        ids = [f"{circle}{number}" for number in range(size)]
        names = ["Alex Smith", *(f"{circle} {letter}{'ou' * 2}" for letter in "BCDFGHJKLMNPQ")]
        rows += [{"id": id, "name": name, "knows": "|".join(ids)} for id, name in zip(ids, names, strict=False)]
    store.load(write_entities(tmp_path / "kb.csv", [*rows, {"id": "loner", "name": "Alex Smith"}]), kb="kb")
    return store


@pytest.mark.parametrize("method", ["embedding", "looping"])
def test_embeddings_decide_against_the_most_linked(circles, method):
    for ranker in RANKERS:
        for circle in ("Red", "Blue"):
            rows = [["Alex Smith"], *([f"{circle} {letter}ouou"] for letter in "BCDFG")]
            assert circles.link_table(rows, header=False, method=method, ranker=ranker)[0, 0].entity.id == f"{circle}0"


def test_looping_starts_without_an_unambiguous_cell(circles):
    assert circles.link_table([["Alex Smith"]], header=False, method="looping")[0, 0].entity.id == "Red0"


def test_equation_1_clips_normalises_and_leaves_rivals_apart():
    vectors = np.array([[1, 0], [0.8, 0.6], [0.6, 0.8], [-1, 0], [0, 0]])
    weights = equation_1(vectors, np.array([0, 0, 1, 2, 3]))
    assert weights[0].tolist() == [0, 0, 1, 0, 0]
    assert weights[2] == pytest.approx([0.6 / 1.56, 0.96 / 1.56, 0, 0, 0])
    assert not weights[3:].any()


@pytest.mark.parametrize("method", METHODS)
def test_every_method_tells_the_country_from_the_album(demo_store, method):
    rows = [["Country"], ["France"], ["Germany"], ["Italy"], ["United Kingdom"]]
    assert demo_store.link_table(rows, kb="wikipedia", method=method)[4, 0].entity.id == "United Kingdom"
