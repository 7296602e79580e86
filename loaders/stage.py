"""Writing an assembled KB into the graph, where it stays invisible until it is published."""

import polars as pl

from ..cypher.bulk import gather, send
from ..cypher.graph import Graph
from ..cypher.model import KB
from .assemble import Assembly

_LISTS = ["names", "name_counts", "name_kinds", "fact_properties", "fact_values", "external"]


def stage(graph: Graph, kb: KB, content: Assembly) -> None:
    nodes = len(content.entities) + len(content.redirects) + len(content.type_terms) + len(content.property_terms)
    with graph.progress.task(f"Writing the entities of {kb.name}", nodes, "nodes") as advance:

        def create(name: str, rows: pl.DataFrame, *columns: str | pl.Expr, **label: str) -> pl.DataFrame:
            """Return the node that each key became."""
            values, marks = rows.select(*columns, id="name"), {"kb": kb.name, "load": kb.load}
            made = gather(graph.run, name, values, {"node": pl.Int64}, advance=advance, **marks, **label)
            return made.with_columns(rows["id"])

        entities = create("stage/entities", content.entities, "title", "uri", "description", "has_page", *_LISTS)
        types = create("stage/terms", content.type_terms, "title", "uri", label="Type")
        create("stage/terms", content.property_terms, "title", "uri", label="Property")
        blank = (pl.lit(None).alias(column) for column in ("title", "uri"))
        redirects = create("stage/terms", content.redirects, *blank, label="Redirect")

    with graph.progress.task(f"Writing the texts of {kb.name}", kb.pages, "pages") as advance:
        for texts in content.texts():
            send(graph.run, "stage/texts", texts.join(entities, "id").drop("id").sort("node"), advance=advance)

    titles = content.property_terms
    facts = content.facts.with_columns(pl.col("property").replace_strict(titles["id"], titles["title"], default=""))
    relationships = {
        "REDIRECTS_TO": (content.redirects.select("id", "target"), redirects, entities),
        "SUBTYPE_OF": (content.supertypes.select(id="type", target="parent"), types, types),
        "HAS_TYPE": (content.types.select("id", target="type"), entities, types),
        "LINKS_TO": (content.links, entities, entities),
        "FACT": (facts, entities, entities),
    }
    total = sum(len(rows) for rows, _, _ in relationships.values())
    with graph.progress.task(f"Writing the relationships of {kb.name}", total, "relationships") as advance:
        for name, (rows, sources, targets) in relationships.items():
            rows = rows.join(sources.rename({"node": "source"}), "id").drop("id").rename({"target": "id"})
            rows = rows.join(targets.rename({"node": "target"}), "id").drop("id").sort("source", "target")
            statement = "stage/facts" if name == "FACT" else "stage/relationships"
            send(graph.run, statement, rows, type=name, advance=advance)
