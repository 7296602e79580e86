"""The names of a list that are near each text: the same but for spacing, near in spelling, or near in meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays.columns import Columns, Floats, Positions
from ..arrays.grouping import Joined, distinct, max_by, pair, top, unique, unpair
from ..arrays.ragged import Ragged, offsets_by, spread
from ..names.keys import exact_keys
from .index import ListIndex
from .vectors import KINDS, matrix_of, terms_of, weights_of
from .words import WordedTexts

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

# A search follows a text's rarest terms until it has met so many names, so its cost does not grow with the list.
_POSTINGS, _POSTINGS_IF_LISTED = 2500, 200
_SEARCHED, _MOST_SEARCHED = 12, 40  # names; a list with several names for each entity needs more
_NAMES_OF_ENTITY, _KEPT, _SAME_BUT_FOR_SPACING = 2, 10, 20
_KEPT_BY_WORDS = 3
_SHARE_OF_BEST = 0.45
_KIND_WEIGHTS = np.array([0.55, 0.3, 0.15], np.float32)


@dataclass
class NearNames(Columns):
    """One row for each text and name, by text."""

    text: Positions
    name: Positions
    cosines: Floats  # shape (rows, kinds of term)

    @property
    def cosine(self) -> Floats:
        return self.cosines @ _KIND_WEIGHTS


def near_names(names: ListIndex, phrases: WordedTexts, squashed: Sequence[str], by_meaning: Joined | None) -> NearNames:
    """The names in `by_meaning` are kept however they are spelt."""
    terms = terms_of(phrases.words, phrases.table, squashed, names.bits)
    weights = weights_of(terms, names.arrays["name_counts"], len(names), names.bits)
    keys, listed = exact_keys(squashed), names.arrays["by_squashed.keys"]
    starts = listed.searchsorted(keys)
    text, at = spread(starts, np.minimum(listed.searchsorted(keys, "right"), starts + _SAME_BUT_FOR_SPACING))
    certain = pair(text, names.arrays["by_squashed.names"][at])
    budgets = np.where(np.bincount(text, minlength=len(phrases)), _POSTINGS_IF_LISTED, _POSTINGS)
    if by_meaning is not None:
        certain = np.concatenate([certain, pair(*by_meaning)])

    pairs = unique(np.concatenate([certain, _search(names, terms, weights, budgets)]))
    text, name = unpair(pairs)
    near = NearNames(text, name, _cosines(matrix_of(terms, weights, len(KINDS) << names.bits)[text], names, name))
    cosine = near.cosine
    least = _SHARE_OF_BEST * max_by(text, cosine, len(phrases))[text]
    rows = np.flatnonzero(cosine >= least)
    if len(names) > len(names.index):
        likeliest = names.senses.values[names.senses.offsets[name[rows]]]
        rows = rows[top(np.unique(pair(text[rows], likeliest), return_inverse=True)[1], cosine[rows], _NAMES_OF_ENTITY)]
    rows = rows[top(text[rows], cosine[rows], _KEPT)]
    stems = near.cosines[:, KINDS.index("stem")]
    by_words = top(text, stems, _KEPT_BY_WORDS)
    by_words = by_words[stems[by_words] > least[by_words]]
    return near.take(unique(np.concatenate([rows, by_words, pairs.searchsorted(certain)])))


def _search(names: ListIndex, terms: Ragged, weights: Floats, budgets: Positions) -> Positions:
    from sparse_dot_topn import sp_matmul_topn

    owner, counts = terms.owners(), names.arrays["name_counts"][terms.values]
    order = pair(owner, counts).argsort(kind="stable")
    spent = np.cumsum(counts[order], dtype=np.int64) - counts[order]
    followed = np.zeros(len(owner), bool)
    followed[order] = spent - spent[terms.offsets[owner]] < budgets[owner]
    followed &= counts > 0
    scaled = weights[followed] * _KIND_WEIGHTS[terms.values[followed] >> names.bits]
    used, term = distinct(terms.values[followed])  # The product copies its operands, so it gets no other postings.
    rare = matrix_of(Ragged(offsets_by(owner[followed], len(terms)), term), scaled, len(used))
    limit = min(round(_SEARCHED * len(names) / len(names.index)) + 4, _MOST_SEARCHED)
    found = sp_matmul_topn(rare, names.postings[used], max(limit, _SEARCHED))
    return pair(Ragged(found.indptr, found.indices).owners(), found.indices[: found.indptr[-1]])


def _cosines(texts: "csr_matrix", names: ListIndex, name: Positions) -> Floats:
    from scipy.sparse import csr_matrix

    products = csr_matrix(texts.multiply(names.vectors[name]))
    kinds = products.indices >> names.bits
    return csr_matrix((products.data, kinds, products.indptr), shape=(len(name), len(KINDS))).toarray()
