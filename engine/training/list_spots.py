"""Fitting the model that tells whether a form of a list, found in a text, is a mention."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays.columns import Bools, Features
from ..models.boosting import fit_trees
from ..models.features import directions
from ..models.list_spot_features import LIST_SPOT
from ..models.text_models import Model
from ..text.documents import LabelledDocument
from ..text.lists.dictionary import Dictionary
from ..text.lists.features import spot_features
from ..text.lists.spots import find_spots, spans_of
from ..text.lists.stems import Stems
from ..text.spotting.abbreviations import defined_abbreviations, singular

_SETTINGS = {
    "objective": "binary",
    "num_iterations": 220,
    "learning_rate": 0.13,
    "num_leaves": 32,
    "feature_fraction": 0.5,
    "lambda_l2": 10,
    "min_data_in_leaf": 30,
}


class SpotRows(NamedTuple):
    """The spots of some texts against one list."""

    features: Features
    labels: Bools


def spot_rows(dictionary: Dictionary, documents: Sequence[LabelledDocument]) -> SpotRows:
    """All mentions of the documents must be labelled. A span without targets is right for any entity."""
    index, texts = dictionary.index, [labelled.document.text for labelled in documents]
    stems = Stems(texts, index.kb.language)
    spots = find_spots(stems, dictionary)
    meant: dict[tuple[int, int, int], int | None] = {}
    for number, labelled in enumerate(documents):
        spans = labelled.document.spans or ()
        entities = index.find([target or "" for target in labelled.targets]).tolist() or [None] * len(spans)
        meant |= {(number, *span): entity for span, entity in zip(spans, entities, strict=True)}
    found = spans_of(spots, stems, dictionary)
    spans = list(zip(found.passage.tolist(), found.start.tolist(), found.end.tolist(), strict=True))
    labels = [
        # The matcher chooses among namesakes, so there the question is only whether the span is a mention.
        span in meant and (rivals > 0 or meant[span] in (None, entity))
        for span, entity, rivals in zip(spans, dictionary.forms.entity[spots.form], spots.rivals, strict=True)
    ]
    # The short forms that a text defines are not put to the model.
    shorts = [set(map(singular, defined_abbreviations(text))) for text in texts]
    asked = np.array([singular(texts[at][start:end]) not in shorts[at] for at, start, end in spans], bool)
    features = {
        name: values[asked].astype(np.float32) for name, values in spot_features(spots, stems, dictionary).items()
    }
    return SpotRows(features, np.array(labels, bool)[asked])


def fit_spot_model(sets: Sequence[SpotRows]) -> Model:
    features = {name: np.concatenate([rows.features[name] for rows in sets]) for name in LIST_SPOT}
    return Model(fit_trees(features, np.concatenate([rows.labels for rows in sets]), _SETTINGS, directions(LIST_SPOT)))
