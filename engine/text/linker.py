"""The three stages, for batches of documents: spot names, choose collections or none, and link."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ...common.errors import InputError
from ...common.parallel import run_in_order
from ..index.snapshot import no_default_kb
from ..lists.kinds import is_linked_as_list
from ..lists.lessons import prepare_lesson
from .collection.choice import Chosen, choose
from .collection.ranking import rank_collections
from .documents import (
    Collections,
    CollectionScore,
    Document,
    Encode,
    EncodedText,
    LinkedText,
    Mention,
    collection_names,
)
from .entities.answers import Passage
from .entities.merging import link_passages
from .files.markup import VisibleText
from .index.text_indexes import TextIndexes
from .lists.answers import ListLinker
from .lists.beside import join
from .lists.claims import list_claims, whole_claims
from .lists.found import Definitions
from .lists.taught import taught_linker
from .passages import batches, cut_into_passages
from .spotting.abbreviations import defined_abbreviations
from .unknown.finding import UnknownNames

_SCORES_SHOWN = 3


class TextLinker:
    """Long-lived and thread-safe. It can be pickled, and then needs only the snapshot's caches.

    `collection` is `auto`, `none` or the names of KBs with the main one first. `threshold` is the least probability
    that a name deserves its link, or with spans given that the entity is right. Every list of the snapshot is linked to
    as well, and so is every reference that a restricted snapshot names. `encoder` is that of `ListMatcher`. `unknown`
    adds the names that no KB has, as mentions without an entity.
    """

    def __init__(
        self,
        indexes: TextIndexes,
        *,
        collection: Collections = "auto",
        threshold: float | None = None,
        encoder: str | None = None,
        unknown: bool = False,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"the threshold is a probability from 0 to 1, not {threshold}")
        asked, snapshot, background = collection_names(collection), indexes.snapshot, indexes.background_name
        self.indexes, self.threshold, self.encoder, self.unknown = indexes, threshold, encoder, unknown
        given = dict.fromkeys(snapshot.kb(name).name for name in asked if name not in ("auto", "none"))
        self.automatic, self.collections = asked == ("auto",), [name for name in given if name != background]
        named = [kb.name for kb in snapshot.kbs.values() if snapshot.only and kb.role == "reference"]
        always = dict.fromkeys(
            filter(None, [background, *self.collections, *named, *(kb.name for kb in snapshot.lists)])
        )
        self._lists = [name for name in always if self._is_list(name)]
        self._references = [name for name in named if name not in (background, *self.collections, *self._lists)]
        self._to_background = background not in (None, *self._lists)
        if not (always or (self.automatic and indexes.collections)):
            raise no_default_kb(indexes.kbs, "--collection")
        self._prepare()

    def _prepare(self) -> None:
        """Build whatever is missing, so that no later call has to ask a KB's source."""
        indexes = self.indexes
        _ = indexes.collections_index if self.automatic else None, indexes.models
        _ = indexes.background if self._to_background else None
        for name in [*self.collections, *self._references]:
            if name not in self._lists:
                _ = indexes.mention_index(name), indexes.counterparts(name)
        for name in self._lists:
            self._list_linker(name).name_matcher.prepare(indexes.snapshot.progress)

    def _prepared(self, documents: list[Document]) -> list[Document]:
        """Encode the names of the lists before a worker needs them, which only given spans do."""
        for name in self._lists if any(document.spans for document in documents) else ():
            self._list_linker(name).span_matcher.prepare(self.indexes.snapshot.progress)
        return documents

    def _is_list(self, name: str) -> bool:
        return is_linked_as_list(self.indexes.snapshot.index(name))

    def _list_linker(self, name: str) -> ListLinker:
        index = self.indexes.snapshot.index(name)
        prepare_lesson(self.indexes.snapshot, name)
        return taught_linker(index.kb, index.folder, self.encoder)

    def files(self) -> list[Path]:
        """The cache files that workers may read."""
        collections = self.indexes.collections if self.automatic else self.collections
        names = [self.indexes.background_name, *collections, *self._references, *self._lists]
        return self.indexes.snapshot.files(list(dict.fromkeys(filter(None, names))))

    def link(self, document: str | Document) -> LinkedText:
        return self.link_batch([document if isinstance(document, Document) else Document("text", document)])[0]

    def link_all(self, documents: Iterable[Document], *, executor: Executor | None = None) -> Iterator[LinkedText]:
        """Streams, keeps the order, and uses all cores when there is enough to do."""
        return self._run(self.link_batch, documents, executor)

    def encode_all(
        self, documents: Iterable[Document], encode: Encode, *, executor: Executor | None = None
    ) -> Iterator[EncodedText]:
        """As `link_all`, but a result is encoded where it is made. Bytes cost far less to hand over than mentions."""
        return self._run(partial(self._encode_batch, encode), documents, executor)

    def _run[T](
        self, work: Callable[[list[Document]], list[T]], documents: Iterable[Document], executor: Executor | None
    ) -> Iterator[T]:
        jobs = (partial(work, self._prepared(batch)) for batch in batches(documents))
        for results in run_in_order(jobs, executor=executor, inline=4):
            yield from results

    def _encode_batch(self, encode: Encode, documents: Sequence[Document]) -> list[EncodedText]:
        return [EncodedText(len(linked.text), encode(linked)) for linked in self.link_batch(documents)]

    def link_batch(self, documents: Sequence[Document]) -> list[LinkedText]:
        """A document's result does not depend on the others."""
        pages = [VisibleText(document.text) if document.html else None for document in documents]
        plain = [page.plain_document(one) if page else one for page, one in zip(pages, documents, strict=True)]
        found = self._link_plain(plain)
        results = zip(pages, documents, map(self._with_unknown, plain, found) if self.unknown else found, strict=True)
        return [
            replace(page.in_page(one, linked) if page else linked, extracted=one.extracted, fields=one.fields)
            for page, one, linked in results
        ]

    def _with_unknown(self, document: Document, linked: LinkedText) -> LinkedText:
        if document.spans is not None:
            return linked
        indexes = self.indexes
        used = [*linked.linked_collections, *sorted({one.kb for one in linked.mentions if one.kb})]
        names = dict.fromkeys(filter(None, [*used, indexes.background_name, *self._references, *self._lists]))
        wikis = [indexes.mention_index(name) for name in names if not self._is_list(name)]
        lists = [indexes.snapshot.index(name) for name in names if self._is_list(name)]
        return UnknownNames(wikis, lists, indexes.background if self._to_background else None).added_to(linked)

    def _link_plain(self, documents: Sequence[Document]) -> list[LinkedText]:
        texts = [document.text for document in documents]
        rankings = rank_collections(texts, self.indexes) if self.automatic else [()] * len(texts)
        chosen = [self._choose(ranking) for ranking in rankings]
        passages = [
            passage
            for number, document in enumerate(documents)
            for passage in cut_into_passages(number, document, chosen[number])
        ]
        mentions: dict[int, list[tuple[int, Mention]]] = defaultdict(list)
        definitions = cache(lambda number: defined_abbreviations(documents[number].text))
        for batch in batches(passages):
            for passage, found in zip(batch, self._link_passages(batch, definitions), strict=True):
                mentions[passage.document] += zip(passage.places or [0] * len(found), found, strict=True)
        return [
            LinkedText(
                document.id,
                document.text,
                chosen[number][0].name if chosen[number] else None,
                tuple(mention for _, mention in sorted(mentions[number], key=lambda placed: placed[0])),
                _shown(rankings[number], _SCORES_SHOWN),
                other_collections=tuple(name for name, _ in chosen[number][1:] if name),
            )
            for number, document in enumerate(documents)
        ]

    def _link_passages(self, passages: list[Passage], definitions: Callable[[int], Definitions]) -> list[list[Mention]]:
        """Link to the KBs that have links to learn from, and then add each list."""
        indexes, threshold = self.indexes, self.threshold
        chosen_lists = sorted(filter(self._is_list, {name for one in passages for name, _ in one.collections if name}))
        unlisted = [
            one._replace(collections=tuple(each for each in one.collections if each.name not in chosen_lists))
            for one in passages
        ]
        mentions = link_passages(unlisted, indexes, threshold, to_background=self._to_background)
        for name in self._references:
            more = link_passages(
                [one._replace(collections=_certain([name])) for one in passages],
                indexes,
                threshold,
                to_background=False,
            )
            mentions = list(map(partial(join, snapshot=indexes.snapshot), passages, map(whole_claims, more), mentions))
        for name in dict.fromkeys([*self._lists, *chosen_lists]):
            numbers = [at for at, one in enumerate(passages) if name in self._lists or name in dict(one.collections)]
            some = [passages[at] for at in numbers]
            claims = list_claims(self._list_linker(name), some, [definitions(one.document) for one in some], threshold)
            for at, of_passage in zip(numbers, claims, strict=True):
                mentions[at] = join(passages[at], of_passage, mentions[at], indexes.snapshot)
        return mentions

    def _choose(self, ranking: Sequence[CollectionScore]) -> Chosen:
        if not self.automatic:
            return _certain(self.collections)
        if self.indexes.background_name is None and len(self.indexes.collections) == 1:
            return _certain(self.indexes.collections)  # It is the only KB there is.
        return choose(ranking)

    def rank(self, texts: Sequence[str], *, limit: int = _SCORES_SHOWN) -> list[tuple[CollectionScore, ...]]:
        """Stage 1: each text's best collections and NIL, with the softmax of their scores."""
        return [_shown(ranking, limit) for ranking in rank_collections(texts, self.indexes)]

    def match(self, cells: Sequence[str]) -> str | None:
        """The collection that a table's cells are about, if there is one."""
        chosen = self._choose(rank_collections([", ".join(["", *cells])], self.indexes)[0])
        return chosen[0].name if chosen else None


def _certain(names: Iterable[str]) -> Chosen:
    return tuple(CollectionScore(name, 1) for name in names)


def _shown(ranking: Sequence[CollectionScore], limit: int) -> tuple[CollectionScore, ...]:
    return tuple(CollectionScore(name, round(score, 4)) for name, score in ranking[:limit] if score)


def choose_collection(indexes: TextIndexes, cells: Sequence[str]) -> str | None:
    """What a table linker asks for each table: the collection that its cells are about, if there is one."""
    return TextLinker(indexes).match(cells)
