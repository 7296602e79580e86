"""Names as sparse TF-IDF vectors of three kinds of term, each kind hashed into a range of columns of its own.

Trigrams survive typos and hyphens. Stems weigh whole words. The prefixes of two neighbouring words survive clipping and
inversion, and are rare even where each word is common, as in a long list of people.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..arrays.columns import Floats, Ints, Keys, Positions
from ..arrays.grouping import SCATTER, pair, places_in_runs, sum_by, unique, unpair
from ..arrays.ragged import Ragged, offsets_by
from .words import WordTable, code_points, mixed

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

KINDS = ("trigram", "stem", "prefix_pair")
_LEAST_INITIALS = 3
_RARITY_POWER = 1.5  # The names of one list share their kind, such as `Museum`, more than documents share words.


def column_bits(names: int) -> int:
    """A kind of term gets 2 ** bits columns, which are enough to make collisions rare."""
    return int(np.clip(names.bit_length() + 3, 16, 24))


def terms_of(texts: Ragged, table: WordTable, squashed: Sequence[str], bits: int) -> Ragged:
    """The columns of each text, ascending. `texts` has their words, as positions in `table`."""
    owner, words = texts.owners(), texts.values
    characters = code_points([f" {text} " for text in squashed])
    codes, of_character = characters.values.astype(np.uint64), characters.owners()
    whole = of_character[2:] == of_character[:-2]
    trigrams = (codes[:-2] << np.uint64(42) | codes[1:-1] << np.uint64(21) | codes[2:])[whole]

    # A name's initials count as the word that they spell.
    initials = np.zeros(len(texts), np.uint64)
    np.add.at(initials, owner, table.initial[words].astype(np.uint64) * SCATTER ** places_in_runs(owner).astype("u8"))
    lengths = np.diff(texts.offsets)
    long, lone = np.flatnonzero(lengths >= _LEAST_INITIALS), lengths[owner] == 1
    neighbours = owner[1:] == owner[:-1]
    prefixes = table.prefix[words].astype(np.uint64)

    def columns(kind: str, owners: Positions, keys: Keys) -> Keys:
        return pair(owners, (mixed(keys) >> np.uint64(64 - bits)).astype(np.int64) | KINDS.index(kind) << bits)

    parts = [
        columns("trigram", of_character[2:][whole], trigrams),
        columns("stem", owner, table.stem[words]),
        columns("prefix_pair", owner[1:][neighbours], (prefixes[1:] + prefixes[:-1])[neighbours]),
        columns("prefix_pair", long, initials[long]),
        columns("prefix_pair", owner[lone], table.letters[words[lone]]),
    ]
    rows, terms = unpair(unique(np.concatenate(parts)))
    return Ragged(offsets_by(rows, len(texts)), terms.astype(np.int32))


def rarity(counts: Ints, total: int) -> Floats:
    """Inverse document frequency, scaled so that what occurs once or never has 1 in a list of any size."""
    return (np.log((total + 2) / np.maximum(counts, 1)) / np.log(total + 2)).astype(np.float32)


def weights_of(terms: Ragged, name_counts: Ints, names: int, bits: int) -> Floats:
    """Parallel to `terms.values`. The terms of each kind make a vector of length 1."""
    weights = rarity(name_counts[terms.values], names) ** _RARITY_POWER
    part = terms.owners() * len(KINDS) + (terms.values >> bits)
    return (weights / np.sqrt(sum_by(part, weights**2, 0))[part]).astype(np.float32)


def matrix_of(terms: Ragged, weights: Floats, width: int) -> "csr_matrix":
    from scipy.sparse import csr_matrix

    matrix = csr_matrix((weights, terms.values, terms.offsets), shape=(len(terms), width))
    matrix.has_canonical_format = True
    return matrix
