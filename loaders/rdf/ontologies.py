"""Thesauri and ontologies, whose terms are entities. They are read whole, as a term is spread over several nodes."""

import polars as pl

from ..closure import closure
from ..records import SCHEMAS, Records, Site
from . import vocabulary as v
from .syntax import BLANK, OBJECT, PREDICATE, SUBJECT, TAG
from .to_records import sort_triples

OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
XL = "http://www.w3.org/2008/05/skos-xl#"
TYPE, LABEL, SUBCLASS_OF = v.RDF + "type", v.RDFS + "label", v.RDFS + "subClassOf"
ALIAS, DEFINITION, BROADER = v.SKOS + "altLabel", v.SKOS + "definition", v.SKOS + "broader"
DEPRECATED, REPLACED_BY = v.OWL + "deprecated", v.DCT + "isReplacedBy"
PARENT, PART_OF = "property:parent", "property:part_of"
_CLASSES = [v.OWL + "Class", v.RDFS + "Class"]
_SCHEMA_NAMESPACES = [v.RDF, v.RDFS, v.OWL, v.SKOS, XL, OBO_IN_OWL]
_PART_OF = r"(?i)(?:^|[/#_ ])(?:is[_ ]?)?part[_ ]?of$|/BFO_0000050$"

# Properties that get a plain title, whatever the file calls them, with their URIs.
_TITLED = {
    PARENT: SUBCLASS_OF,
    PART_OF: OBO + "BFO_0000050",
    **{
        f"property:{scope} synonym": f"{OBO_IN_OWL}has{scope.title()}Synonym"
        for scope in ("broad", "narrow", "related")
    },
    "property:xref": OBO_IN_OWL + "hasDbXref",
    "property:namespace": OBO_IN_OWL + "hasOBONamespace",
    "property:alternative id": OBO_IN_OWL + "hasAlternativeId",
}
# Their values are text, or nodes that hold the text.
_WORDINGS = {
    **{XL + label: v.SKOS + label for label in ("prefLabel", "altLabel", "hiddenLabel")},
    **dict.fromkeys([OBO_IN_OWL + "hasExactSynonym", OBO + "IAO_0000118", ALIAS], ALIAS),
    **dict.fromkeys([OBO_IN_OWL + "hasDefinition", OBO + "IAO_0000115", DEFINITION], DEFINITION),
    **{uri: key for key, uri in _TITLED.items() if uri.startswith(OBO_IN_OWL)},
    OBO_IN_OWL + "hasSynonym": "property:related synonym",
    v.SKOS + "scopeNote": v.SKOS + "scopeNote",
}
_TEXT_OF_NODE = [XL + "literalForm", v.RDF + "value", LABEL]
_EDITORS_NOTES = [OBO_IN_OWL + name for name in ("created_by", "creation_date", "inSubset", "consider")]
_NAMES = [*v.LABELS, ALIAS, v.SKOS + "hiddenLabel"]
_IS_NODE = TAG.is_null()


def _subjects(triples: pl.DataFrame, *conditions: pl.Expr) -> pl.Series:
    return triples.filter(*conditions, ~SUBJECT.str.starts_with(BLANK))["subject"].unique().implode()


def _is_class() -> pl.Expr:
    return (PREDICATE == SUBCLASS_OF) | (PREDICATE == TYPE) & OBJECT.is_in(_CLASSES)


def _is_term() -> pl.Expr:
    is_concept = (PREDICATE == TYPE) & (OBJECT == v.SKOS + "Concept")
    return _is_class() | is_concept | PREDICATE.is_in([v.SKOS + "prefLabel", XL + "prefLabel", BROADER])


