"""A table to be linked, and the options of linking it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, cast

from ...common.errors import InputError

if TYPE_CHECKING:
    from ...common.delimited import Dialect
    from ..ranking import Ranker

Position = tuple[int, int]
"""The row and column of a cell. Both count from 0, and a header is a row."""

LOOKUP_METHODS = ("lookup", "context-lookup")
GRAPH_METHODS = ("embedding", "looping")
HYBRID_METHODS = tuple(f"{first}+{second}" for first in GRAPH_METHODS for second in LOOKUP_METHODS)
METHODS = ("joint", *LOOKUP_METHODS, *GRAPH_METHODS, *HYBRID_METHODS)
RANKERS = ("pagerank", "eigenvector", "katz")
THRESHOLD = 0.3
TITLE_ROWS = 10  # The header is among this many rows with any text.
MAX_ROW = 2_000  # cells with any text, each of which is compared with the others


@dataclass(frozen=True, eq=False)
class Workbook:
    """An xlsx or xlsm file, to a copy of which columns can be added."""

    data: bytes = field(repr=False)
    allows_macros: bool


@dataclass(frozen=True)
class SourceSheet:
    name: str
    values: Sequence[Sequence[object]] = field(repr=False)  # its cells with their types
    workbook: Workbook | None = None


@dataclass(frozen=True)
class EarlierColumn:
    """A column that was added when the table was last linked."""

    place: int
    heading: str  # empty in a table without a header
    cells: Sequence[str] = field(repr=False)  # one for each row


@dataclass(frozen=True)
class Table:
    """Rows of text, which may differ in length."""

    name: str
    rows: Sequence[Sequence[str]] = field(repr=False)
    header: bool | None = None  # whether it has one, where the source says
    targets: Sequence[Position] | None = field(default=None, repr=False)  # link exactly these cells
    source: str = ""  # the path of its file
    origin: "SourceSheet | Dialect | None" = field(default=None, repr=False)  # for writing it back as it came
    earlier: Sequence[EarlierColumn] = field(default=(), repr=False)  # These are set aside, and not among `rows`.

    def __post_init__(self) -> None:
        if any(len(row) > MAX_ROW and sum(map(bool, row)) > MAX_ROW for row in self.rows):
            raise InputError(f"the table {self.name} has a row of over {MAX_ROW:,} cells: are its rows its columns?")

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def workbook(self) -> Workbook | None:
        return self.origin.workbook if isinstance(self.origin, SourceSheet) else None

    def has(self, position: Position) -> bool:
        row, column = position
        return 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row])


@dataclass(frozen=True)
class Options:
    method: str = "joint"
    ranker: str = "pagerank"
    levenshtein: bool = False  # whether Looping's first graph takes cells that match only approximately
    threshold: float = THRESHOLD  # the confidence below which `joint` answers none
    alternatives: int = 3  # how many runners-up to keep for each cell
    explain: bool = False  # whether to give the evidence for each link
    model: str | None = field(default=None, repr=False)  # the text of a ranker to use in place of the shipped one
    encoder: str | None = None  # for lists: a folder, a model's name or `none`; by default the KB decides
    columns: Sequence[str] = ()  # the only columns to link, each as `NAME` or `NAME:TYPE`
    add: Sequence[str] = ()  # what to add about each linked entity, such as a property

    def __post_init__(self) -> None:
        for option in ("columns", "add"):
            given = getattr(self, option)
            names = tuple(str(name).strip() for name in ([given] if isinstance(given, str) else given))
            if not all(names):
                raise InputError(f"a name in {option} is empty")
            object.__setattr__(self, option, names)
        for option, value, choices in (("method", self.method, METHODS), ("ranker", self.ranker, RANKERS)):
            if value not in choices:
                raise InputError(f"there is no {option} {value!r}: choose from {', '.join(choices)}")
        if not 0 <= self.threshold <= 1:
            raise InputError(f"the threshold must be between 0 and 1, not {self.threshold}")
        if self.alternatives < 0:
            raise InputError(f"the number of alternatives cannot be {self.alternatives}")

    @property
    def graph_ranker(self) -> "Ranker":
        return cast("Ranker", self.ranker)

    @property
    def needs_embeddings(self) -> bool:
        return self.method.partition("+")[0] in GRAPH_METHODS
