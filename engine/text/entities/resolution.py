"""Ranking the candidates of one KB: each spot's entities with their probabilities, and the spots worth proposing."""

from typing import NamedTuple

import numpy as np

from ...arrays.columns import Features, Floats, Positions
from ...arrays.grouping import run_starts, sum_by, top
from ...arrays.ragged import Ragged, offsets_by
from ...models.text_models import Model
from ..index.mention_index import MentionIndex
from .candidates import CandidateBatch, LinkableSpots, PassageSpans
from .senses import describe_senses
from .spot_features import CHOICE_FEATURES, spot_features

RUNNERS_UP = 3
_LEAST_PROPOSED = 0.1  # a spot whose best entity is less likely is not shown to the spot model
_QUOTES = tuple(map(ord, '"“”'))
_LONGEST_ABBREVIATION = 3  # in letters


class ProposedSpots(NamedTuple):
    rows: Positions  # in the batch's spots
    spots: LinkableSpots
    features: Features  # for the spot model, and empty if there are no spots


class Resolution:
    """The entity model's verdict on a batch of candidates. `background` is None unless the KB is a collection."""

    def __init__(
        self, batch: CandidateBatch, mention_index: MentionIndex, background: MentionIndex | None, model: Model
    ) -> None:
        self.batch, self._mention_index, self._background = batch, mention_index, background
        senses, self._features = describe_senses(batch, mention_index, background)
        spot, count = senses.spot, len(batch.spots)
        self.entities: Positions = batch.candidates.entity[senses.candidate]  # of each sense
        alone = model.probabilities(self._features) if len(spot) else np.zeros(0)
        # The model judges each sense alone. Those of one spot may sum to less than 1, which leaves room for NIL.
        self.probabilities: Floats = alone / np.maximum(sum_by(spot, alone, count), 1)[spot]

        ranked = top(spot, self.probabilities, 1 + RUNNERS_UP)
        self.ranked = Ragged(offsets_by(spot[ranked], count), ranked)  # each spot's best senses, best first
        leaders = ranked[run_starts(spot[ranked])]
        self.best: Positions = np.full(count, -1)  # each spot's best sense, or -1
        self.best[spot[leaders]] = leaders
        self.confidences: Floats = np.concatenate([self.probabilities, [0]])[self.best]  # its probability, or 0

    def proposals(self) -> ProposedSpots:
        """The spots whose entity is likely enough that they could be links."""
        batch, rows = self.batch, np.flatnonzero(self.confidences >= _LEAST_PROPOSED)
        spots = batch.spots.take(rows)
        if not len(spots):
            return ProposedSpots(rows, spots, {})
        of_senses, chosen = self._features | {"probability": self.probabilities}, self.best[rows]
        choice = {feature: of_senses[feature][chosen] for feature in CHOICE_FEATURES}
        return ProposedSpots(rows, spots, spot_features(batch, self._mention_index, self._background, spots, choice))

    def spans_of(self, spots: LinkableSpots) -> PassageSpans:
        """Where spots stand in their passages, with the punctuation that belongs to their names."""
        tokens = self.batch.tokens
        with_form = tokens.legal_form[spots.last + 1]  # `Texaco Inc` is one name, though the KB has only `Texaco`.
        starts, ends = tokens.starts[spots.first], tokens.ends[spots.last + with_form]
        ending = self._mention_index.name_endings[spots.name_row] * ~with_form
        # A full stop belongs to `U.S.` and `Apple Inc.`, but after a longer word a careless anchor has taken it in.
        abbreviated = tokens.capitalised[spots.last] & (ends - tokens.starts[spots.last] <= _LONGEST_ABBREVIATION)
        ending = ending * ((ending != ord(".")) | abbreviated)
        ends = ends + ((tokens.codes[ends] == ending) & (ending > 0))
        ends += (tokens.codes[ends] == ending) & (ending == ord("+"))  # `C++` has two.

        # A name with one quotation mark inside it takes in the other, which stands straight before or after it.
        quotes = np.flatnonzero(np.isin(tokens.codes, _QUOTES, kind="sort"))
        unpaired = (quotes.searchsorted(ends) - quotes.searchsorted(starts)) % 2 == 1
        opened = unpaired & np.isin(tokens.codes[starts - 1], _QUOTES)
        ends += unpaired & ~opened & np.isin(tokens.codes[ends], _QUOTES)
        passages = tokens.owners[spots.first]
        return PassageSpans(passages, starts - opened - tokens.offsets[passages], ends - tokens.offsets[passages])
