"""The steps of training the text models."""

import numpy as np
import pytest
from offline import snapshot_of

from kilolink import InputError
from kilolink.engine.arrays.storage import in_memory
from kilolink.engine.models.text_features import TEXT
from kilolink.engine.models.text_models import shipped
from kilolink.engine.names.keys import name_keys
from kilolink.engine.text.index.mention_index import MentionIndex, compile_mention_index
from kilolink.engine.text.index.page_mask import PageMask
from kilolink.engine.text.index.text_indexes import TextIndexes
from kilolink.engine.training import refitting, text_models
from kilolink.engine.training.hold_out import HeldOutIndexes
from kilolink.engine.training.text_models import Trainer, find_triggers


def held_out(indexes):
    return HeldOutIndexes(indexes, indexes.collections)


def test_a_hidden_page_feeds_no_statistic(tmp_path):
    pages = {"A": "Meet [[B|the secret one]] and [[Ghost]], zyzzyva.", "B": "Plain [[A]]."}
    index = snapshot_of(tmp_path, w=pages).index("w")
    whole = MentionIndex.of(index)
    hidden = MentionIndex(index, in_memory(compile_mention_index(PageMask.without(index, np.array([0])))))
    names, word = name_keys(["the secret one", "Ghost"]), name_keys(["zyzzyva"])
    assert whole.names.find(names).all() and whole.words.find(word).all()
    assert not hidden.names.find(names).any() and not hidden.words.find(word).any()
    assert hidden.popularity[1] == 0


def test_triggers_are_the_background_pages_about_a_collection(demo_indexes):
    triggers = find_triggers(held_out(demo_indexes).variant("loaded", "loaded"), shipped())
    assert any("Oz" in page for page in triggers["oz"])
    assert any("Holmes" in page for page in triggers["holmes"])
    assert not any("Paris" in pages for pages in triggers.values())


def test_triggers_need_a_background(tmp_path):
    with pytest.raises(InputError, match="background"):
        find_triggers(held_out(TextIndexes(snapshot_of(tmp_path, w={"A": "Plain."}))), shipped())


def test_too_few_examples_leave_the_shipped_model(demo_indexes):
    trainer = Trainer.of_all(held_out(demo_indexes))
    assert trainer.fitted("collection", trainer.collection_rows()) is shipped()["collection"]
    assert trainer.counts == {}


def test_training_fits_each_model_on_its_listed_features(demo_indexes, monkeypatch):
    monkeypatch.setattr(text_models, "_LEAST_ROWS", 1)
    monkeypatch.setattr(text_models, "CONDITIONS", [("full", "full", 1)])
    monkeypatch.setattr(text_models, "_COMMON", {"min_data_in_leaf": 3, "num_leaves": 8, "num_threads": 1})
    trainer = Trainer.of_all(held_out(demo_indexes))
    trained = trainer.train(triggers=True)
    assert set(trainer.counts) == set(TEXT) and trainer.indexes.triggers
    for name, features in TEXT.items():
        assert f"feature_names={' '.join(sorted(features))}\n" in trained[name].text
    rows = trainer.collection_rows()
    assert (np.bincount(np.unique(rows.weights, return_inverse=True)[1], rows.labels) == 1).all()
    scores = trained["collection"].scores(rows.features)
    assert scores[rows.labels].mean() > scores[~rows.labels].mean()


def test_models_that_score_worse_on_other_pages_are_not_taken(demo_indexes, monkeypatch):
    monkeypatch.setattr(text_models, "_LEAST_ROWS", 1)
    monkeypatch.setattr(text_models, "CONDITIONS", [("full", "full", 1)])
    monkeypatch.setattr(text_models, "_COMMON", {"min_gain_to_split": 1e9, "num_threads": 1})
    monkeypatch.setattr(refitting, "_CHECKED", 2)
    refitted = refitting.refit(demo_indexes, [])
    assert refitted.is_worse
    assert "entity, F1 on held-out pages" in refitted.summary
