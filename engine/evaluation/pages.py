"""The paper's experiments on wiki pages: Tables 4, 5, 6 and 8, and Figures 2 and 3.

A fifth of each collection's pages is hidden from every statistic. The collections are split in two, and the hidden
pages of each half are scored by models that were trained on the other half.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ...common.errors import InputError
from ...cypher.model import NameKind
from ..arrays.columns import Positions
from ..arrays.grouping import max_by, sum_by
from ..index.index import Index
from ..models.collection_features import COLLECTION_GROUPS
from ..names.keys import name_keys
from ..names.kinds import STATED_KINDS
from ..text.collection.features import NIL, Shortlist
from ..text.collection.shortlist import SHORTLIST
from ..text.documents import MAX_SPAN, Document, LinkedText
from ..text.index.text_indexes import TextIndexes
from ..text.linker import TextLinker
from ..text.passages import batches
from ..training.examples import Rows, page_links
from ..training.hold_out import HeldOutIndexes, held_out_pages
from ..training.text_models import Trainer, fit, training_collections
from .figures import Evaluation, Figure, Scores
from .linkage import background_links
from .text import means

_LEAST_LINKS = 4  # for a page to count in the choice of collection
_LEAST_TO_SPLIT = 4  # with fewer collections, each one's pages are split instead
_CONFUSIONS = 5
_TABLES = {
    "Choice of collection, for pages with over three links (Table 4)": {
        "candidates": 206,
        "among the candidates": 0.95,
        "best collection is right": 0.79,
        "mean reciprocal rank": 0.85,
        "right, with none as an answer too": None,
    },
    "Editors' links within the collection (Table 6)": {
        "inner: found, overlapping": 0.77,
        "inner: found with exact boundaries": 0.67,
        "inner: right, of those found": 0.93,
        "inner: linked to the background instead": 0.01,
        "inner: right with spans given": None,
        "inner: commonest target with spans given": None,
        "inner: right with spans given, of known names": None,
        "inner: commonest target with spans given, of known names": None,
        "precision of a page's entities": None,
        "recall of a page's entities": None,
    },
    "Editors' links to the background (Table 6)": {
        "outer: found, overlapping": 0.66,
        "outer: found with exact boundaries": 0.53,
        "outer: right, of those found": None,
        "outer: right, without counterparts": 0.74,
        "outer: linked to the collection instead": 0.12,
    },
    "All editors' links, with the collection and with the background alone (Table 8)": {
        "both: found with exact boundaries": None,
        "both: right, of those found": 0.928,
        "alone: found with exact boundaries": None,
        "alone: right, of those found": 0.805,
    },
}


def _folds(indexes: TextIndexes, most: int | None) -> Iterator[tuple[dict[str, Positions], dict[str, Positions]]]:
    """The pages to train on and those to score, by KB."""
    names = sorted(indexes.collections, key=lambda name: -indexes.kbs[name].links)
    pages = {name: held_out_pages(indexes.snapshot.index(name)) for name in names}
    background = {indexes.background_name: held_out_pages(indexes.background.index)} if indexes.background else {}
    for half in (0, 1):
        if len(names) >= _LEAST_TO_SPLIT:
            seen = training_collections({name: indexes.kbs[name].links for name in names[half::2]})
            train, test = {name: pages[name] for name in seen}, {name: pages[name] for name in names[1 - half :: 2]}
        else:
            train, test = ({name: pages[name][at::2] for name in names} for at in (half, 1 - half))
        yield train | background, {name: chosen[:most] for name, chosen in test.items()}  # pyright: ignore[reportReturnType]


def evaluate_pages(loaded: TextIndexes, *, most: int | None = None, ablate: bool = False) -> Evaluation:
    """`most` limits the pages that are scored of each collection."""
    indexes, scoring = HeldOutIndexes(loaded, loaded.collections), PageScoring()
    folds = list(_folds(loaded, most))
    total = sum(len(pages) for _, test in folds for pages in test.values())
    if not total:
        raise InputError("no collection has five pages of text, so none can be held out: load a wiki first")
    for train, test in folds:
        trainer = Trainer(indexes, train)
        trained = trainer.train(triggers=True)
        if len(trainer.counts) < len(trained):
            loaded.snapshot.progress.note(
                "The KBs have too few links to train every model on, so shipped ones are scored"
            )
        scored = indexes.variant("loaded", "full")
        scored.models = trained
        with loaded.snapshot.progress.task("Scoring held-out pages", sum(map(len, test.values())), "pages") as advance:
            for name, pages in test.items():
                scoring.score(scored, name, pages)
                advance(len(pages))
        if ablate and (rows := trainer.collection_rows()):
            with loaded.snapshot.progress.task("Training without each group of features, and on it alone"):
                scoring.ablate(scored, rows, test)
    return scoring.evaluation()


class PageScoring:
    """The running scores of held-out pages, with their editors' links as the truth."""

    def __init__(self) -> None:
        self.scores, self.ranks, self.confusions = Scores(), Scores(), Counter()

    def evaluation(self) -> Evaluation:
        figures = [figure for table, measures in _TABLES.items() for figure in self.scores.figures(table, measures)]
        for pair, count in self.confusions.most_common(_CONFUSIONS):
            figures.append(Figure("Collections that are confused (Table 5)", pair, count, self.confusions.total()))
        ablation = {
            group: (sides[0].value, sides[1].value)
            for group in COLLECTION_GROUPS
            if (sides := list(self.ranks.figures("", dict.fromkeys([f"{group} alone", f"without {group}"]))))
        }
        return Evaluation(tuple(figures), ablation)

    def score(self, indexes: HeldOutIndexes, name: str, pages: Positions) -> None:
        index = indexes.snapshot.index(name)
        for batch in batches(Document(page, index.texts[page]) for page in pages.tolist() if len(index.spans[page])):
            batch = self._score_choice(indexes, index, batch)
            found = TextLinker(indexes, collection=name).link_batch(batch)
            alone = (
                TextLinker(indexes, collection=None).link_batch(batch) if indexes.background else [None] * len(batch)
            )
            for linked, background in zip(found, alone, strict=True):
                self._score_found(indexes, index, linked, background)
            self._score_given(indexes, index, batch)

    def _score_choice(self, indexes: HeldOutIndexes, index: Index, documents: list[Document]) -> list[Document]:
        """Returns the pages whose best collection is right, on which the paper scores linking."""
        name, right = index.kb.name, []
        rankings = TextLinker(indexes).rank([document.text for document in documents], limit=SHORTLIST + 1)
        for document, ranking in zip(documents, rankings, strict=True):
            names = [score.name for score in ranking if score.name]
            if names[:1] == [name]:
                right.append(document)
            if len(index.spans[int(document.id)]) >= _LEAST_LINKS:
                self.scores.add("candidates", len(names))
                self.scores.add("among the candidates", name in names)
                self.scores.add("best collection is right", names[:1] == [name])
                self.scores.add("mean reciprocal rank", 1 / (1 + names.index(name)) if name in names else 0)
                self.scores.add("right, with none as an answer too", ranking[0].name == name)
                if names and names[0] != name:
                    self.confusions[", ".join(sorted([name, names[0]]))] += 1
        return right

    def _score_found(self, indexes: HeldOutIndexes, index: Index, linked: LinkedText, alone: LinkedText | None) -> None:
        page, add = int(linked.id), self.scores.add
        gold = [("inner", (start, end), index.entity(target), target) for start, end, target in page_links(index, page)]
        if indexes.background:
            outer = background_links(indexes, index, page).items()
            gold += (("outer", span, indexes.background.index.entity(target), -1) for span, target in outer)
        by_span, alone_by_span = (
            {one[:2]: one for one in (result.mentions if result else ())} for result in (linked, alone)
        )
        covered = np.zeros(len(linked.text), bool)
        for start, end in by_span:
            covered[start:end] = True
        same = indexes.loaded.counterparts(index.kb.name)
        for kind, span, entity, target in gold:
            add(f"{kind}: found, overlapping", bool(covered[slice(*span)].any()))
            for prefix in (kind, "both"):
                add(f"{prefix}: found with exact boundaries", span in by_span)
            if mention := by_span.get(span):
                for prefix in (kind, "both"):
                    add(f"{prefix}: right, of those found", means(mention, entity))
                add(f"{kind}: right, without counterparts", mention.entity == entity)
                add(
                    f"{kind}: linked to the {'background' if kind == 'inner' else 'collection'} instead",
                    mention.kb != entity.kb,
                )
            if indexes.background:
                add("alone: found with exact boundaries", span in alone_by_span)
                if mention := alone_by_span.get(span):
                    twin = (
                        indexes.background.index.entity(same[target]) if target >= 0 and same[target] >= 0 else entity
                    )
                    add("alone: right, of those found", mention.entity == twin or mention.title == entity.title)
        ours = {one.entity.id for one in linked.mentions if one.entity and one.kb == index.kb.name} - {index.ids[page]}
        theirs = set(index.ids.take(index.spans[page])) - {index.ids[page]}
        add("precision of a page's entities", len(ours & set(index.ids.take(index.links[page]))), len(ours))
        add("recall of a page's entities", len(ours & theirs), len(theirs))

    def _score_given(self, indexes: HeldOutIndexes, index: Index, pages: Sequence[Document]) -> None:
        gold = [
            [link for link in page_links(index, int(page.id)) if link[0] < link[1] <= link[0] + MAX_SPAN]
            for page in pages
        ]
        documents = [
            Document(page.id, page.text, tuple(link[:2] for link in links))
            for page, links in zip(pages, gold, strict=True)
        ]
        results = TextLinker(indexes, collection=index.kb.name).link_batch(documents)
        mentions = [mention for linked in results for mention in linked.mentions]
        targets, mention_index = [link[2] for links in gold for link in links], indexes.mention_index(index.kb.name)
        names = mention_index.names.find(name_keys([mention.text for mention in mentions]))
        right = np.array([one.entity == index.entity(to) for one, to in zip(mentions, targets, strict=True)], bool)
        known = mention_index.name_kinds[names] & (STATED_KINDS | NameKind.ANCHOR) > 0
        for measure, hits in {"right": right, "commonest target": mention_index.commonest(names) == targets}.items():
            self.scores.add(f"inner: {measure} with spans given", hits.sum(), len(targets))
            self.scores.add(f"inner: {measure} with spans given, of known names", hits[known].sum(), int(known.sum()))

    def ablate(self, indexes: HeldOutIndexes, rows: Rows, test: dict[str, Positions]) -> None:
        """A group whose features are all missing, as search logs without a log, is left out."""
        groups = {
            name: set(of)
            for name, of in COLLECTION_GROUPS.items()
            if any(np.isfinite(rows.features[one]).any() for one in of)
        }
        models = {f"{name} alone": fit("collection", rows, [*of, "nil"]) for name, of in groups.items()}
        models |= {
            f"without {name}": fit("collection", rows, list(rows.features.keys() - of)) for name, of in groups.items()
        }
        for name, pages in test.items():
            index = indexes.snapshot.index(name)
            pages = pages[index.spans.lengths(pages) >= _LEAST_LINKS]
            for batch in (
                batches(Document("", text) for text in index.texts.take(pages)) if indexes.collections_index else ()
            ):
                shortlist = Shortlist([page.text for page in batch], indexes)
                owners, collections, features = shortlist.features()
                own = collections == indexes.collections.index(name)
                for measure, model in models.items():
                    scores = model.scores(features)
                    mine = max_by(owners[own], scores[own], len(batch), -np.inf)
                    above, level = (
                        sum_by(owners, (collections != NIL) & some, len(batch))
                        for some in (scores > mine[owners], scores == mine[owners])
                    )
                    self.ranks.add(measure, (np.isfinite(mine) / (above + (1 + level) / 2)).sum(), len(batch))
