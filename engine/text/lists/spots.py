"""Finding the runs of words that are forms of a list, and the likeliest entity of each."""

from dataclasses import dataclass

import numpy as np

from ...arrays.columns import Bools, Columns, Flags, Ints, Keys, Positions
from ...arrays.grouping import counted, first_rows, look_up, max_by, pair, sum_by, top
from ...arrays.hashing import paired
from ...names.languages import ENGLISH
from ..entities.candidates import PassageSpans
from ..spotting.tokens import BREAK, COMMA, DIVIDERS, STOP
from .dictionary import Dictionary
from .forms import DOTTED, LONGEST_FORM, LONGEST_UNSPACED_FORM, FormKind
from .stems import Stems, total
from .unspaced import cut_words

SAME_STEM, SAME_SINGULAR, SAME_SPELLING = range(3)  # how closely a spot follows a form
_FORMS_OF_CLEAR_NAME = 2  # A name that fits more forms says little about any one entity.
REGIONAL = (FormKind.DEMONYM, FormKind.CLIPPED)  # The matcher lacks these forms, so size and kin choose the entity.
_LONGEST_SPREAD = 5  # in words
_RARE = 3.5  # A word below this Zipf frequency is no everyday word.


@dataclass
class _Runs(Columns):
    first: Positions
    last: Positions
    stem: Positions  # a row of `Dictionary.stems`
    dividers: Flags  # the punctuation between its words
    is_spread: Bools  # Its second word is no part of the form, as in `write clear reports`.


@dataclass
class ListSpots(Columns):
    """One row for each run of words that is a form. Runs may overlap."""

    first: Positions  # a word of the Stems
    last: Positions
    form: Positions  # the row of `Dictionary.forms` that fits best
    closeness: Ints
    in_order: Bools
    same_shape: Bools
    divided: Bools  # it spans punctuation that the form lacks
    is_spread: Bools
    named: Ints  # how often the passage has a whole name of the entity elsewhere, other than this one
    kin: Ints  # how many other names of the passage may mean its parent, a sibling or a child
    rivals: Ints  # the number of other entities that fit as well


def spans_of(spots: ListSpots, stems: Stems, dictionary: Dictionary) -> PassageSpans:
    """A full stop belongs to a spot if it belongs to the form, or to initials such as `U.S.`."""
    tokens, last = stems.tokens, spots.last
    initial = (tokens.ends - tokens.starts == 1)[last] & stems.before_dot[last - 1] & (last > spots.first)
    dotted = stems.before_dot[last] & (initial | (dictionary.forms.shapes[spots.form] & DOTTED > 0))
    passages = tokens.owners[spots.first]
    offsets = tokens.offsets[passages]
    return PassageSpans(passages, stems.starts[spots.first] - offsets, stems.ends[last] + dotted - offsets)


def find_spots(stems: Stems, dictionary: Dictionary) -> ListSpots:
    """Each run takes the form that fits best. Among those that fit alike, its entity is only a first guess."""
    tokens = stems.tokens
    runs = _Runs.concatenate(*(_find_runs(stems, dictionary, gap) for gap in range(1 + dictionary.is_vocabulary)))
    run, rows = dictionary.forms_of_stem.spread(runs.stem)
    # From here on, arrays have one value for each run and each form that has its stems.
    spot, form = runs.take(run), dictionary.forms.take(rows)
    keys = stems.runs(runs.first, runs.last, runs.is_spread).take(run)
    # English inflects only for the plural, so there another word with the same stem is further from the name.
    inflected = (keys.singular == form.singular) | (tokens.language != ENGLISH)
    closeness = np.where(keys.spelling == form.spelling, SAME_SPELLING, inflected)
    in_order, crossed = keys.order == form.order, spot.dividers & ~form.dividers
    same_shape = form.shapes >> tokens.shapes(spot.first, spot.last) & 1 > 0
    stated, partial = form.kind <= FormKind.CODE, form.kind >= FormKind.LEADING
    rare, passage = stems.frequencies[spot.first] < _RARE, tokens.owners[spot.first]

    possible = (crossed == 0) | ((crossed == COMMA) & stated)
    movable = (form.kind < FormKind.CODE) | (form.kind == FormKind.REWORDED)
    possible &= in_order | (movable & (total(stems.is_code, spot.first, spot.last) == 0))
    clipped, of_region = form.kind == FormKind.CLIPPED, np.isin(form.kind, REGIONAL)
    possible &= ~of_region | (tokens.capitalised[spot.first] & (closeness > SAME_STEM))
    possible &= ~clipped | (stems.before_dot[spot.last] & (closeness == SAME_SPELLING))
    possible &= ~cut_words(stems, runs.first, runs.last)[run] & (in_order | ~tokens.unspaced[spot.first])
    possible &= ~spot.is_spread | (stated & in_order)
    possible &= stated | rare | (closeness > SAME_STEM)
    # The `Ann` of `Ann Lee` is not `Ann Roth`.
    possible &= ~(partial & tokens.chained[spot.last + 1] & ~tokens.upper.take(spot.last + 1, mode="clip"))

    in_full = (
        possible & ~partial & ~spot.is_spread & ~of_region & (closeness > SAME_STEM) & (rare | (spot.last > spot.first))
    )
    in_full &= sum_by(run, in_full, len(runs))[run] <= _FORMS_OF_CLEAR_NAME
    in_full &= spot.last == max_by(spot.first[in_full], spot.last[in_full], len(tokens.keys))[spot.first]
    named = _named_otherwise(pair(passage, form.entity), keys.stem, in_full)
    voting = possible & stated & (closeness == SAME_SPELLING) & same_shape & ~tokens.initial[spot.first]
    kin = _kin(passage, keys.stem, form.entity, voting, dictionary)

    # A stated name goes first, but a part of a proper name that the passage has in full goes before even that.
    shortened = np.isin(form.kind, (FormKind.LEADING, FormKind.SURNAME)) & tokens.capitalised[spot.first]
    shortened &= not dictionary.is_vocabulary
    fit = 12.0 * possible + (4 + dictionary.is_vocabulary) * (stated | of_region) + 2 * (form.kind == FormKind.REWORDED)
    fit += 3 * (closeness > SAME_STEM) + (closeness == SAME_SPELLING) + in_order
    fit += (named > 0) * (0.5 + 5 * shortened) * ~of_region
    tie_break = 0.2 * (same_shape + np.nan_to_num(dictionary.priors[form.entity])) + 0.04 * np.log1p(kin)
    if dictionary.is_vocabulary:  # A part of several names most likely means the broadest, which has the most names.
        tie_break += 0.03 * np.log(dictionary.name_counts[form.entity] + 1)
    best = top(run, fit + tie_break + 0.05 * form.share - 0.005 * form.kind, 1)
    undecided = stated if dictionary.is_vocabulary else ~of_region
    tied = np.flatnonzero((fit == fit[best][run]) & (form.entity != form.entity[best][run]) & undecided[best][run])
    rivals = np.bincount(run[tied[first_rows(pair(run[tied], form.entity[tied])).first_row]], minlength=len(runs))
    every = ListSpots(
        spot.first,
        spot.last,
        rows,
        closeness,
        in_order,
        same_shape,
        crossed > 0,
        spot.is_spread,
        named,
        kin,
        rivals[run],
    )
    best = best[possible[best]]
    return every.take(best[np.sort(first_rows(pair(spot.first[best], spot.last[best])).first_row)])


