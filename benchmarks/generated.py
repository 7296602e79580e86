"""Generated inputs, for measuring at sizes that the real data does not have."""

import bz2
import csv
import json
import os
import random
import re
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from xml.sax.saxutils import escape

import smart_open
from measure import DATA

from kilolink import Store
from kilolink.common.names import unqualified

_SYLLABLES = [
    first + second for first in "b d f g k l m n p r s t v z th sh".split() for second in "a e i o u ar en".split()
]
_TARGET = re.compile(rb"(<title>|\[\[|<redirect title=\")(?![^\[\]|<\"\n]*:)([^\[\]|<#\"\n]+)")


def wikipedia_parts() -> Iterator[bytes]:
    """The head of the first export, the pages of each, and the end."""
    for at, path in enumerate(sorted((DATA / "wikipedia").iterdir())):
        xml = bz2.decompress(path.read_bytes())
        if not at:
            yield xml[: xml.index(b"<page>")]
        yield xml[xml.index(b"<page>") : xml.rindex(b"</mediawiki>")]
    yield b"</mediawiki>\n"


def larger_wikipedia(folder: Path, copies: int, *, edited: bool = False) -> Path:
    """Each copy after the first has titles and link targets of its own, so entities and names grow with the text."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    head, *pages, end = wikipedia_parts()
    marked = [_TARGET.sub(b"\\1\\2\0", _edited(part) if edited else part) for part in pages]

    def write(copy: int) -> None:
        ending = f" {_SYLLABLES[copy]}".encode() if copy else b""
        with smart_open.open(folder / f"{copy}.xml.zst", "wb") as file:
            file.writelines(chain([head], (part.replace(b"\0", ending) for part in marked), [end]))

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(write, range(copies)))
    return folder


def _edited(xml: bytes) -> bytes:
    """With a sentence and a link added to every hundredth page."""
    pages = xml.split(b"</text>")
    pages[:-1:100] = [page + b"\n\nIt has been compared to [[Venice]]." for page in pages[:-1:100]]
    return b"</text>".join(pages)


def edited_wikipedia(path: Path) -> Path:
    with smart_open.open(path, "wb") as file:
        file.write(_edited(b"".join(wikipedia_parts())))
    return path


class Wikis:
    """Wikis of made-up names in real words. A fifth of their names are the titles of real KBs' pages."""

    def __init__(self, store: Store) -> None:
        self.random = random.Random(0)
        background = store.snapshot.index("wikipedia")
        self.words = re.findall(r"\b[a-z]+\b", " ".join(background.descriptions.take(background.has_page.nonzero()[0])))
        collections = [store.snapshot.index(kb.name) for kb in store.snapshot.collections]
        famous = background.titles.take((-background.popularity).argsort()[:30_000])
        shared = famous + [title for index in collections for title in index.titles.take(index.has_page.nonzero()[0])]
        self.shared = [title for title in shared if ":" not in title]

    def _name(self) -> str:
        choose = self.random
        if choose.random() < 0.2:
            return choose.choice(self.shared)
        words = ("".join(choose.choices(_SYLLABLES, k=choose.randint(2, 3))) for _ in range(choose.randint(1, 2)))
        return " ".join(words).title()

    def write(self, path: Path, pages: int, sentences: int = 5) -> Path:
        choose, titles = self.random, list(dict.fromkeys(self._name() for _ in range(pages)))
        with path.open("w", encoding="utf-8") as file:
            file.write(f"<mediawiki><siteinfo><base>https://{path.stem}.example.org/wiki/Home</base></siteinfo>\n")
            for title in titles:
                targets = (titles[int(len(titles) * choose.random() ** 3)] for _ in range(sentences))
                starts = (choose.randrange(len(self.words)) for _ in range(sentences))
                lines = (
                    f"[[{to}]] {' '.join(self.words[at : at + 9])}." for to, at in zip(targets, starts, strict=True)
                )
                text = escape(f"'''{title}''' is near {' '.join(lines)}")
                file.write(f"<page><title>{escape(title)}</title><revision><text>{text}</text></revision></page>\n")
            file.write("</mediawiki>\n")
        return path

    def many(self, folder: Path, count: int, pages: int) -> Path:
        """With sizes as in Zipf's law."""
        folder.mkdir(exist_ok=True)
        weights = [1 / (rank + 10) for rank in range(count)]
        for rank, weight in enumerate(weights):
            self.write(folder / f"generated{rank}.xml", round(pages * weight / sum(weights)))
        return folder


def table_of_facts(store: Store, path: Path, rows: int) -> Path:
    """Entities of DBpedia without their qualifiers, beside the value of one of their facts."""
    index = store.snapshot.index("dbpedia")
    facts = index.fact_properties.argsort(kind="stable")[:: max(len(index.fact_properties) // rows, 1)][:rows]
    columns = index.facts.offsets.searchsorted(facts, "right") - 1, index.facts.values[facts]
    names = ([unqualified(title) for title in index.titles.take(column)] for column in columns)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Name", "Value"), *zip(*names, strict=True)])
    return path


def long_list(path: Path, rows: int) -> Path:
    """Firms with made-up names, of which all share a word, each with an alias, a type, a parent and two literals."""
    choose = random.Random(0)

    def word() -> str:
        return "".join(choose.choices(_SYLLABLES, k=choose.randint(2, 3))).title()

    def firm(at: int) -> list[object]:
        name, parent = f"{word()} {word()}", f"F{choose.randrange(at // 100 + 1):07}"
        return [f"F{at:07}", f"{name} Trading", name, choose.choice(_SYLLABLES), parent, word(), choose.randrange(9999)]

    with path.open("w", encoding="utf-8", newline="") as file:
        heading = ["id", "name", "aliases", "type", "parent", "town", "employees"]
        csv.writer(file).writerows(chain([heading], map(firm, range(rows))))
    return path


def texts(*names: str) -> list[str]:
    lines = (line for name in names for line in (DATA / "texts" / f"{name}.jsonl").read_text("utf-8").split("\n"))
    return [json.loads(line)["text"] for line in lines if line]


def corpus(path: Path, documents: Sequence[str], megabytes: float) -> Path:
    """The documents over and over. Nothing is remembered from one to the next."""
    copies = max(round(megabytes * 1e6 / sum(len(text.encode()) for text in documents)), 1)
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in documents) * copies)
    return path
