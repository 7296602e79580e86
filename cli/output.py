"""Where results go: standard output, or a file that is replaced only by a whole one."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, TextIO

from typer import Option

from ..common.errors import InputError
from ..common.files import open_draft, replacing
from ..common.wording import count_of
from .console import console

if TYPE_CHECKING:
    from rich.console import Console

    from ..api.store import Store
    from ..common.progress import Progress
    from ..common.resumable import Produce
    from ..engine.tables.results import LinkedTable
    from ..engine.text.documents import LinkedText

Output = Annotated[Path | None, Option("-o", "--output", help="Write to this file.", dir_okay=False)]
Save = Annotated[bool, Option("--save", help="Also save the links to the graph.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="Of the files that are read, such as cp1250. Default: detected.")
]
_SAVED_TOGETHER = 200


def choose_format(format: str | None, output: Path | None, by_suffix: Mapping[str, str], default: str) -> str:
    if format or not output or (output.exists() and not output.is_file()):
        return format or default
    if output.suffix.lower() not in by_suffix:
        raise InputError(
            f"the name {output.name} does not tell the format: give --format, or use {', '.join(by_suffix)}"
        )
    return by_suffix[output.suffix.lower()]


class Failures:
    """The bad files and lines of a corpus. Each is told at once, and the command fails when the rest is done."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._count = progress, 0

    def report(self, error: InputError) -> None:
        self._count += 1
        self._progress.note(f"kilolink: {error}")

    def unless_all[T](self, items: Iterable[T]) -> Iterator[T]:
        """If nothing could be read the command ends here, so that an earlier output is kept."""
        found = False
        for item in items:
            found = True
            yield item
        if self._count and not found:
            sys.exit(1)

    def finish(self) -> None:
        if self._count:
            sys.exit(f"kilolink: the rest is done, but {self._count:,} of the files or lines could not be read")


def _is_file(output: Path) -> bool:
    """False for a device or a pipe, which is written to and never replaced."""
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"{output} cannot be written: name a file in a folder that exists")
    return output.is_file() or not output.exists()


@contextmanager
def opened_bytes(output: Path | None) -> Iterator[IO[bytes]]:
    if output is None:
        with open(sys.stdout.fileno(), "wb", closefd=False) as file:
            yield file
    elif _is_file(output):
        with replacing(output.resolve()) as draft, open_draft(draft, output) as file:
            yield file
    else:
        with open_draft(output, output) as file:
            yield file


@contextmanager
def opened(output: Path | None) -> Iterator[TextIO]:
    with opened_bytes(output) as file:
        encoding = sys.stdout.encoding if file.isatty() else "utf-8"
        with io.TextIOWrapper(file, encoding, "replace", newline="", line_buffering=file.isatty()) as text:
            yield text


def show_each[T](results: Iterable[T], output: Path | None, show: Callable[[Console, T], None]) -> None:
    """A terminal gets the results only after the progress bar has gone."""
    with opened(output) as file:
        screen = console(file)
        for result in list(results) if file.isatty() else results:
            show(screen, result)


def write_corpus(
    store: Store, output: Path | None, inputs: Sequence[str], options: object, produce: Produce, head: bytes = b""
) -> None:
    """From files to a file, an interrupted run is continued if the inputs, options and KBs are still the same."""
    from hashlib import sha256

    from ..common.resumable import write_resumably

    if output is None or not _is_file(output) or not all(map(os.path.isfile, inputs)):
        with opened_bytes(output) as file:
            file.write(head)
            file.writelines(produce(0))
        return

    def resumed(done: int) -> Iterable[bytes]:
        if done:
            store.progress.note(f"Resuming an interrupted run, after {count_of(done, 'input')}")
        return produce(done)

    files = [(file, (status := os.stat(file)).st_size, status.st_mtime_ns) for file in inputs]
    job = repr((files, options, [vars(kb) for kb in store.kbs()])).encode(errors="surrogatepass")
    write_resumably(output.resolve(), sha256(job).hexdigest(), resumed, head=head)


def saving[Linked: ("LinkedTable", "LinkedText")](store: Store, results: Iterator[Linked]) -> Iterator[Linked]:
    while some := list(islice(results, _SAVED_TOGETHER)):
        store.save(some)
        yield from some
