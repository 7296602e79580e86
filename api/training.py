"""Learning from labels, clicks and the KBs' own links."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.errors import InputError
from ..common.inputs import Source, listed
from ..common.unpacking import unpacked_name
from ..common.wording import count_of
from .tables import Tables
from .text import Texts

if TYPE_CHECKING:
    from ..engine.text.documents import LabelledDocument
    from ..engine.training.labelled_tables import TableLabels
    from ..engine.training.list_labels import ListExample

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")


class Training(Tables, Texts):
    def train(
        self,
        *,
        labelled: Source | Iterable[Source] = (),
        clicks: Source | None = None,
        kb: str | Iterable[str] = (),
        text: bool | None = None,
        encoding: str | None = None,
    ) -> str:
        """Keep the labels and clicks, and learn from all that were given so far. Returns a summary with the scores.

        Args:
            labelled: Files of labelled documents, labelled tables, or folders of gold tables.
            clicks: A log of searches.
            kb: The only lists to teach. By default they are all that have labels or corrections.
            text: Whether to refit the text models of wikis. By default only `labelled` or `kb` prevent it.
                Clicks, and documents that are about no list, always refit them.
            encoding: That of the files.
        """
        from ..engine.index.snapshot import no_default_kb
        from ..engine.training.list_labels import lists_of

        indexes, sources = self._indexes(), listed(labelled)
        if not indexes.kbs:
            raise no_default_kb(indexes.kbs)
        names = [
            indexes.snapshot.kb(self.loaded_name(one, "training")).name for one in ([kb] if isinstance(kb, str) else kb)
        ]
        documents = self._keep_labels(sources, clicks, names, encoding)
        summaries = list(self._teach_lists(names))
        about_wikis = any(not lists_of(indexes, document) for document in documents)
        if clicks or about_wikis or (not sources and not names if text is None else text):
            summaries.append(self._refit_texts())
        self._prepare_texts()
        return "\n".join(summaries)

    def train_texts(
        self, *, labelled: Source | Iterable[Source] = (), clicks: Source | None = None, encoding: str | None = None
    ) -> str:
        """As `train`, and the text models of wikis are always refitted."""
        return self.train(labelled=labelled, clicks=clicks, text=True, encoding=encoding)

    def _keep_labels(
        self, sources: Sequence[str], clicks: Source | None, lists: Sequence[str], encoding: str | None
    ) -> list[LabelledDocument]:
        """Read all the files, and only then keep what they teach in the graph."""
        from ..cypher.user_data.labels import add_labelled_cells, add_lessons
        from ..engine.text.files.reading import read_documents
        from ..engine.training.clicks import read_clicks
        from ..engine.training.labels import stored_form
        from ..engine.training.list_labels import check_ids

        indexes, of_texts = self._indexes(), [one for one in sources if not (_is_gold_set(one) or _is_table(one))]
        tables = list(self._table_labels([one for one in sources if one not in of_texts], lists, encoding))
        documents = list(read_documents(of_texts, None, self.progress, encoding=encoding))
        stored = stored_form(indexes, documents)
        check_ids(indexes, documents, self.progress)
        clicked = read_clicks(indexes, clicks, encoding) if clicks else {}
        if clicks and not clicked:
            self.progress.note(f"No search in {clicks} led to both the background and a collection")
        if stored or clicked:
            add_lessons(self.graph, next(iter(indexes.kbs)), stored, clicked)
        for kb, cells, reading in tables:
            self.progress.note(f"Read {count_of(len(cells), 'label')} for {kb} from {reading}")
            add_labelled_cells(self.graph, kb, {cell.place: cell.to_json() for cell in cells})
        return documents

    def _table_labels(
        self, sources: Sequence[str], names: Sequence[str], encoding: str | None
    ) -> Iterator[TableLabels]:
        from ..engine.evaluation.gold_tables import read_gold_sets
        from ..engine.lists.kinds import is_linked_as_list
        from ..engine.training.labelled_tables import gold_labels, table_labels

        snapshot = self._snapshot()
        for source in sources:
            usual = [kb.name for kb in snapshot.lists or snapshot.kbs.values()]
            if not (lists := list(filter(is_linked_as_list, map(snapshot.index, names or usual)))):
                raise InputError(f"only lists learn from tables such as {source}: load one with --list")
            if _is_gold_set(source):
                yield from (gold_labels(gold, lists) for gold in read_gold_sets([source], encoding, self.progress.note))
            else:
                for table in self.read_tables(source, encoding=encoding):
                    yield from table_labels(table, lists, self.progress)

    def _list_examples(self) -> dict[str, list[ListExample]]:
        """All labels in the graph, by list. A correction overrides the label of the same cell."""
        from ..cypher.user_data.corrections import read_corrections
        from ..cypher.user_data.labels import read_labelled, read_labelled_cells
        from ..engine.lists.kinds import is_linked_as_list
        from ..engine.text.files.reading import from_json
        from ..engine.training.labelled_tables import labelled_cell
        from ..engine.training.list_labels import LabelledCell, passages_of

        indexes, examples = self._indexes(), defaultdict(list)
        cells = [(kb, LabelledCell.from_json(line)) for kb, line in read_labelled_cells(self.graph)]
        for name in (kb.name for kb in indexes.kbs.values() if kb.corrected):
            corrected = read_corrections(self.graph, name) if is_linked_as_list(indexes.snapshot.index(name)) else ()
            cells += [
                (name, labelled_cell(one.row, one.row.index(one.text), one.header, one.id or "")) for one in corrected
            ]
        for (name, _), cell in {(name, cell.place): cell for name, cell in cells}.items():
            examples[name].append(cell)
        for line in read_labelled(self.graph):
            for name, passage in passages_of(indexes, from_json(json.loads(line), 0)):
                examples[name].append(passage)
        return examples

    def _teach_lists(self, names: Sequence[str]) -> Iterator[str]:
        from ..cypher.user_data.labels import replace_lesson
        from ..engine.lists.lessons import Lesson
        from ..engine.training.list_teaching import teach

        for name, examples in sorted(self._list_examples().items()):
            if name in names or not names:
                snapshot = self._snapshot()
                old = snapshot.taught().get("lists", {}).get(name)
                lesson, summary = teach(snapshot.index(name), examples, old and Lesson.from_json(old), self.progress)
                if lesson:
                    replace_lesson(self.graph, name, lesson.to_json())
                yield summary

    def _refit_texts(self) -> str:
        from ..cypher.user_data.labels import read_labelled, replace_models
        from ..engine.training.refitting import refit

        indexes = self._indexes()
        refitted = refit(indexes, read_labelled(self.graph))
        if not refitted.is_worse:
            replace_models(self.graph, next(iter(indexes.kbs)), refitted.models, refitted.triggers)
        return refitted.summary


def _is_table(source: str) -> bool:
    return unpacked_name(source).suffix.lower() in _TABLE_SUFFIXES


def _is_gold_set(source: str) -> bool:
    return any(any(Path(source).glob(pattern)) for pattern in ("cea.csv", "*/cea.csv"))
