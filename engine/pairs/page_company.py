"""What the company that a page and its namesake keep says about their being the same thing."""

import numpy as np

from ..arrays.columns import Features, Floats, Positions
from ..arrays.grouping import counted, distinct, look_up, max_by, pair, sum_by, unique, unpair
from ..arrays.ragged import find
from ..index.index import Index
from ..text.index.mention_index import MentionIndex
from .pairs import Pairs
from .statements import first_values

_NEIGHBOURS = 300  # Only so many of the links from and to an entity are read.
_WITNESSES = 12  # Of the pages that link to an entity, so many are read for their other links.
_PAGES_BEFOREHAND, _LINKS_BEFOREHAND = 300, 10  # These keep the rates of small wikis and obscure entities modest.
_TYPE_BEFOREHAND = 2  # Each type counts as having so many more pages.


class Mentions:
    """The background's entities that the pages of a wiki mention."""

    def __init__(self, source: Index, mentioned: Pairs) -> None:
        self.keys = unique(pair(mentioned.source, mentioned.target))
        self._entities, pages = counted(mentioned.target)
        self._rates = pages / (source.kb.pages + _PAGES_BEFOREHAND)

    def rates(self, entities: Positions) -> Floats:
        """About the share of the pages that mention each."""
        return look_up(self._entities, self._rates, entities)


def company(background: MentionIndex, pairs: Pairs, mentions: Mentions) -> Features:
    """Whether the background's pages around the target are things that the page, or its wiki, speaks of."""
    target, count, total = background.index, len(pairs), max(background.linking_pages, 1)

    def lift(some: Positions) -> Floats:
        """The log of how much more often the wiki mentions each entity than the background links to it."""
        return np.log1p(mentions.rates(some) * total / (background.popularity[some] + 1 + _LINKS_BEFOREHAND))

    parts = []
    for links in (target.links, target.inverse_links):
        rows, at = first_values(links, pairs.target, _NEIGHBOURS)
        parts.append(pair(rows, links.values[at]))
    rows, neighbours = unpair(unique(np.concatenate(parts)))
    rows, neighbours = (column[neighbours != pairs.target[rows]] for column in (rows, neighbours))
    telling = np.log1p(total / (background.popularity[neighbours] + 1)) / np.log(2 + total)
    on_page = find(mentions.keys, pair(pairs.source[rows], neighbours)) >= 0
    degree = np.bincount(rows, minlength=count)

    # A page that links to the target may also link to something that is typical of the wiki.
    cited, at = first_values(target.inverse_links, pairs.target, _WITNESSES)
    witness, at = first_values(target.links, target.inverse_links.values[at].astype(np.intp), _NEIGHBOURS)
    others = target.links.values[at]
    typical = max_by(witness, lift(others) * (others != pairs.target[cited[witness]]), len(cited))
    return {
        "page_company": np.log1p(sum_by(rows, on_page * telling, count)),
        "wiki_company": sum_by(rows, lift(neighbours), count) / np.sqrt(degree + 1),
        "cited_company": _means(cited, typical, count),
        "neighbours": np.log1p(degree),
    }


def type_support(source: Index, pages: Positions, beliefs: Floats) -> Features:
    """How the other pages of each page's types fare: most of a wiki's actors are found, and hardly any of its cards."""
    pages, page = distinct(pages)
    beliefs = max_by(page, beliefs, len(pages))
    rows, at = first_values(source.types, pages)
    types, kind = distinct(source.types.values[at])
    tried = np.bincount(kind, minlength=len(types))[kind] - 1
    found = sum_by(kind, beliefs[rows], len(types))[kind] - beliefs[rows]
    return {"type_right": _means(rows, (found - tried / 2) / (tried + _TYPE_BEFOREHAND), len(pages))[page]}


def _means(groups: Positions, values: Floats, count: int) -> Floats:
    """An empty group has 0."""
    return sum_by(groups, values, count) / np.maximum(np.bincount(groups, minlength=count), 1)
