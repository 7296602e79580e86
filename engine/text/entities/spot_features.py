"""The features by which the spot model decides whether a spot deserves a link, once its entity has been chosen."""

import numpy as np

from ...arrays.columns import Features, Floats, Positions
from ...arrays.grouping import max_by, ratio, sum_by
from ...arrays.ragged import spread
from ..index.mention_index import MentionIndex
from ..spotting.casing import ANY, IN_LOWER_CASE, INITIAL, WITH_CAPITAL
from ..spotting.tokens import BREAK, DIVIDERS, OPENING_QUOTES, SPACE, UPPER, TokenBatch
from .candidates import CandidateBatch, LinkableSpots
from .features import KIND_FEATURES

# These are taken over from the chosen candidate. `probability` is the entity model's verdict on it.
CHOICE_FEATURES = (
    "probability",
    *KIND_FEATURES,
    *("has_page", "popularity", "entity_lower", "name_of_entity", "shape_known", "long_form", "other_names"),
    *("keywords", "keywords_near", "title_in_name", "topic", "links_out_share", "links_in_rare", "links_near"),
    *("cocited", "cocited_most", "name_links", "length", "shape", "in_longer_run", "kb_pages", "general_agrees"),
    *("kind_fit", "fit_before", "fit_after"),
)
_BACKGROUND_FEATURES = (
    "capital_first",
    "capital_last",
    "capital_before",
    "capital_after",
    "word_frequency",
    "link_rate",
)


def spot_features(
    batch: CandidateBatch,
    mention_index: MentionIndex,
    background: MentionIndex | None,
    spots: LinkableSpots,
    choice: Features,
) -> Features:
    """A row for each of `spots`, which are some of the batch's. `choice` holds their CHOICE_FEATURES."""
    tokens, is_collection = batch.tokens, mention_index.index.kb.role == "collection"
    linked, occurs = (pages.take(spots.name_row, axis=0) for pages in (mention_index.linked, mention_index.occurs))
    # The pages with `who` say nothing about `WHO`.
    pages = occurs.sum(axis=1) - occurs[:, IN_LOWER_CASE] * (choice["shape"] == UPPER)
    words = (spots.first, spots.last, _word_before(spots), _word_after(tokens, spots))
    features = {
        **choice,
        "casing": spots.casing,
        "restored": tokens.restored[spots.last],
        "name_capital": ratio(occurs[:, WITH_CAPITAL], pages - occurs[:, INITIAL]),
        "link_rate": spots.link_rate,
        "occurs": mention_index.occurs[spots.name_row, spots.casing],
        "entity_rate": np.expm1(choice["popularity"]) / (1 + pages),
        "any_link_rate": ratio(linked.sum(axis=1), occurs.sum(axis=1)),
        "characters": tokens.ends[spots.last] - tokens.starts[spots.first],
        "frequency": batch.names.frequency[spots.name],
        **_writing_features(tokens, spots),
        "is_collection": np.full(len(spots), is_collection),
        **_rival_features(spots, spots.link_rate * choice["probability"]),
        **_word_features(tokens, mention_index, spots, *(batch.word_row[at] for at in words)),
    }
    # A KB that is no collection is its own measure of how words are used in general.
    background = background if is_collection else mention_index
    if background is None or not background.pages:
        in_background = {feature: np.full(len(spots), np.nan) for feature in _BACKGROUND_FEATURES}
    else:
        word_rows = (background.words.find(tokens.keys[at]) for at in words)
        name_rows = background.names.find(batch.names.key)[spots.name]
        in_background = _word_features(tokens, background, spots, *word_rows)
        in_background["link_rate"] = background.link_rates(name_rows, spots.casing)
    return features | {f"general_{feature}": values for feature, values in in_background.items()}


def _word_before(spots: LinkableSpots) -> Positions:
    return np.maximum(spots.first - 1, 0)


def _word_after(tokens: TokenBatch, spots: LinkableSpots) -> Positions:
    return np.minimum(spots.last + 1, len(tokens.keys) - 1)


def _writing_features(tokens: TokenBatch, spots: LinkableSpots) -> Features:
    """How the spot and its neighbours are written in the passage."""
    first, last, forms = spots.first, spots.last, tokens.forms
    lower = sum_by(forms.word_form, ~tokens.capitalised, len(forms.first_word))
    capital = sum_by(forms.word_form, tokens.capitalised & ~tokens.initial, len(forms.first_word))
    before, after = _word_before(spots), _word_after(tokens, spots)
    gap_before, gap_after = tokens.gaps[first], tokens.gaps[last + 1]
    return {
        "capital_here": ratio(capital, capital + lower)[forms.word_form[last]],
        # In this and in `run_before`, a capital counts 1 where any word would have one, and 2 elsewhere.
        "first_capital": tokens.capitalised[first] * (2 - tokens.initial[first]),
        "first_functional": tokens.functional[first],
        "last_functional": tokens.functional[last],
        "numeric": tokens.numeric[first].astype(int) + tokens.numeric[last],
        "run_before": tokens.chained[first] * (2 - tokens.initial[before]),
        "run_after": tokens.chained[last + 1],
        # A neighbour is 0 behind punctuation, 1 if it is a function word, 2 for another word, and 3 for a number.
        "word_before": (gap_before & DIVIDERS == 0) * (1 + ~tokens.functional[before] + tokens.numeric[before]),
        "word_after": (gap_after & DIVIDERS == 0) * (1 + ~tokens.functional[after] + tokens.numeric[after]),
        "glued": (gap_before & (SPACE | DIVIDERS) == 0) | (gap_after == 0),
        "line": (gap_before & BREAK > 0).astype(int) + (gap_after & BREAK > 0),
        "quoted": np.isin(tokens.codes[tokens.starts[first] - 1], OPENING_QUOTES),
    }


def _word_features(
    tokens: TokenBatch,
    mention_index: MentionIndex,
    spots: LinkableSpots,
    first: Positions,
    last: Positions,
    before: Positions,
    after: Positions,
) -> Features:
    """How a KB writes each spot's first and last word and the words beside it, given as rows of that KB's words."""
    rarest = np.minimum(mention_index.word_pages[first, ANY], mention_index.word_pages[last, ANY])
    return {
        "capital_first": mention_index.capital_rates(first),
        "capital_last": mention_index.capital_rates(last),
        "capital_before": np.where(tokens.chained[spots.first], mention_index.capital_rates(before), np.nan),
        "capital_after": np.where(tokens.chained[spots.last + 1], mention_index.capital_rates(after), np.nan),
        "word_frequency": rarest / (mention_index.pages or np.nan),
    }


def _rival_features(spots: LinkableSpots, strengths: Floats) -> Features:
    """The strength of the best spot that holds each one, that lies inside it, and that straddles one of its ends."""
    count = len(spots)
    # Spots ascend by their first word, so each overlaps those after it that start before it has ended.
    left, right = spread(np.arange(1, count + 1), spots.first.searchsorted(spots.last, "right"))
    right_holds = spots.first[left] == spots.first[right]
    nested = right_holds | (spots.last[left] >= spots.last[right])
    outer, inner = np.where(right_holds, right, left)[nested], np.where(right_holds, left, right)[nested]
    one, other = left[~nested], right[~nested]
    return {
        "outer_spot": max_by(inner, strengths[outer], count),
        "inner_spot": max_by(outer, strengths[inner], count),
        "crossing_spot": max_by(np.r_[one, other], strengths[np.r_[other, one]], count),
    }