def is_vocabulary(samples: list[pl.DataFrame]) -> bool:
    """Whether files hold terms, rather than data that comes with its schema."""
    triples = pl.concat(samples)
    terms = _subjects(triples, _is_term())
    in_schema = _subjects(triples, PREDICATE == TYPE, OBJECT.str.contains_any(_SCHEMA_NAMESPACES))
    individuals = _subjects(triples, PREDICATE == TYPE, ~OBJECT.str.contains_any(_SCHEMA_NAMESPACES))
    wordings = triples.filter(PREDICATE.is_in(list(_WORDINGS)), _IS_NODE)["object"].implode()
    is_data = (
        ~SUBJECT.is_in(terms) & ~SUBJECT.is_in(wordings) & (SUBJECT.is_in(individuals) | ~SUBJECT.is_in(in_schema))
    )
    # A sample is the start of a file, so one that holds little but data may stand for far more.
    counts = [[len(_subjects(sample, kind)[0]) for kind in (SUBJECT.is_in(terms), is_data)] for sample in samples]
    return any(of_terms for of_terms, _ in counts) and all(of_terms >= of_data for of_terms, of_data in counts)


def sort_vocabulary(triples: pl.DataFrame, site: Site) -> Records:
    """The triples may have blank nodes."""
    triples = _with_plain_wordings(triples.filter(~PREDICATE.is_in(_EDITORS_NOTES)))
    triples = _with_hierarchy(_with_readable_labels(triples))
    triples = triples.filter(~SUBJECT.str.starts_with(BLANK), ~(_IS_NODE & OBJECT.str.starts_with(BLANK)))
    triples, redirects, retired = _without_deprecated(triples)
    records = sort_triples(triples, site)
    titled = [(key, key.removeprefix("property:"), uri) for key, uri in _TITLED.items()]
    extend(records, "terms", pl.DataFrame(titled, SCHEMAS["terms"], orient="row"))
    extend(records, "redirects", redirects)
    extend(records, "excluded", retired.to_frame("id"))
    if left_out := len(retired) - len(redirects):
        records.warnings.append(f"deprecated terms without a replacement in the vocabulary were left out: {left_out:,}")
    return records


def extend(records: Records, table: str, rows: pl.DataFrame) -> None:
    earlier = records.tables.get(table)
    records.tables[table] = pl.concat([earlier, rows]) if isinstance(earlier, pl.DataFrame) else rows


def _with_plain_wordings(triples: pl.DataFrame) -> pl.DataFrame:
    """SKOS-XL and older OBO ontologies give each label, synonym or definition a node, which is no entity."""
    renamed = PREDICATE.replace({**_WORDINGS, OBO + "IAO_0100001": REPLACED_BY})
    is_pointer = PREDICATE.is_in(list(_WORDINGS)) & _IS_NODE
    terms = _subjects(triples, _is_term())
    pointers = triples.filter(is_pointer, ~OBJECT.is_in(terms)).select(SUBJECT, renamed, node=OBJECT)
    texts = triples.filter(PREDICATE.is_in(_TEXT_OF_NODE), ~_IS_NODE).select(OBJECT, TAG, node=SUBJECT)
    nodes = pl.concat([pointers["node"], triples.filter(PREDICATE == XL + "literalForm")["subject"]])
    others = triples.filter(~is_pointer, ~SUBJECT.is_in(nodes.implode())).with_columns(renamed)
    return pl.concat([others, pointers.join(texts, "node", maintain_order="left_right").drop("node")])


def _with_readable_labels(triples: pl.DataFrame) -> pl.DataFrame:
    """A class may be called `Hair_cell` or, by its IRI alone, `HairCell`. One that is merely declared is another's."""
    classes = _subjects(triples, _is_class())
    is_joined = (PREDICATE == LABEL) & SUBJECT.is_in(classes) & ~OBJECT.str.contains(" ", literal=True)
    triples = triples.with_columns(object=pl.when(is_joined).then(OBJECT.str.replace_all("_", " ")).otherwise(OBJECT))
    labelled = _subjects(triples, PREDICATE.is_in(v.LABELS), SUBJECT.is_in(classes))
    described = classes if 2 * len(labelled[0]) < len(classes[0]) else _subjects(triples, PREDICATE == SUBCLASS_OF)
    bare = described[0].to_frame("subject").filter(~SUBJECT.is_in(labelled), ~SUBJECT.is_in(v.EMPTY_CLASSES))
    words = (
        SUBJECT.str.extract(r"([^/#]+)[/#]*$").str.replace_all(r"(\p{Ll})(\p{Lu})", "$1 $2").str.replace_all("_", " ")
    )
    return pl.concat([triples, bare.with_columns(predicate=pl.lit(LABEL), object=words, tag=pl.lit(""))])


