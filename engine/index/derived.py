"""Every cache that is derived from KBs: its name, its version, and what it depends on.

A cache file is found by its version and by a stamp of each of its inputs, so an outdated one is never opened. Raise
the version whenever a builder gives other arrays than before: tests/engine/index/test_derived.py fails until you do.
"""

from dataclasses import dataclass
from enum import Enum, auto

from ...cypher.model import KB


class Input(Enum):
    """Something that a builder reads, and that can change while the code stays the same."""

    CONTENT = auto()  # The KB's entities, names, facts and texts.
    ROLE = auto()  # Whether the KB is a collection. No builder tells a background from a reference.
    DESCRIPTION = auto()  # The KB's title and rank.
    CROSS_LINKS = auto()  # The KB's editorial and automatic links to other KBs.
    CORRECTIONS = auto()  # The cells that users have corrected.
    LESSON = auto()  # What `train` has learned about the list.
    TAUGHT = auto()  # The text models, clicks and triggers, which belong to the store and not to one KB.
    BACKGROUND = auto()  # Which KB is the background, and its content.


@dataclass(frozen=True)
class Derived:
    """One kind of cache. `built_from` names other kinds that its builder reads, whose versions then count too."""

    name: str
    version: int
    inputs: tuple[Input, ...]
    built_from: tuple["Derived", ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name}-{self.version}" if self.version else self.name

    def stamps(self, kb: KB) -> list[str]:
        """Strings that change with this KB's inputs, other than its content, which names the folder of its index."""
        stamps = {
            Input.ROLE: "collection" if kb.role == "collection" else "general",
            Input.DESCRIPTION: f"{kb.rank} {kb.title}",
            Input.CROSS_LINKS: kb.attached,
            Input.LESSON: kb.attached,
            # A reload or a user's Cypher can change corrections too, and those renew only `attached`.
            Input.CORRECTIONS: kb.attached + kb.corrected,
        }
        own = [stamps[input] for input in self.inputs if input in stamps]
        return own + [other.label for other in self.built_from]


# The index of one KB. All other caches lie in a folder that has its version, so raising it renews them all.
INDEX = Derived("index", 2, (Input.CONTENT,))

# These are opened by `Index.part`, and need nothing but the index.
FUZZY_NAMES = Derived("table-names", 2, (Input.CONTENT,))
ENTITY_PROFILES = Derived("table-profiles", 1, (Input.CONTENT,))
LITERAL_KEYS = Derived("table-literals", 1, (Input.CONTENT,))
EMBEDDINGS = Derived("embeddings", 1, (Input.CONTENT,))
ALPHABETICAL_NAMES = Derived("alphabetical", 1, (Input.CONTENT,))
LIST_FORMS = Derived("text-list-forms", 4, (Input.CONTENT,))
MENTIONS = Derived("text-mentions", 3, (Input.CONTENT, Input.ROLE))
LIST_NAMES = Derived("list-names", 3, (Input.CONTENT,))
LIST_RECORDS = Derived("list-records", 2, (Input.CONTENT,))
LIST_MEANINGS = Derived("list-meanings", 2, (Input.CONTENT,), (LIST_NAMES,))  # There is one for each encoder.

# These are opened by `Snapshot.attached`, one for each KB.
CROSS_LINKS = Derived("cross-links", 0, (Input.CONTENT, Input.CROSS_LINKS))
CORRECTIONS = Derived("corrections", 2, (Input.CONTENT, Input.CORRECTIONS))
LIST_LESSONS = Derived("list-lessons", 1, (Input.CONTENT, Input.LESSON))
COUNTERPARTS = Derived("text-counterparts", 1, (Input.CONTENT, Input.CROSS_LINKS, Input.BACKGROUND), (CROSS_LINKS,))

# These are opened by `Snapshot.shared`, one for all KBs.
TAUGHT = Derived("text-taught", 0, (Input.TAUGHT,))
COLLECTIONS = Derived(
    "text-collections",
    1,
    (Input.CONTENT, Input.DESCRIPTION, Input.CROSS_LINKS, Input.TAUGHT, Input.BACKGROUND),
    (MENTIONS, CROSS_LINKS, TAUGHT),
)

BY_LABEL = {derived.label: derived for derived in list(globals().values()) if isinstance(derived, Derived)}
