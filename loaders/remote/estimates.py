"""What a load will roughly take, to be said before it begins."""

from pathlib import Path
from typing import NamedTuple

from rich.filesize import decimal

from ...common.progress import Progress
from ...cypher.local.disk import free_bytes, require_room
from .downloads import Download

_DOWNLOAD_RATE = 5e6  # bytes a second, which is about what Wikimedia grants one connection


class _Cost(NamedTuple):
    rate: float  # the packed bytes that two cores load in a second
    disk: float  # the bytes of downloads, temporary files, graph and indexes for each packed byte


_COSTS = {
    "wikipedia": _Cost(1.3e6, 16),
    "fandom": _Cost(1e6, 25),
    "dbpedia": _Cost(0.4e6, 30),
    "wikidata": _Cost(1.5e6, 5),
}


def duration(seconds: float) -> str:
    if seconds < 90:
        return "a minute"
    return f"{seconds / 60:.0f} minutes" if seconds < 90 * 60 else f"{seconds / 3600:.0f} hours"


def announce(title: str, publisher: str, downloads: list[Download], home: Path, progress: Progress) -> None:
    """A disk that cannot even hold the downloads is refused. The rest is an estimate, so it only earns a warning."""
    size, arrived = sum(one.file.size or 0 for one in downloads), sum(one.arrived for one in downloads)
    files = f"{len(downloads)} files" if len(downloads) > 1 else "1 file"
    if not size:
        progress.note(f"{title}: {files} of unknown size")
        return
    cost, missing, free = _COSTS[publisher], max(size - arrived, 0), free_bytes(home)
    progress.note(f"{title}: {files}, {decimal(size)}" + (f", with {decimal(arrived)} already here" if arrived else ""))
    progress.note(
        f"Expect roughly {duration(missing / _DOWNLOAD_RATE)} to download at {decimal(int(_DOWNLOAD_RATE))}/s, "
        f"{duration(size / cost.rate)} to load, and {decimal(int(size * cost.disk))} of disk ({decimal(free)} free)"
    )
    require_room(home, missing, f"to download {title}")
    if size * cost.disk > free + arrived:
        progress.note("The disk may be too small: stop with Ctrl-C and set KILOLINK_HOME to a larger one")
