"""Linking text."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from ..common.errors import InputError, OnError
from ..common.inputs import Source, listed
from ..common.progress import Advance
from ..engine.text.documents import Collections, Document, Encode, InputFormat, LinkedText
from .base import StoreBase
from .kb_file import KBs

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..engine.evaluation.figures import Evaluation
    from ..engine.text.linker import TextLinker
    from ..engine.text.unknown.listing import UnknownName


class Texts(StoreBase):
    """`collection` is `auto`, `none`, a KB's name, or a list of names with the main one first.

    A higher `threshold`, from 0 to 1, gives fewer and surer links.
    `kb` names the only KBs to use, and `encoder` overrides that of lists. Both are as for tables. `unknown`
    adds the names that no KB has, as mentions without an entity.
    """

    def text_linker(
        self,
        *,
        kb: KBs | None = None,
        collection: Collections = "auto",
        only: Collection[str] | None = None,
        threshold: float | None = None,
        encoder: str | None = None,
        unknown: bool = False,
    ) -> TextLinker:
        """A thread-safe linker over the KBs as they are now. `only` names those that it may use or reveal."""
        from ..engine.text.linker import TextLinker

        snapshot, names = self._named(kb, only)
        indexes = self._text_indexes_of(snapshot.restricted_to(names) if names else snapshot)
        return TextLinker(indexes, collection=collection, threshold=threshold, encoder=encoder, unknown=unknown)

    def link_text(
        self,
        text: str,
        *,
        kb: KBs | None = None,
        collection: Collections = "auto",
        spans: Iterable[tuple[int, int]] | None = None,
        html: bool = False,
        id: str | int = "text",
        threshold: float | None = None,
        encoder: str | None = None,
        unknown: bool = False,
    ) -> LinkedText:
        """Find and link the names of a text, or link exactly its `spans`, each a start and an end in characters.

        With `html`, only the visible text is read, and offsets are those of the markup. `id` names the result.
        """
        document = Document(id, text, None if spans is None else tuple((start, end) for start, end in spans), html)
        return self.text_linker(
            kb=kb, collection=collection, threshold=threshold, encoder=encoder, unknown=unknown
        ).link(document)

    def link_texts(
        self,
        documents: Iterable[str | Document],
        *,
        kb: KBs | None = None,
        collection: Collections = "auto",
        threshold: float | None = None,
        encoder: str | None = None,
        unknown: bool = False,
        cluster: str | None = None,
    ) -> Iterator[LinkedText]:
        """Streams texts through all cores, or a Dask cluster, in order. A string gets its position as id."""
        if isinstance(documents, str):
            raise InputError("link_texts takes several texts: for one, use link_text")
        numbered = (one if isinstance(one, Document) else Document(at, one) for at, one in enumerate(documents))
        linker = self.text_linker(kb=kb, collection=collection, threshold=threshold, encoder=encoder, unknown=unknown)
        with self._linking(linker, cluster) as (executor, advance):
            for linked in linker.link_all(numbered, executor=executor):
                advance(len(linked.text))
                yield linked

    def encode_texts(
        self, linker: TextLinker, documents: Iterable[Document], encode: Encode, *, cluster: str | None = None
    ) -> Iterator[bytes]:
        """The quickest way to a file: the workers that link the documents also call `encode` on each result."""
        with self._linking(linker, cluster) as (executor, advance):
            for characters, output in linker.encode_all(documents, encode, executor=executor):
                advance(characters)
                yield output

    @contextmanager
    def _linking(self, linker: TextLinker, cluster: str | None) -> Iterator[tuple[Executor | None, Advance]]:
        """Where the linker's jobs run, and what to tell of the characters that are done."""
        with self._executor(cluster, linker.files) as executor, self.progress.task("Linking", unit="B") as advance:
            yield executor, advance

    @staticmethod
    def unknown_names(results: Iterable[LinkedText]) -> list[UnknownName]:
        """The names in results that were linked with `unknown`, with their variants grouped and counted."""
        from ..engine.text.unknown.listing import unknown_names

        return unknown_names(results)

    def read_texts(
        self,
        sources: Source | Iterable[Source],
        *,
        format: InputFormat | None = None,
        encoding: str | None = None,
        text_column: str | None = None,
        on_error: OnError | None = None,
    ) -> Iterator[Document]:
        """The documents of files, folders or `-`, for `link_texts`. `on_error` is told of each bad file or line.

        `text_column` is the column of a table, or the field of a JSON record, that has the text.
        """
        from ..engine.text.files.reading import read_documents

        documents = read_documents(
            listed(sources), format, self.progress, encoding=encoding, text_column=text_column, on_error=on_error
        )
        return (labelled.document for labelled in documents)

    def _prepare_texts(self) -> None:
        """Read from the graph now what linking text would otherwise have to start the server for."""
        from concurrent.futures import ThreadPoolExecutor

        from ..common.parallel import cores

        indexes = self._indexes()
        _ = indexes.models
        names = [kb.name for kb in filter(indexes.snapshot.compiled, indexes.snapshot.collections)]
        with ThreadPoolExecutor(cores()) as threads:  # Neo4j answers each statement on one core.
            deque(threads.map(indexes.snapshot.cross_links, names), maxlen=0)

    def evaluate_text(
        self,
        gold: Source | Iterable[Source],
        *,
        expect: str | None = None,
        kb: KBs | None = None,
        collection: Collections = "auto",
        threshold: float | None = None,
        encoder: str | None = None,
        encoding: str | None = None,
    ) -> Evaluation:
        """Score on labelled JSON Lines or NIF. `expect`, a collection or `none`, labels the documents without one."""
        from ..engine.evaluation.text import evaluate_text
        from ..engine.text.files.reading import read_documents

        documents = list(read_documents(listed(gold), None, self.progress, encoding=encoding))
        if expect:
            name = None if expect == "none" else self._indexes().snapshot.kb(expect).name
            documents = [
                one if one.has_collection_label else replace(one, collection=name, has_collection_label=True)
                for one in documents
            ]
        return evaluate_text(
            self.text_linker(kb=kb, collection=collection, threshold=threshold, encoder=encoder), documents
        )

    def evaluate_pages(self, *, most: int | None = None, ablate: bool = False) -> Evaluation:
        """Score on held-out pages, up to `most` of each collection. It changes nothing in the store."""
        from ..engine.evaluation.pages import evaluate_pages

        return evaluate_pages(self._indexes(), most=most, ablate=ablate)

    def evaluate_linkage(self, names: Iterable[str] | None = None) -> Evaluation:
        """Count the links between KBs, and score automatic linking against the editors' links to the background."""
        from ..engine.evaluation.linkage import evaluate_linkage

        indexes = self._indexes()
        chosen = [indexes.snapshot.kb(name) for name in dict.fromkeys(listed(names or ()))]
        if other := next((kb for kb in chosen if kb.role != "collection"), None):
            raise InputError(f"only the links of collections are scored, and the role of {other.name} is {other.role}")
        return evaluate_linkage(indexes, [kb.name for kb in chosen] or indexes.collections)
