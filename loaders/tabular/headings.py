"""Which row of a list is its header, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from ...common.errors import InputError
from ...common.spill import Spill, batches
from ..records import ReadOptions

# The documented headings, best first. They mean what they say whatever the cells hold.
_PLAIN = {
    "id": ["id", "entityid", "identifier", "key"],
    "name": ["name", "entityname", "label", "title"],
    "aliases": ["aliases", "alias", "synonyms", "othernames", "alsoknownas"],
    "description": ["description"],
    "type": ["type", "types", "entitytype"],
    "uri": ["uri", "iri"],
}
# People's own headings, in lower case and without spaces.
_ALIAS = re.compile(
    r"(?:alt|alternat(?:e|ive)|former|previous|hidden|known|maiden|nick|other|short|trad(?:e|ing))(?:name|label|term)s?"
    r"|.*(?:alias(?:es)?|synonyms?|knownas)|aka|dba|tradingas|abbreviations?|acronyms?|variants"
)
_WHOLE_NAME = re.compile(r"(?:full|display)name|pref(?:erred)?(?:label|term)")
_GIVEN_NAME = re.compile(r"(?:first|given|fore)names?")
_FAMILY_NAME = re.compile(r"(?:last|family|sur)name")
_NAME = re.compile(
    r"(?!.*(?:first|given|middle|last|user|file)name).*(?:name|label)"
    r"|company|customer|client|employee|item|organi[sz]ation|person|product|supplier|term|vendor"
)
_ID = re.compile(r"(?P<of>.*?)(?:id|identifier|sku|code|number|no|nr|ref|key|uri)")
_DESCRIPTION = re.compile(r".*(?:description|definition)|desc|summary|scopenote")
_TYPE = re.compile(r"(?:product|item)?(?:type|category|categories)|kind|class")
_SAMPLE_ROWS = 10_000
_LONGEST_NAME = 100  # characters, beyond which a description is the last choice for a name
_WORDY = r"^\D*\p{L}\D*$|\p{L}.*\s|\s.*\p{L}"  # unlike a number or a code
_ADDRESS = r"^\S+@\S+$|^https?://"


@dataclass(frozen=True)
class ColumnReading:
    """Positions of columns. All but `name` may be empty, and a name of several columns is joined by spaces."""

    id: list[int]
    name: list[int]
    aliases: list[int]
    description: list[int]
    type: list[int]
    uri: list[int]
    facts: list[int]

    def report(self, header: Sequence[str]) -> str:
        """A sentence, or nothing if the headings say it all."""
        taken_as: dict[str, list[int]] = {role: getattr(self, role) for role in _PLAIN}
        roles = {role: " + ".join(header[at] for at in columns) for role, columns in taken_as.items() if columns}
        if all(role == heading.lower() for role, heading in roles.items()):
            return ""
        taken = ", ".join(f"{heading!r} as {role}" for role, heading in roles.items())
        return f"read {taken}{'' if self.id else ', and the names as ids'} (--name-column and the like change that)"


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _matching(pattern: re.Pattern[str], keys: dict[int, str]) -> list[int]:
    return [at for at, key in keys.items() if pattern.fullmatch(key)]


def plain_columns(header: Sequence[str]) -> dict[str, int]:
    keys = list(map(_key, header))
    found = {role: [keys.index(key) for key in choices if key in keys] for role, choices in _PLAIN.items()}
    return {role: columns[0] for role, columns in found.items() if columns}


def _stated(options: ReadOptions) -> dict[str, Sequence[str]]:
    single = {"id": options.id_column, "description": options.description_column, "type": options.type_column}
    several = {"name": options.name_column, "aliases": options.alias_column}
    return {role: [heading] for role, heading in single.items() if heading is not None} | {
        role: [headings] if isinstance(headings, str) else headings for role, headings in several.items() if headings
    }


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> int:
    """Titles may stand above it. It is the first row that is about as full as any, unless another has more headings."""
    stated = {_key(heading) for headings in _stated(options).values() for heading in headings} - {""}
    own = (_ALIAS, _WHOLE_NAME, _GIVEN_NAME, _FAMILY_NAME, _NAME, _DESCRIPTION, _TYPE)
    widths = [sum(map(bool, row)) for row in rows]
    first_full = next(at for at, width in enumerate(widths) if 2 * width > max(widths))

    def evidence(at: int) -> tuple[int, bool, int, bool, bool]:
        keys, plain = set(map(_key, rows[at])), plain_columns(rows[at])
        if first_full < at and widths[first_full] >= max(widths[at], 3) and len(plain) == 1 and "name" not in keys:
            plain = {}  # Below a full row, a lone `Label` or `Title` is a value.
        known = len(plain) + sum(any(pattern.fullmatch(key) for pattern in own) for key in keys - {"name", "label"})
        return len(stated & keys), "name" in plain or at == first_full, known, "name" in plain, at == first_full

    return max(range(len(rows)), key=evidence)


def read_columns(
    source: str, header: Sequence[str], cells: pl.DataFrame, options: ReadOptions, spill: Spill
) -> ColumnReading:
    """What the user states comes first, then the documented headings, then what the others and the cells suggest."""
    roles = {
        role: [_position(source, header, heading) for heading in headings if heading]
        for role, headings in _stated(options).items()
    }
    stated = {at for columns in roles.values() for at in columns}
    plain = {role: at for role, at in plain_columns(header).items() if role not in roles and at not in stated}
    roles |= {role: [at] for role, at in plain.items() if role != "name"}

    def free() -> dict[int, str]:
        taken = {at for columns in roles.values() for at in columns}
        return {at: _key(heading) for at, heading in enumerate(header) if heading and at not in taken}

    if not roles.get("name"):
        # In a list of codes or articles, the description may be all the name there is.
        described = {plain["description"]: "description"} if "description" in plain else {}
        choices = dict(sorted((free() | described).items()))
        roles["name"] = _name_columns(source, choices, plain.get("name"), cells.head(_SAMPLE_ROWS))
        if roles["name"] == list(described):
            roles["description"] = []
    # Under a documented heading, unique names are the ids. Corrections and saved results depend on that.
    if "id" not in roles and not (roles["name"] == [plain.get("name")] and _is_unique(cells[:, plain["name"]], spill)):
        roles["id"] = _id_column(free(), _key(header[roles["name"][0]]), cells, roles["name"], spill)
    roles.setdefault("description", _matching(_DESCRIPTION, free())[:1])
    facts = free()  # A guessed type or alias remains a fact, as its heading says more.
    roles.setdefault("type", _matching(_TYPE, facts)[:1])
    if not options.alias_column:
        roles["aliases"] = roles.get("aliases", []) + _matching(_ALIAS, facts)
    return ColumnReading(**{role: roles.get(role, []) for role in _PLAIN}, facts=list(facts))


def _position(source: str, header: Sequence[str], wanted: str) -> int:
    for spelling in (str.strip, _key):
        if spelling(wanted) and spelling(wanted) in (headings := list(map(spelling, header))):
            return headings.index(spelling(wanted))
    raise InputError(f"{source} has no column {wanted!r}: its headings are {', '.join(filter(None, header))[:300]}")


def _name_columns(source: str, keys: dict[int, str], plain: int | None, sample: pl.DataFrame) -> list[int]:
    given, family = _matching(_GIVEN_NAME, keys), _matching(_FAMILY_NAME, keys)
    whole = _matching(_WHOLE_NAME, keys)[:1] or (given[:1] + family[:1] if given and family else [])
    if plain is not None and not (whole and keys[plain] == "title"):  # Beside a person's name, a title is a job.
        return [plain]
    if whole:
        return whole
    columns = sample.get_columns()
    filled = {at: columns[at].filter(columns[at] != "") for at in keys if not _ALIAS.fullmatch(keys[at])}
    texts = [
        at
        for at, cells in filled.items()
        if 2 * (cells.str.contains(_WORDY) & ~cells.str.contains(_ADDRESS)).sum() >= len(cells) > 0
    ]
    headed = [at for at in _matching(_NAME, keys) if at in texts or (at in filled and keys[at].endswith("name"))]
    texts.sort(key=lambda at: keys[at] == "description" and filled[at].str.len_chars().gt(_LONGEST_NAME).any())
    lettered = [at for at, cells in filled.items() if sample.is_empty() or cells.str.contains(r"\p{L}").any()]
    choices = headed + [at for at in texts if not _ID.fullmatch(keys[at])] or texts or lettered
    if any(keys[at].endswith("name") for at in headed):
        choices = headed
    if not choices:
        raise InputError(f"{source} is not a list of entities: no column holds names. Name one with --name-column")
    most = max(filled[at].n_unique() for at in choices)
    return [next(at for at in choices if 2 * filled[at].n_unique() > most or not most)]


def _id_column(keys: dict[int, str], name_key: str, cells: pl.DataFrame, name: list[int], spill: Spill) -> list[int]:
    """`Product code` is the id beside `Product name` or in the first column, where `Post code` rarely stands."""
    is_named = pl.any_horizontal(pl.nth(name) != "")
    for at, key in keys.items():
        if (found := _ID.fullmatch(key)) and (at == 0 or name_key.startswith(found["of"])):
            ids = spill.keep(rows.select(pl.nth(at).filter(is_named)) for rows in batches(cells)).to_series()
            if (ids != "").all() and _is_unique(ids, spill):
                return [at]
    return []


def _is_unique(cells: pl.Series, spill: Spill) -> bool:
    return all(shard.n_unique() == len(shard) for (shard,) in spill.shards(cells.to_frame(), on=cells.name))
