"""What one KB makes of some passages, as Python objects that `merging.py` weighs against those of the other KB."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays.columns import Bools, Features, Floats
from ...index.index import Entity
from ..collection.choice import Chosen
from ..documents import Alternative
from ..index.text_indexes import TextIndexes
from ..spotting.tokens import LOWER, UPPER
from ..spotting.truecasing import cased_tokens
from .candidates import PassageSpans
from .generation import generate_candidates
from .resolution import Resolution

COUNTERPART_CONFIDENCE = 0.4  # from here on, a background entity with the same title is taken for the same thing
_LEAST_CONFIDENCE = 0.3  # in the entity of a found spot, or twice the threshold if that is less
_LEAST_FOR_NAME = 0.15  # the same in the background, for a name that the text itself capitalises
_ACRONYM_SHARE = 0.5  # of the threshold, which is enough for an acronym
LEAST_ALTERNATIVE = 0.005  # a runner-up that is less likely is not reported
# Among spots that overlap, these are added to the spot model's probability to decide which one is linked.
_COLLECTION_BONUS, _WORD_BONUS, _MOST_BONUS_WORDS = 0.25, 0.3, 4


class Passage(NamedTuple):
    """A part of a document that is linked as a whole."""

    document: int  # its document's number in the batch
    collections: Chosen  # for the document
    start: int  # in the document
    text: str
    spans: Sequence[tuple[int, int]] | None = None  # the given spans, as offsets into `text`
    places: Sequence[int] | None = None  # of those spans among the document's


class KbReading(NamedTuple):
    """What one KB takes a name to mean."""

    entity: Entity
    confidence: float
    counterpart: Entity | None  # the same thing in the background, if a link between the KBs says so
    alternatives: tuple[Alternative, ...]
    from_background: bool


class SpotClaim(NamedTuple):
    """A KB's bid for a span that it found."""

    passage: int  # among those of its KbAnswers
    priority: float  # 0 for a spot that deserves no link, but may supply a counterpart or an alternative
    start: int
    end: int
    spot: int  # for `KbAnswers.reading`


class KbAnswers:
    """Resolves passages against one KB. Entities are read from the index only when they are asked for."""

    def __init__(self, passages: Sequence[Passage], indexes: TextIndexes, collection: str | None) -> None:
        """With no `collection`, the KB is the background."""
        self.is_background = collection is None
        self._passages, self._indexes = passages, indexes
        mention_index = indexes.background if collection is None else indexes.mention_index(collection)
        assert mention_index is not None
        self._entity = mention_index.entity
        self._counterparts = None if collection is None else indexes.counterparts(collection)

        given = [(number, *span) for number, passage in enumerate(passages) for span in passage.spans or ()]
        background = None if self.is_background else indexes.background
        tokens = cased_tokens([passage.text for passage in passages], mention_index, background)
        batch = generate_candidates(tokens, mention_index, PassageSpans(*np.array(given).T) if given else None)
        self._resolution = resolution = Resolution(batch, mention_index, background, indexes.models["entity"])

        # Single values are read much faster from lists than from arrays.
        self._offsets: list[int] = resolution.ranked.offsets.tolist()
        self._ranked_entities: list[int] = resolution.entities[resolution.ranked.values].tolist()
        self._ranked_confidences: list[float] = resolution.probabilities[resolution.ranked.values].round(3).tolist()

    def reading(self, spot: int) -> KbReading:
        """The best entity of a spot that has candidates, and those runners-up that have any chance."""
        best, end = self._offsets[spot], self._offsets[spot + 1]
        entity, entities, confidences = self._entity, self._ranked_entities, self._ranked_confidences
        alternatives = [
            Alternative(entity(entities[at]), confidences[at])
            for at in range(best + 1, end)
            if confidences[at] >= LEAST_ALTERNATIVE
        ]
        counterpart = None if self.is_background else self._counterpart(entities[best])
        return KbReading(
            entity(entities[best]), confidences[best], counterpart, tuple(alternatives), self.is_background
        )

    def _counterpart(self, number: int) -> Entity | None:
        same = -1 if self._counterparts is None else int(self._counterparts[number])
        background = self._indexes.background
        return None if same < 0 or background is None else background.entity(same)

    def given_readings(self) -> list[KbReading | None]:
        """A reading for each given span of each passage, or None where the KB has no candidate."""
        batch, confidences = self._resolution.batch, self._resolution.confidences.tolist()
        return [
            self.reading(spot) if spot >= 0 and confidences[spot] > 0 else None for spot in batch.given_spot.tolist()
        ]

    def claims(self, threshold: float) -> Iterator[SpotClaim]:
        """The spots that deserve a link, and beside a collection also the background's other likely spots.

        They ascend by passage.
        """
        rows, spots, features = self._resolution.proposals()
        if not len(spots):
            return iter(())
        confidence = features["probability"]
        is_name = (features["shape"] != LOWER) & ~features["restored"]
        least = np.where(is_name & self.is_background, _LEAST_FOR_NAME, _LEAST_CONFIDENCE)
        sure = confidence >= np.minimum(least, 2 * threshold)
        worth = np.zeros(len(spots))
        worth[sure] = self._indexes.models["spot"].probabilities({name: one[sure] for name, one in features.items()})
        keep = deserves_link(worth, features, threshold) & sure
        priority = worth + _WORD_BONUS * np.minimum(features["length"], _MOST_BONUS_WORDS)
        priority = (priority + (0 if self.is_background else _COLLECTION_BONUS)) * keep
        if self.is_background:
            has_collection = np.array([bool(passage.collections) for passage in self._passages])
            beside_collection = has_collection[self._resolution.batch.names.passage[spots.name]]
            keep |= beside_collection & (confidence >= COUNTERPART_CONFIDENCE)
        spots = spots.take(keep)
        spans = self._resolution.spans_of(spots)
        columns = (spans.passage, priority[keep], spans.start, spans.end, rows[keep])
        return map(SpotClaim, *(column.tolist() for column in columns))


def deserves_link(worth: Floats, features: Features, threshold: float) -> Bools:
    """Which spots pass the threshold, given the spot model's probabilities and its features."""
    lower = features["shape"] == LOWER
    # With no sign that the KB ever uses it in lower case, `time` is a word and not the page `Time`.
    plain_word = lower & (features["length"] == 1) & (features["shape_known"] + features["occurs"] == 0)
    # Link rates count `Who` and `WHO` together, so the model underrates an acronym that the KB states.
    acronym = (features["shape"] == UPPER) & (features["shape_known"] > 0) & (features["redirect"] | features["alias"])
    return ~plain_word & (worth >= np.where(acronym, threshold * _ACRONYM_SHARE, threshold))