def _named_otherwise(entities_in_passages: Keys, names: Keys, in_full: Bools) -> Ints:
    """For each candidate, how often its passage has its entity in full under another name."""
    by_entity = first_rows(entities_in_passages).group
    by_name = first_rows(paired(names, by_entity)).group
    return (sum_by(by_entity, in_full, 0)[by_entity] - sum_by(by_name, in_full, 0)[by_name]).astype(int)


def _kin(passages: Positions, names: Keys, entities: Positions, voting: Bools, dictionary: Dictionary) -> Ints:
    """For each candidate, the number of other names that have a voting candidate in its family."""
    families = pair(passages, dictionary.parents[entities])
    votes = np.concatenate([families[voting], pair(passages, entities)[voting]])
    once = first_rows(paired(np.tile(names[voting], 2), votes)).first_row
    tally = counted(votes[once])
    return np.maximum(look_up(*tally, families) + look_up(*tally, pair(passages, entities)) - 2 * voting, 0)


def _find_runs(stems: Stems, dictionary: Dictionary, gap: int) -> _Runs:
    """A run starts at every word that the list has, passes over `gap` words, and grows while the list has the next."""
    tokens = stems.tokens
    usable = np.append((stems.known_to(dictionary.pieces) | stems.joining), [False, False])
    clitic = tokens.clitic & ~tokens.capitalised
    firsts = np.flatnonzero(usable[:-2] & ~stems.joining & ~clitic)
    if gap:
        firsts = firsts[usable[firsts + 2] & ~tokens.functional[firsts]]
        unbroken = (tokens.gaps[firsts + 1] | tokens.gaps[firsts + 2]) & DIVIDERS == 0
        firsts = firsts[unbroken & ~stems.joining[firsts + 1]]
    dividers, has_content, found = np.zeros(len(firsts), np.uint8), np.zeros(len(firsts), bool), []
    for step in range(2 * gap, _LONGEST_SPREAD if gap else LONGEST_UNSPACED_FORM):
        lasts = firsts + step
        has_content |= ~tokens.functional[lasts] & (~tokens.numeric[lasts] | stems.is_code[lasts])
        rows = dictionary.stems.find(stems.stem_keys(firsts, lasts) - stems.stem_keys(firsts + 1, firsts + gap))
        runs = _Runs(firsts, lasts, rows, dividers, np.full(len(firsts), gap > 0))
        found.append(runs.take((rows > 0) & has_content & ~stems.joining[lasts]))
        growing = usable[lasts + 1] & (tokens.gaps[lasts + 1] & (BREAK | STOP) == 0)
        growing &= (step + 1 < LONGEST_FORM) | tokens.unspaced[lasts]
        dividers = (dividers | tokens.gaps[lasts + 1] & DIVIDERS)[growing]
        firsts, has_content = firsts[growing], has_content[growing]
        if not len(firsts):
            break
    return _Runs.concatenate(*found)
