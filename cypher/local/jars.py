"""Neo4j's jars: fetched at first use into the user's cache folder, and checked against `jars.tsv` at every start."""

import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import platformdirs
from filelock import FileLock

from ...common.errors import GraphError
from ...common.files import expanded, replacing
from ...common.progress import Progress

JAR_LIST = Path(__file__).with_name("jars.tsv")
_DOWNLOAD_THREADS = 8


@dataclass(frozen=True)
class Jar:
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(filter(None, [self.artifact, self.version, self.classifier])) + ".jar"

    def is_at(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


@cache
def listed_jars() -> list[Jar]:
    rows = (line.split("\t") for line in JAR_LIST.read_text().splitlines()[1:])
    return [Jar(group, name, version, kind, int(size), sha256) for group, name, version, kind, size, sha256 in rows]


def neo4j_version() -> str:
    return next(jar.version for jar in listed_jars() if (jar.group, jar.artifact) == ("org.neo4j", "neo4j"))


def cache_folder() -> Path:
    """Shared by all of a user's stores."""
    return platformdirs.user_cache_path("kilolink") / f"neo4j-{neo4j_version()}"


def install(jars: list[Jar], folder: Path, progress: Progress) -> None:
    """Bring into `folder` the jars that are missing or damaged there."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "install.lock"):
        missing = [jar for jar in jars if not jar.is_at(folder / jar.name)]
        if not missing:
            return
        size = sum(jar.size for jar in missing)
        progress.note(f"Installing Neo4j Community {neo4j_version()} (GPL-3, {size / 1e6:.0f} MB) in {folder}")
        downloads = folder / "downloads"
        shutil.rmtree(downloads, ignore_errors=True)  # jgo would take a partial file for a whole one
        pool = ThreadPoolExecutor(_DOWNLOAD_THREADS)
        try:
            with progress.task("Fetching Neo4j", size, "B") as advance:
                for jar in pool.map(lambda jar: _fetch(jar, folder, downloads), missing):
                    advance(jar.size)
        finally:
            pool.shutdown(cancel_futures=True)
            shutil.rmtree(downloads, ignore_errors=True)


def _fetch(jar: Jar, folder: Path, downloads: Path) -> Jar:
    if offline := os.environ.get("KILOLINK_NEO4J_JARS"):
        source = expanded(offline) / jar.name
        if not source.is_file():
            raise GraphError(f"KILOLINK_NEO4J_JARS names {offline}, which has no {jar.name}")
    else:
        source = _download(jar, downloads)
    with replacing(folder / jar.name) as draft:
        shutil.copyfile(source, draft)
        if not jar.is_at(draft):
            raise GraphError(f"{source} does not have the SHA-256 sum of Neo4j's own jar, so it was not installed")
    return jar


def _download(jar: Jar, downloads: Path) -> Path:
    from jgo.maven import MavenContext

    mirror = os.environ.get("KILOLINK_NEO4J_MIRROR")
    maven = MavenContext(
        repo_cache=downloads, remote_repos={"mirror": mirror.rstrip("/")} if mirror else None, timeout=60
    )
    try:
        return maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(jar.classifier).resolve()
    except (OSError, RuntimeError, ValueError) as error:  # their text may hold a mirror's password
        cause = "it is not there" if isinstance(error, RuntimeError) else type(error).__name__
        raise GraphError(
            f"cannot download {jar.name} from {'the mirror' if mirror else 'the Maven repository'} ({cause}): "
            "try again, or set KILOLINK_NEO4J_MIRROR to a Maven mirror or KILOLINK_NEO4J_JARS to a folder of the jars"
        ) from error
