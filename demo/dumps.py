"""The little wikis that ship with Kilolink: a background, and three collections on public-domain fiction."""

import shutil
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from ..api.store import Store
from ..common.errors import InputError

DATA = Path(__file__).with_name("data")


def copy_files(folder: Path) -> None:
    """Copy the demo's files into a new folder, as the user's own to edit."""
    if folder.exists():
        raise InputError(f"{folder} exists already: name a new folder")
    for file in DATA.rglob("*.*"):
        copy = folder / file.relative_to(DATA)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def load_demo(store: Store) -> None:
    """Load the KBs `wikipedia`, `holmes`, `oz` and `arthur`."""
    store.load([DATA / "wikipedia.xml"], kb="wikipedia", role="background", replace=True)
    store.load_each(DATA / "wikis", replace=True)


def ensure_demo(store: Store) -> None:
    """Load the wikis and the list `staff`, unless the store still holds them as they were last loaded."""
    stamp = store.home / "demo-loaded"
    if not stamp.exists() or stamp.read_text() != _state(store):
        load_demo(store)
        store.load(DATA / "lists" / "staff.csv", kb="staff", role="list", replace=True)
        stamp.write_text(_state(store))


def _state(store: Store) -> str:
    digest = sha256(repr((version("kilolink"), sorted((kb.name, kb.load, kb.source) for kb in store.kbs()))).encode())
    for dump in sorted([*DATA.rglob("*.xml"), *DATA.glob("lists/*")]):
        digest.update(dump.read_bytes())
    return digest.hexdigest()