def _with_hierarchy(triples: pl.DataFrame) -> pl.DataFrame:
    """Superclasses and `some` restrictions become facts between the terms of the vocabulary."""

    def values(predicate: str, name: str) -> pl.DataFrame:
        return triples.filter(predicate == PREDICATE, _IS_NODE).select(node=SUBJECT, **{name: OBJECT})

    superclasses = triples.filter(PREDICATE == SUBCLASS_OF)
    restrictions = values(v.OWL + "onProperty", "property").join(values(v.OWL + "someValuesFrom", "filler"), "node")
    restricted = superclasses.join(restrictions, left_on="object", right_on="node")
    facts = [
        superclasses.with_columns(predicate=pl.lit(PARENT)),
        restricted.select(SUBJECT, predicate="property", object="filler", tag=TAG),
        triples.filter(PREDICATE == v.SKOS + "narrower").select(
            subject=OBJECT, predicate=pl.lit(BROADER), object=SUBJECT, tag=TAG
        ),
    ]
    named = _subjects(triples, PREDICATE.is_in(v.LABELS), ~SUBJECT.is_in(v.EMPTY_CLASSES))
    facts = pl.concat(facts).filter(_IS_NODE, SUBJECT.is_in(named), OBJECT.is_in(named))
    # Only the classes of individuals are types as well.
    types = triples.filter(PREDICATE == TYPE)["object"].unique()
    supertypes = superclasses.filter(SUBJECT.is_in(closure(types, superclasses, "subject", "object").implode()))
    triples = pl.concat([triples.filter(PREDICATE != SUBCLASS_OF), supertypes, facts])
    labelled_so = _subjects(triples, PREDICATE == LABEL, OBJECT.str.contains(r"(?i)^(?:is[_ ])?part[_ ]of$"))
    is_part = PREDICATE.str.contains(_PART_OF) | PREDICATE.is_in(labelled_so)
    return triples.with_columns(predicate=pl.when(is_part).then(pl.lit(PART_OF)).otherwise(PREDICATE))


def _without_deprecated(triples: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, pl.Series]:
    """Only the names of deprecated terms stay. Also returns the redirects to their replacements, and their ids."""
    is_marked = (PREDICATE == DEPRECATED) & OBJECT.str.to_lowercase().is_in(["true", "1"])
    retired = _subjects(triples, is_marked | (PREDICATE == TYPE) & (OBJECT == v.OWL + "DeprecatedClass"))
    named = _subjects(triples, PREDICATE.is_in(v.LABELS))
    as_iri = (
        pl.when(OBJECT.is_in(named)).then(OBJECT).otherwise(OBJECT.str.replace(r"^(\w+):(\w+)$", OBO + "${1}_${2}"))
    )
    replacements = [
        triples.filter(PREDICATE == REPLACED_BY).select(id=SUBJECT, target=as_iri),
        triples.filter(PREDICATE == v.DCT + "replaces").select(id=OBJECT, target=SUBJECT),
    ]
    old, new = pl.col("id"), pl.col("target")
    redirects = pl.concat(replacements).filter(old.is_in(retired), new.is_in(named), old != new)
    is_retired = SUBJECT.is_in(retired)
    unmarked = pl.when(is_retired).then(OBJECT.str.replace(r"(?i)^obsolete[ _:]+", "")).otherwise(OBJECT)
    triples = triples.filter(~is_retired | PREDICATE.is_in(_NAMES), PREDICATE != v.DCT + "replaces")
    return triples.with_columns(object=unmarked), redirects.unique("id", keep="first"), retired[0]
