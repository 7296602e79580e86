"""Stage 2 for one KB: each name's entities with their probabilities, and each spot's claim to be a link."""

import numpy as np

from ..grouping import run_starts, sum_by, top
from .candidates import Candidates, Spans
from .disambiguation import Features, entity_features, spot_features
from .lexicon import Lexicon
from .models import Model
from .passages import Passages

RUNNERS_UP = 3
_QUOTES = tuple(map(ord, '"“”'))
_HOPELESS = 0.1  # a name whose best entity is less likely is not proposed


class Resolution:
    """`ranked[starts[name]:starts[name + 1]]` are a name's best candidates."""

    def __init__(
        self, passages: Passages, lexicon: Lexicon, general: Lexicon | None, model: Model, spans: Spans | None = None
    ) -> None:
        self.candidates = candidates = Candidates(passages, lexicon, spans)
        self.lexicon, self.general = lexicon, general
        names = candidates.of_name
        self.features = entity_features(candidates, general) if len(names) else {}
        odds = model.probabilities(self.features) if len(names) else np.zeros(0)
        totals = sum_by(names, odds, candidates.count)
        self.probabilities = odds / np.maximum(totals, 1)[names]
        self.ranked = top(names, self.probabilities, 1 + RUNNERS_UP)
        self.starts = names[self.ranked].searchsorted(np.arange(candidates.count + 1))
        leaders = self.ranked[run_starts(names[self.ranked])]
        self.leaders = np.full(candidates.count, -1)
        self.leaders[names[leaders]] = leaders
        self.confidences = np.append(self.probabilities, 0)[self.leaders]

    def proposals(self) -> tuple[np.ndarray, Features]:
        """The spots that could be links, and the features for the spot model if there are any."""
        candidates = self.candidates
        spots = np.flatnonzero(self.confidences[candidates.name_of] >= _HOPELESS)
        if not len(spots):
            return spots, {}
        choice = self.features | {"probability": self.probabilities}
        return spots, spot_features(candidates, self.general, spots, choice, self.leaders[candidates.name_of[spots]])

    def bounds(self, spots: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where spots start and end in their passages, with the punctuation that belongs to their names."""
        passages = self.candidates.passages
        firsts, lasts, names = self.candidates.spots.take(spots)
        starts, ends, ending = passages.starts[firsts], passages.ends[lasts], self.lexicon.name_endings[names]
        # A full stop belongs to `U.S.` and `Apple Inc.`, and not to the sentence that a careless anchor took it from.
        ending = ending * ((ending != ord(".")) | (passages.capitalised[lasts] & (ends - passages.starts[lasts] <= 3)))
        ends = ends + ((passages.codes[ends] == ending) & (ending > 0))
        ends += (passages.codes[ends] == ending) & (ending == ord("+"))
        quotes = np.r_[0, np.cumsum(np.isin(passages.codes, _QUOTES))]
        unpaired = (quotes[ends] - quotes[starts]) % 2 == 1
        opened = unpaired & np.isin(passages.codes[starts - 1], _QUOTES)
        ends += unpaired & ~opened & np.isin(passages.codes[ends], _QUOTES)
        offsets = passages.offsets[passages.owners[firsts]]
        return starts - opened - offsets, ends - offsets
