"""Sorting a batch of triples into the tables of `Records`, by what their predicates mean."""

from collections import defaultdict

import polars as pl

from ...cypher.model import NameKind
from ...cypher.sites import site_of
from ..records import SCHEMAS, Records, Site
from . import vocabulary as v
from .dates import PRECISION, note_value_nodes
from .languages import distance
from .literals import plain_values
from .syntax import OBJECT, PREDICATE, SUBJECT, TAG
from .vocabulary import Meaning
from .wikimedia import (
    is_apparatus,
    is_category,
    is_dbpedia,
    is_item,
    is_property,
    is_sitelink,
    is_wikipedia,
    page_title,
    wikipedia_site,
    without_intermediate_nodes,
)

DESCRIPTION_LENGTH = 1000
_NOWHERE = pl.lit(-1)


def sort_triples(triples: pl.DataFrame, site: Site) -> Records:
    batch = _TripleBatch(triples, site.language.lower())
    batch.add_names()
    batch.add_types()
    batch.add_facts()
    batch.add_links()
    batch.add_entities()
    return Records(site, {name: pl.concat(parts) for name, parts in batch.tables.items()})


class _TripleBatch:
    def __init__(self, triples: pl.DataFrame, language: str) -> None:
        self.language = language
        self.tables: dict[str, list[pl.DataFrame]] = defaultdict(list)
        self._triples, self._none = triples, triples.clear()
        self._groups: dict[tuple, pl.DataFrame] = {}
        if triples.is_empty():
            return
        meanings = {predicate: v.meaning_of(predicate) for predicate in triples["predicate"].unique()}
        foreign = [tag for tag in triples["tag"].drop_nulls().unique() if distance(tag, self.language) is None]
        triples = triples.with_columns(meaning=PREDICATE.replace_strict(meanings), literal=TAG.is_not_null())
        if direct := {iri: iri.replace(v.WDT, v.WD) for iri in meanings if iri.startswith(v.WDT)}:
            triples = triples.with_columns(PREDICATE.replace(direct))  # the IRIs that have the properties' labels
        if PRECISION in meanings:
            self._add("terms", triples.filter(PREDICATE == PRECISION), SUBJECT, OBJECT, SUBJECT)
        triples = without_intermediate_nodes(triples).filter(
            ~TAG.is_in(foreign).fill_null(False),
            ~is_apparatus(SUBJECT),
            pl.when("literal").then(OBJECT.str.strip_chars() != "").otherwise(~is_apparatus(OBJECT)),
        )
        # Wikidata's properties and DBpedia's categories are terms, and sitelinks only point at their items.
        aside = triples.select(is_property(SUBJECT) | is_category(SUBJECT) | is_sitelink(SUBJECT)).to_series()
        self._add_aside(triples.filter(aside))
        self._groups = triples.filter(~aside).partition_by("meaning", "literal", as_dict=True, include_key=False)

    def _literals(self, *meanings: Meaning) -> pl.DataFrame:
        return pl.concat([self._groups.get((meaning, True), self._none) for meaning in meanings])

    def _iris(self, *meanings: Meaning) -> pl.DataFrame:
        return pl.concat([self._groups.get((meaning, False), self._none) for meaning in meanings])

    def _add(self, table: str, triples: pl.DataFrame, *columns: pl.Expr) -> None:
        """Add rows to a table, given an expression for each of its columns in turn."""
        if len(triples):
            named = zip(SCHEMAS[table].items(), columns, strict=True)
            self.tables[table].append(triples.select(column.cast(kind).alias(name) for (name, kind), column in named))

    def _best(self, literals: pl.DataFrame, predicates: list[str]) -> pl.DataFrame:
        """For each subject, the literal in the best language, then of the best predicate."""
        if literals["subject"].is_unique().all():
            return literals
        distances = {tag: distance(tag, self.language) for tag in literals["tag"].unique()}
        ranks = {predicate: rank for rank, predicate in enumerate(predicates)}
        order = TAG.replace_strict(distances), PREDICATE.replace_strict(ranks, default=len(ranks))
        return literals.sort(order, maintain_order=True).unique("subject", keep="first", maintain_order=True)

    def _add_aside(self, triples: pl.DataFrame) -> None:
        if triples.is_empty():
            return
        meaning = pl.col("meaning")
        labels = triples.filter("literal", meaning == "label", ~is_sitelink(SUBJECT))
        self._add("terms", self._best(labels, v.LABELS), SUBJECT, OBJECT, SUBJECT)
        self._add("supertypes", triples.filter(meaning == "broader", is_category(OBJECT)), SUBJECT, OBJECT)
        sitelinks = triples.filter(meaning == "about", ~pl.col("literal"), is_wikipedia(SUBJECT))
        sitelinks = self._add_wikipedia_links(sitelinks, OBJECT, SUBJECT)
        self._add_names(sitelinks.filter(is_item(OBJECT)), OBJECT, page_title(SUBJECT), NameKind.ALIAS)

    def _add_wikipedia_links(self, triples: pl.DataFrame, entity: pl.Expr, page: pl.Expr) -> pl.DataFrame:
        """Link entities to pages in the Wikipedia of the language, and return the triples that did."""
        triples = triples.filter(wikipedia_site(page) == f"{self.language.split('-')[0]}.wikipedia.org")
        self._add_same(triples, entity, wikipedia_site(page), page_title(page))
        return triples

    def _add_same(self, triples: pl.DataFrame, entity: pl.Expr, site: pl.Expr, target: pl.Expr) -> None:
        self._add("external", triples, entity, site, target, pl.lit("entity-to-entity"), _NOWHERE, _NOWHERE)

    def _add_names(self, triples: pl.DataFrame, entity: pl.Expr, name: pl.Expr, kind: NameKind) -> None:
        self._add("names", triples, entity, name, pl.lit(int(kind)), pl.lit(0))

    def add_names(self) -> None:
        self._add_names(self._literals("label").filter(SUBJECT.is_duplicated()), SUBJECT, OBJECT, NameKind.ALIAS)
        self._add_names(self._literals("alias", "name fact"), SUBJECT, OBJECT, NameKind.ALIAS)
        anchors = self._literals("anchor").filter(~is_category(SUBJECT)).group_by("subject", "object").len()
        self._add("names", anchors, SUBJECT, OBJECT, pl.lit(int(NameKind.ANCHOR)), pl.col("len"))
        senses = self._iris("disambiguates")
        ambiguous = page_title(SUBJECT).str.replace(r" \([^()]*\)$", "")
        self._add_names(senses, OBJECT, ambiguous, NameKind.DISAMBIGUATION)
        self._add("excluded", senses.unique("subject"), SUBJECT)

    def add_types(self) -> None:
        types = self._iris("type")
        self._add("excluded", types.filter(OBJECT.is_in(v.CLASSES_OF_NO_ENTITY)), SUBJECT)
        telling = ~OBJECT.is_in(v.EMPTY_CLASSES + v.CLASSES_OF_CLASSES + v.CLASSES_OF_NO_ENTITY)
        self._add("types", types.filter(telling), SUBJECT, OBJECT)
        self._add("types", self._iris("subject").filter(is_category(OBJECT)), SUBJECT, OBJECT)
        supertypes = self._iris("supertype").filter(telling | OBJECT.is_in(v.WIKIMEDIA_PAGES))
        self._add("supertypes", supertypes, SUBJECT, OBJECT)

    def add_facts(self) -> None:
        # Wikidata's classes are entities as well.
        subclasses = self._iris("supertype").filter(is_item(SUBJECT))
        facts = pl.concat([self._iris("fact", "name fact", "broader", "subject", "about"), subclasses])
        facts = facts.filter(~is_category(OBJECT))
        leaves_kb = (is_dbpedia(SUBJECT) & ~is_dbpedia(OBJECT)) | (is_item(SUBJECT) & ~is_item(OBJECT))
        is_address = facts.select(leaves_kb | OBJECT.str.contains("^(?:mailto|tel):")).to_series()
        self._add("facts", facts.filter(~is_address), SUBJECT, PREDICATE, OBJECT)
        values = plain_values(
            note_value_nodes(self._literals("fact", "name fact", "subject", "address"), self._triples)
        )
        for literals in (values, facts.filter(is_address), self._iris("address")):
            self._add("literals", literals, SUBJECT, PREDICATE, OBJECT)

    def add_links(self) -> None:
        # Outside DBpedia, `seeAlso` mostly points at documents.
        links = self._iris("link").filter(is_dbpedia(SUBJECT), is_dbpedia(OBJECT), ~is_category(OBJECT))
        self._add("links", links, SUBJECT, OBJECT, pl.lit(None), _NOWHERE, _NOWHERE)
        self._add("redirects", self._iris("redirect").filter(~is_category(OBJECT)), SUBJECT, OBJECT)
        same = self._iris("same")
        self._add("redirects", same.filter(is_item(SUBJECT), is_item(OBJECT)), SUBJECT, OBJECT)
        self._add_same(same.filter(~is_item(SUBJECT), is_item(OBJECT)), SUBJECT, pl.lit(site_of(v.WD)), OBJECT)
        pages = same.filter(~is_dbpedia(SUBJECT), is_dbpedia(OBJECT) | is_wikipedia(OBJECT))
        self._add_wikipedia_links(pages, SUBJECT, OBJECT)

    def add_entities(self) -> None:
        # DBpedia's `name` is whatever an infobox said. Its titles are labels, which another file may hold.
        names = self._literals("name fact").filter(PREDICATE.str.contains("[/#:]name$"), ~is_dbpedia(SUBJECT))
        titles = self._best(pl.concat([self._literals("label"), names]), v.LABELS)
        descriptions = self._best(self._literals("description"), v.DESCRIPTIONS)
        stating = [
            part["id"] for table in ("types", "facts", "literals", "links") for part in self.tables.get(table, [])
        ]
        subjects = pl.concat([titles["subject"], descriptions["subject"], self._literals("alias")["subject"], *stating])
        entities = (
            subjects.unique(maintain_order=True)
            .to_frame()
            .join(titles.select("subject", title=OBJECT), on="subject", how="left", maintain_order="left")
            .join(descriptions.select("subject", "object"), on="subject", how="left", maintain_order="left")
        )
        title, description = pl.col("title").str.strip_chars(), OBJECT.str.head(DESCRIPTION_LENGTH)
        self._add("entities", entities, SUBJECT, title, description, pl.lit(None), pl.lit(None))
        self._add_same(entities.filter(is_dbpedia(SUBJECT)), SUBJECT, wikipedia_site(SUBJECT), page_title(SUBJECT))
