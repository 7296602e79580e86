"""All that the spotter knows about one list, as memory-mapped arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import partial
from itertools import batched

import numpy as np

from ....cypher.model import NameKind
from ...arrays.columns import Bools, Floats, Keys, Positions
from ...arrays.grouping import counted, first_rows, look_up, ratio, row_batches, top, union_by, unique
from ...arrays.hashing import KeyTable, paired, with_unknown
from ...arrays.ragged import Ragged, offsets_by
from ...arrays.storage import Arrays
from ...index.derived import LIST_FORMS
from ...index.index import Index
from ...lists.kinds import is_vocabulary
from ...lists.structure import sizes
from ..spotting.tokens import CAPITALISED, DIVIDERS, LOWER
from .forms import FormKind, Forms, NameBatch
from .rewordings import is_gazetteer, rewordings
from .stems import Stems

_NAMES_A_BATCH = 20_000
_NAMES_WITH_SYNONYMS = 1.2  # for each entity
_FORMS_A_STEM = 24
_DESCRIBING_CHARACTERS = 160
COMMONEST_KEYWORD = 5.5  # on the Zipf scale


class Dictionary:
    """Row 0 of a table is for unknown keys."""

    def __init__(self, index: Index, arrays: Arrays) -> None:
        self.index = index
        self.pieces = KeyTable(arrays, "pieces")  # the stems that any form has
        self.stems = KeyTable(arrays, "stems")  # the stem keys of whole forms
        self.forms = Forms(*(arrays[f"forms.{field.name}"] for field in fields(Forms)))
        self.forms_of_stem = Ragged(arrays["stems.offsets"], self.forms.entity)  # the surest first
        self.words = KeyTable(arrays, "words")  # the stems of the words of titles
        self._word_counts = arrays["words.counts"]
        self._head_counts = arrays["words.heads"]
        self.keywords = Ragged.of(arrays, "keywords")  # the stems of each entity's description and types
        self.priors = arrays["priors"]
        self.parents = arrays["parents"]  # for each entity the narrowest one that its facts point at, or itself
        self.name_counts = arrays["name_counts"]  # for each entity
        self.lower_titles = arrays["lower_titles"]  # which entities are written in lower case, as concepts are
        self.has_synonyms = len(index.names.keys) >= _NAMES_WITH_SYNONYMS * len(index)
        self.is_vocabulary, self.is_gazetteer = is_vocabulary(index), is_gazetteer(index)

    @classmethod
    def of(cls, index: Index) -> "Dictionary":
        return cls(index, index.part(LIST_FORMS, compile_dictionary))

    def in_language(self, language: str) -> "Dictionary":
        """The same list, with its names read as words of this language."""
        if language == self.index.kb.language:
            return self
        return Dictionary(
            self.index, self.index.part(LIST_FORMS, partial(compile_dictionary, language=language), language)
        )

    def has(self, names: Sequence[str]) -> Bools:
        """Which names, each of at least one word, are a form of some entity."""
        stems = Stems(names, self.index.kb.language)
        return self.stems.find(stems.stem_keys(stems.tokens.bounds[:-1], stems.tokens.bounds[1:] - 1)) > 0

    def word_shares(self, words: Keys) -> Floats:
        """The share of the titles that have each word."""
        return self._word_counts[self.words.find(words)] / max(len(self.index), 1)

    def head_shares(self, words: Keys) -> Floats:
        """Of the titles that have each word, the share that end in it. NaN for a word that no title has."""
        rows = self.words.find(words)
        return ratio(self._head_counts[rows], self._word_counts[rows])


def compile_dictionary(index: Index, language: str | None = None) -> Arrays:
    language = language or index.kb.language
    parts, pieces, of_concepts = [], [], is_vocabulary(index)
    for batch in _name_batches(index, language):
        respelt = batch.respellings()
        parts += [batch.whole(), *batch.parts(of_concepts), respelt.whole(), batch.inversions().whole()]
        pieces += [batch.stems.distinct_pieces(), respelt.stems.distinct_pieces()]
    for batch in _reworded_batches(index, of_concepts, language):
        parts.append(batch.whole())
        pieces.append(batch.stems.distinct_pieces())
    priors, parents = sizes(index), _parents(index)
    np.fmax.at(priors, parents, priors.copy())  # A region is at least as large as any of its places.
    forms = _distinct(Forms.concatenate(*parts))
    if of_concepts:  # Many vocabularies give each term a capital, which a text does not.
        forms.shapes |= (forms.shapes >> CAPITALISED & 1) << LOWER
    stems = unique(forms.stem)
    arrays = KeyTable.pack("stems", stems) | KeyTable.pack("pieces", unique(np.concatenate(pieces)))
    rows = KeyTable(arrays, "stems").find(forms.stem)
    doubt = np.maximum(forms.kind, FormKind.TRIMMED)
    doubt[forms.kind == FormKind.DEMONYM] = FormKind.TRIMMED
    kept = top(rows, np.nan_to_num(priors[forms.entity]) / 2 - doubt, _FORMS_A_STEM)
    arrays |= {f"forms.{name}": values for name, values in vars(forms.take(kept)).items()}
    arrays["stems.offsets"] = offsets_by(rows[kept], len(stems) + 1)
    name_counts = np.bincount(index.names.entities, minlength=len(index)).astype(np.int32)
    return arrays | {"priors": priors, "parents": parents, "name_counts": name_counts, **_words(index, language)}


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


def _distinct(forms: Forms) -> Forms:
    """Keep the surest of an entity's forms that are spelt alike, with the shapes and the punctuation of all."""
    forms = forms.take(forms.kind.argsort(kind="stable"))
    firsts, same = first_rows(paired(forms.spelling + forms.order, forms.entity))
    kept = forms.take(firsts)
    kept.shapes, kept.dividers = (union_by(same, flags, len(firsts)) for flags in (forms.shapes, forms.dividers))
    return kept


