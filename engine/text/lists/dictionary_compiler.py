"""Compiling the arrays of a Dictionary, a batch or a shard at a time."""

from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import numpy as np

from ....common.paged import zeros
from ....cypher.model import NameKind
from ...arrays.columns import AnyArray, Floats, Keys, Positions
from ...arrays.grouping import distinct, first_rows, look_up, row_batches, top, union_by
from ...arrays.hashing import KeyTable, paired
from ...arrays.ragged import offsets_by
from ...arrays.sharded_grouping import census
from ...arrays.shards import Shards, computed, counts_of, gathered, merged, ranges
from ...arrays.storage import Arrays
from ...index.index import Index
from ...lists.kinds import is_vocabulary
from ...lists.structure import sizes
from ..spotting.tokens import CAPITALISED, DIVIDERS, LOWER
from .forms import FormKind, Forms, NameBatch
from .rewordings import rewordings
from .stems import Stems

_NAMES_A_BATCH = 20_000
_FORMS_A_STEM = 24
_DESCRIBING_CHARACTERS = 160
COMMONEST_KEYWORD = 5.5  # on the Zipf scale


def compile_dictionary(index: Index, language: str | None = None) -> Arrays:
    folder, language, of_concepts = index.folder, language or index.kb.language, is_vocabulary(index)
    parents = computed(folder, len(index), lambda entities: _parents(index, entities))
    priors = _priors(index, parents)
    forms = gathered(folder, _all_forms(index, of_concepts, language))
    pieces = merged(folder, forms.pop("pieces"))
    arrays = gathered(folder, _by_stem(folder, _distinct(folder, forms, priors), priors))
    if of_concepts:  # Many vocabularies give each term a capital, which a text does not.
        shapes = arrays["forms.shapes"]
        arrays["forms.shapes"] = shapes | (shapes >> CAPITALISED & 1) << LOWER
    for name, keys in {"stems": arrays.pop("stems"), "pieces": pieces}.items():
        arrays |= gathered(folder, KeyTable.parts(name, keys))
    name_counts = counts_of(folder, index.names.entities, len(index), np.int32)
    return arrays | {"priors": priors, "parents": parents, "name_counts": name_counts, **_words(index, language)}


def _all_forms(index: Index, of_concepts: bool, language: str) -> Iterator[Arrays]:
    """The columns of Forms, and the `pieces` of their words."""
    for batch in _name_batches(index, language):
        respelt = batch.respellings()
        yield from map(vars, [batch.whole(), *batch.parts(of_concepts), respelt.whole(), batch.inversions().whole()])
        yield from ({"pieces": names.stems.distinct_pieces()} for names in (batch, respelt))
    for batch in _reworded_batches(index, of_concepts, language):
        yield vars(batch.whole()) | {"pieces": batch.stems.distinct_pieces()}


def _name_batches(index: Index, language: str) -> Iterator[NameBatch]:
    names = index.names
    for rows in row_batches(len(names.keys), _NAMES_A_BATCH):
        kinds = np.where(names.kinds[rows] & NameKind.TITLE, FormKind.TITLE, FormKind.ALIAS)
        yield NameBatch(names.texts.take(rows), names.entities[rows], kinds, language)
    for rows in row_batches(len(index), _NAMES_A_BATCH):
        ids = index.ids.take(rows)
        codes = [at for at, id in enumerate(ids) if _is_code(id)]
        yield NameBatch([ids[at] for at in codes], rows[codes], np.full(len(codes), FormKind.CODE), language)


def _reworded_batches(index: Index, of_concepts: bool, language: str) -> Iterator[NameBatch]:
    for kind, names in rewordings(index, of_concepts).items():
        for batch in batched(dict.fromkeys(names), _NAMES_A_BATCH, strict=False):
            texts, entities = zip(*batch, strict=True)
            yield NameBatch(texts, np.array(entities), np.full(len(texts), kind), language)


def _is_code(id: str) -> bool:
    """Whether an id, such as `BK-0042`, is unlike the numbers and the short labels that any text has."""
    return 5 <= len(id) <= 24 and any(map(str.isalpha, id)) and any(map(str.isdigit, id))


