"""The jobs around a list of one's own, each on a small and a large input, from the shell, Python and HTTP."""

import csv
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import docx
import requests
from figures import record
from generated import texts
from list_peers import made_up_join
from loading import empty
from measure import KILOLINK, kilolink, median_seconds, scratch
from serving import listening

from kilolink import Store

_SIZES = (200, 20_000)  # of the list and of the table


def _answered(review: Path) -> Path:
    """The review with every other value marked as no entity."""
    with review.open(encoding="utf-8-sig", newline="") as file:
        headings, *rows = csv.reader(file)
    for row in rows[::2]:
        row[headings.index("Answer")] = "No entity"
    with scratch("answered.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([headings, *rows])
    return scratch("answered.csv")


def _word_file(paragraphs: list[str]) -> Path:
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(str(scratch("report.docx")))
    return scratch("report.docx")


def _jobs(store: Store, address: str, size: int) -> None:
    def time(
        job: str, command: tuple, python: Callable[[], object], http: Callable[[], requests.Response] | None = None
    ) -> None:
        seconds = {"shell": kilolink(*command, home=store.home).seconds, "Python": median_seconds(python, 1)}
        if http:
            seconds["HTTP"] = median_seconds(lambda: http().raise_for_status(), 3 if size == _SIZES[0] else 1)
        record("list jobs", f"{job}, with {size:,}", seconds)

    listed, table, _ = made_up_join(size)
    kb, review, workbook = f"list{size}", scratch("review.csv"), scratch("linked.xlsx")
    report, name = (
        _word_file(texts("wikinews-nil")[: size // 200]),
        listed.read_text("utf-8").split("\n")[1].split(",")[1],
    )
    review.unlink(missing_ok=True)

    def upload(path: Path, route: str, options: str = "") -> Callable[[], requests.Response]:
        return lambda: requests.post(f"{address}/api/{route}/file?name={path.name}&kb={kb}{options}", path.read_bytes())

    link = ("link", "table", table, "--kb")
    time("Link to a file", (*link, listed), lambda: store.link_table(table, kb=listed))
    time("Load the list", ("load", listed, "--kb", kb), lambda: store.load(listed, kb=f"{kb}b"))
    store.link_table([["name"], [name]], kb=kb)
    time("Link to the list", (*link, kb), lambda: store.link_table(table, kb=kb), upload(table, "tables"))
    time(
        "Add a column, as a workbook",
        (*link, kb, "--add", "id", "-o", workbook),
        lambda: store.link_table(table, kb=kb, add=["id"]),
        upload(table, "tables", "&add=id&format=xlsx"),
    )
    time(
        "Link a Word file",
        ("link", "text", report, "--kb", kb),
        lambda: list(store.link_texts(store.read_texts(report), kb=kb)),
        upload(report, "text"),
    )
    time(
        "Link and write a review",
        (*link, kb, "--review", review),
        lambda: store.write_review(store.link_table(table, kb=kb), review),
    )
    answers = _answered(review)
    time("Import its answers", ("corrections", "import", answers), lambda: store.import_corrections(answers))
    correction = {"kbs": [kb], "row": ["Nobody at all"], "column": 0, "entity": None}
    put = median_seconds(lambda: requests.put(f"{address}/api/corrections", json=correction).raise_for_status())
    record("list jobs", f"Correct one cell, with {size:,}", {"HTTP": put})
    trained = kilolink("train", "--kb", kb, home=store.home)  # A second time, there would be nothing new to learn.
    record("list jobs", f"Train, with {size:,}", {"shell": trained.seconds})
    time(
        "Search",
        ("query", "search", name),
        lambda: store.search(name),
        lambda: requests.get(f"{address}/api/search?q={quote(name)}"),
    )
    export, backup = scratch("list.kilolink"), scratch("backup.zip")
    time("Export", ("kb", "export", kb, "-o", export), lambda: store.export(kb, export))
    time("Back up", ("db", "backup", backup), lambda: store.backup(backup))


def main() -> None:
    with Store(empty(scratch("first"))) as store:
        with listening(*KILOLINK, "serve", "--port", 0, home=store.home) as port:
            for size in _SIZES:
                _jobs(store, f"http://127.0.0.1:{port}", size)
        store.stop_database()
