"""Which literals belong to the language that was asked for."""

from collections.abc import Iterable

from ...common.errors import InputError
from ..dumps import Dump


def distance(tag: str, language: str) -> int | None:
    """0 for the language itself, 1 for none or `mul`, 2 for a regional form, and None for another language."""
    tag, language = tag.lower(), language.lower()
    if not tag.startswith("@") or tag == "@mul":
        return 1
    return 0 if tag[1:] == language else 2 if tag[1:].split("-")[0] == language.split("-")[0] else None


def no_labels(dumps: list[Dump], language: str, others: Iterable[str]) -> InputError:
    """Such a KB would load, but no name would find its entities."""
    some = ", ".join(sorted({other.removeprefix("@") for other in others})[:8])
    name = dumps[0].name + " and the other files" * (len(dumps) > 1)
    return InputError(f"there is no label in the language {language!r} in {name}: give --language one of {some}")