def _distinct(folder: Path, forms: Arrays, priors: Floats) -> Arrays:
    """Keep the surest of an entity's forms that are spelt alike, with the shapes and the punctuation of all.

    Each shard already drops all but its likeliest, so that no stem has too many forms for a shard of `_by_stem`.
    """

    def identities(rows: Positions) -> Keys:
        return paired(forms["spelling"][rows] + forms["order"][rows], forms["entity"][rows])

    def surest(identity: Keys, **columns: AnyArray) -> Arrays:
        order = columns["kind"].argsort(kind="stable")
        forms, (firsts, same) = Forms(**columns).take(order), first_rows(identity[order])
        kept = forms.take(firsts)
        kept.shapes, kept.dividers = (union_by(same, flags, len(firsts)) for flags in (forms.shapes, forms.dividers))
        return vars(_likeliest(kept, priors))

    shards = Shards(folder, {**forms, "identity": computed(folder, len(forms["stem"]), identities)}, on="identity")
    return gathered(folder, (surest(**shard) for (shard,) in shards))


def _likeliest(forms: Forms, priors: Floats) -> Forms:
    """The best few forms of each stem, by ascending stem."""
    doubt = np.maximum(forms.kind, FormKind.TRIMMED)
    doubt[forms.kind == FormKind.DEMONYM] = FormKind.TRIMMED
    return forms.take(top(distinct(forms.stem).group, np.nan_to_num(priors[forms.entity]) / 2 - doubt, _FORMS_A_STEM))


def _by_stem(folder: Path, forms: Arrays, priors: Floats) -> Iterator[Arrays]:
    """The distinct stems, and a list of forms for each row of their KeyTable."""
    yield {"stems.offsets": np.zeros(2, int)}
    for (shard,) in Shards(folder, forms, on="stem"):
        kept = _likeliest(Forms(**shard), priors)
        stems, stem = distinct(kept.stem)
        yield {"stems": stems, "stems.offsets": offsets_by(stem, len(stems))}
        yield {f"forms.{name}": values for name, values in vars(kept).items()}


def _parents(index: Index, entities: Positions) -> Positions:
    parents, (owners, at) = entities.astype(np.int32), index.facts.spread(entities)
    targets = index.facts.values[at]
    narrowest = top(owners, -index.popularity[targets].astype(float), 1)
    parents[owners[narrowest]] = targets[narrowest]
    return parents


def _priors(index: Index, parents: Positions) -> Floats:
    """A region is at least as large as any of its places."""
    own, priors = sizes(index), zeros(index.folder, len(index), np.float32)
    priors[:] = own
    np.fmax.at(priors, parents, own)
    return priors


def _words(index: Index, language: str) -> Arrays:
    """How titles are written, how many have each word, and the words that describe each entity beyond its title."""
    folder, types = index.folder, index.type_terms.titles.all()
    arrays = gathered(
        folder, (_words_of(index, rows, types, language) for rows in row_batches(len(index), _NAMES_A_BATCH))
    )
    words, heads = (census(folder, arrays.pop(name)) for name in ("title_words", "heads"))

    def counts() -> Iterator[Arrays]:
        yield dict.fromkeys(["words.counts", "words.heads"], np.zeros(1, np.int32))  # of an unknown word
        for rows in ranges(len(words.keys)):
            yield {
                "words.counts": words.counts[rows],
                "words.heads": look_up(heads.keys, heads.counts, words.keys[rows]),
            }

    return arrays | gathered(folder, KeyTable.parts("words", words.keys)) | gathered(folder, counts())


def _words_of(index: Index, entities: Positions, types: list[str], language: str) -> Arrays:
    titles = Stems(index.titles.take(entities), language)
    texts = [
        " ".join([description[:_DESCRIBING_CHARACTERS], *(types[kind] for kind in index.types[row][:2].tolist())])
        for row, description in zip(entities.tolist(), index.descriptions.take(entities), strict=True)
    ]
    described = Stems(texts, language)
    in_title, in_text = (paired(stems.keys, stems.tokens.owners) for stems in (titles, described))
    firsts = np.sort(first_rows(in_text).first_row)
    telling = (described.frequencies < COMMONEST_KEYWORD) & ~described.tokens.functional
    firsts = firsts[telling[firsts] & ~np.isin(in_text[firsts], in_title)]
    return {
        "lower_titles": np.array([title[:1].islower() for title in titles.tokens.texts], bool),
        "title_words": titles.keys,
        "heads": titles.keys[titles.tokens.gaps[1:] & DIVIDERS > 0],
        "keywords": described.keys[firsts],
        "keywords.offsets": offsets_by(described.tokens.owners[firsts], len(entities)),
    }
