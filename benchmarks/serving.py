"""Named queries, and the HTTP routes."""

import http.client
import json
import re
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode

from figures import record
from generated import texts
from measure import DATA, HOME, KILOLINK, environment, median_seconds

from kilolink import Store
from kilolink.engine.evaluation.gold_tables import read_gold_sets

Request = tuple[str, str]  # a path, and a body in JSON or as a form
_ARGUMENTS = {
    "search": ["John Smith"],
    "counterparts": ["wikipedia:United States"],
    "coverage": ["wikipedia:United States"],
    "facts": ["wikipedia:United States"],
    "saved": ["wikipedia:United States"],
    "path": ["gameofthrones:Jon Snow", "harrypotter:Hermione Granger"],
    "missing": ["gameofthrones"],
    "origins": ["gameofthrones"],
    "related": ["gameofthrones"],
    "overlap": ["gameofthrones", "southpark"],
    "statistics": [],
}


@contextmanager
def listening(*command: object, home: Path = HOME) -> Iterator[int]:
    """Runs a server that prints its address, and gives its port."""
    options = {"env": environment(home), "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(list(map(str, command)), **options) as server:
        try:
            port = next(int(found[1]) for line in server.stderr if (found := re.search(r"127\.0\.0\.1:(\d+)", line)))
            threading.Thread(target=server.stderr.read, daemon=True).start()  # A full pipe would stop the server.
            yield port
        finally:
            server.terminate()


def post_all(port: int, requests: Sequence[Request], clients: int = 1, seconds: float = 0) -> list[tuple[int, bytes]]:
    """Each request once and in order, or over and over for so many seconds."""
    end = time.monotonic() + seconds

    def client(number: int) -> list[tuple[int, bytes]]:
        connection, answers = http.client.HTTPConnection("127.0.0.1", port), []
        own = requests[len(requests) * number // clients : len(requests) * (number + 1) // clients]
        for path, body in cycle(own) if seconds else own:
            if seconds and time.monotonic() > end:
                break
            kind = "application/json" if body.startswith("{") else "application/x-www-form-urlencoded"
            connection.request("POST", path, body, {"content-type": kind})
            answers.append(((response := connection.getresponse()).status, response.read()))
        return answers

    with ThreadPoolExecutor(clients) as threads:
        return [answer for answers in threads.map(client, range(clients)) for answer in answers]


def batches(path: str, names: Sequence[str]) -> list[Request]:
    tens = (names[at : at + 10] for at in range(0, len(names), 10))
    queries = ({f"q{at}": {"query": name, "limit": 3} for at, name in enumerate(ten)} for ten in tens)
    return [(path, urlencode({"queries": json.dumps(batch)})) for batch in queries]


def _queries(store: Store) -> None:
    seconds = {name: median_seconds(partial(store.query, name, *arguments)) for name, arguments in _ARGUMENTS.items()}
    record("interfaces", "The slowest named query", {"Python": max(seconds.values())})
    around = median_seconds(partial(store.neighbours, "wikipedia:United States", depth=2))
    record("interfaces", "The neighbours of the United States, to depth 2", {"Python": around})


def main() -> None:
    with Store(HOME) as store:
        _queries(store)
    [gold] = read_gold_sets([DATA / "tables" / "250wt"])
    names = [table.rows[row][column] for table in gold.tables for row, column in filter(table.has, table.targets)]
    reconciliation = batches("/reconcile/dbpedia", names[:5000])
    news = [("/api/text", json.dumps({"text": text})) for text in texts("wikinews-nil")]
    tables = [("/api/tables", json.dumps({"rows": table.rows[:21], "kb": "dbpedia"})) for table in gold.tables]
    with listening(*KILOLINK, "serve", "--port", 0) as port:
        for job, requests in {"One news text": news, "A table of 20 rows, against DBpedia": tables}.items():
            record("interfaces", job, {"HTTP": median_seconds(partial(post_all, port, requests), 3) / len(requests)})
        seconds = median_seconds(partial(post_all, port, reconciliation, 8), 3)
        record(
            "load", "Reconciliation queries a second, from 8 clients", {"Kilolink": 10 * len(reconciliation) / seconds}
        )
        mixed = [request for three in zip(news, tables, reconciliation, strict=False) for request in three]
        statuses = [status for status, _ in post_all(port, mixed, 32, seconds=10)]
        record("load", "Mixed requests that 32 clients make in 10 seconds", {"Kilolink": len(statuses)})
        record("load", "Those that fail", {"Kilolink": sum(status != 200 for status in statuses)})
