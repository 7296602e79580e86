"""Checking by its plan that a stranger's query only reads the graph.

Neo4j's read access mode stops writes. It still lets a query list users and settings, end other transactions and, on
a user's own server, read files and URLs.
"""

import re

from ..common.errors import InputError
from .free import Parameters, explain, operators
from .graph import Graph

PROCEDURES = frozenset(
    {
        *("db.labels", "db.relationshipTypes", "db.propertyKeys"),
        *("db.schema.visualization", "db.schema.nodeTypeProperties", "db.schema.relTypeProperties"),
        *("db.index.fulltext.queryNodes", "db.index.fulltext.queryRelationships"),
    }
)
_HARMLESS_COMMANDS = {"ShowIndexes", "ShowConstraints"}


def check_confined(graph: Graph, query: str, parameters: Parameters, timeout: float | None) -> None:
    summary = explain(graph, query, parameters, timeout)
    if summary.query_type != "r" or not summary.plan:
        raise InputError("only queries that read the graph are allowed here")
    plugins = graph.run("explore/plugin_functions")[0]["names"]
    for name, details in operators(summary.plan):
        # A subquery within an expression is no step of the plan: the planner spells it out in a step's details.
        details = details.replace("`", "")
        if name == "LoadCSV" or "LOAD CSV " in details:
            raise InputError("LOAD CSV is not allowed here")
        if name.startswith(("Show", "Terminate")) and name not in _HARMLESS_COMMANDS:
            raise InputError(f"{name} is not allowed here")
        called = re.findall(r"ResolvedCall\(([^(]*)", details)
        if name == "ProcedureCall":
            called.append(details.partition("(")[0])
        refused = [procedure for procedure in called if procedure not in PROCEDURES]
        refused += [function for function in plugins if f"{function.lower()}(" in details.lower()]
        if refused:
            raise InputError(f"{refused[0]} is not allowed here")
