"""A large KB for an empty local store is imported by `neo4j-admin`, which needs no transactions.

The importer only makes whole graphs. So it builds one beside the server's, which is replaced if it is still empty.
The new graph is in the state of a load that has passed its point of no return, and is finished as such.
"""

import json
import shutil
from pathlib import Path

from ..content import Content
from ..local.disk import naming_the_disk
from ..local.importer import adopt_graph, build_graph
from ..local.java import AdminError
from ..local.server import LocalServer
from ..model import KB
from ..turns import SharedGraph
from .csv_files import NotForCsvError, write_graph_files
from .stage import count_relationships, require_room_for
from .versions import node_properties

LEAST_ROWS = 600_000  # of nodes and relationships. An import starts Java twice, so smaller KBs are staged.


def worth_importing(graph: SharedGraph, content: Content) -> bool:
    return graph.own_server is None and content.nodes + count_relationships(content) >= LEAST_ROWS and _is_empty(graph)


def import_graph(graph: SharedGraph, kb: KB, content: Content, scratch: Path) -> bool:
    """Leave the content in the graph, for the next writer to finish. If the result is False, nothing is changed."""
    server, tables, draft = LocalServer(graph.home, graph.progress), scratch / "csv", scratch / "imported"
    store = {"store": "kilolink", "changing": True, "incoming": json.dumps(node_properties(kb, content))}
    require_room_for(graph, kb, content)
    try:
        with naming_the_disk(scratch):
            total = content.nodes + count_relationships(content)
            with graph.progress.task(f"Preparing the import of {kb.name}", total, "rows") as advance:
                files = write_graph_files(kb, content, store, tables, advance)
            with graph.progress.task(f"Importing {kb.name}"):
                build_graph(server, files, draft)
            shutil.rmtree(tables)
            graph.server()  # A server that has stopped for idleness may write to its log as it starts.
            position = server.folder.log_position()
            return _is_empty(graph) and adopt_graph(server, draft, position)
    except NotForCsvError:
        return False
    except AdminError as error:
        graph.progress.note(f"The import failed, so {kb.name} is written more slowly: {error}")
        return False
    finally:
        for folder in (tables, draft):
            shutil.rmtree(folder, ignore_errors=True)


def _is_empty(graph: SharedGraph) -> bool:
    """Whether it holds nothing of a user's, not even an index."""
    return graph.run("store/is_empty")[0]["empty"] and not graph.run("store/foreign_indexes")