def _parents(index: Index) -> Positions:
    parents, owners, targets = np.arange(len(index), dtype=np.int32), index.facts.owners(), index.facts.values
    narrowest = top(owners, -index.popularity[targets].astype(float), 1)
    parents[owners[narrowest]] = targets[narrowest]
    return parents


def _words(index: Index, language: str) -> Arrays:
    """How titles are written, how many have each word, and the words that describe each entity beyond its title."""
    types = index.type_terms.titles.all()
    title_words, heads, lower_titles, keywords, owners = [], [], [], [], []
    for rows in row_batches(len(index), _NAMES_A_BATCH):
        titles = Stems(index.titles.take(rows), language)
        texts = [
            " ".join([description[:_DESCRIBING_CHARACTERS], *(types[kind] for kind in index.types[row][:2].tolist())])
            for row, description in zip(rows.tolist(), index.descriptions.take(rows), strict=True)
        ]
        described = Stems(texts, language)
        in_title, in_text = (paired(stems.keys, stems.tokens.owners) for stems in (titles, described))
        firsts = np.sort(first_rows(in_text).first_row)
        telling = (described.frequencies < COMMONEST_KEYWORD) & ~described.tokens.functional
        firsts = firsts[telling[firsts] & ~np.isin(in_text[firsts], in_title)]
        lower_titles.append(np.array([title[:1].islower() for title in titles.tokens.texts], bool))
        title_words.append(titles.keys)
        heads.append(titles.keys[titles.tokens.gaps[1:] & DIVIDERS > 0])
        keywords.append(described.keys[firsts])
        owners.append(rows[described.tokens.owners[firsts]])
    words, counts = counted(np.concatenate(title_words))
    return KeyTable.pack("words", words) | {
        "words.counts": with_unknown(counts.astype(np.int32)),
        "words.heads": with_unknown(look_up(*counted(np.concatenate(heads)), words).astype(np.int32)),
        "lower_titles": np.concatenate(lower_titles),
        "keywords": np.concatenate(keywords),
        "keywords.offsets": offsets_by(np.concatenate(owners), len(index)),
    }
