"""A neighbourhood as a tree in the terminal."""

from collections import defaultdict

from rich.text import Text
from rich.tree import Tree

from ..cypher.neighbourhood import Neighbourhood
from ..cypher.search import FoundEntity
from .rows import printable

_COLOURS = ("cyan", "green", "magenta", "yellow", "blue", "red")


def tree_of(neighbourhood: Neighbourhood) -> Tree:
    """An entity's own neighbours stand under its first appearance, grouped by relationship."""
    distances = neighbourhood.distances
    kbs = list(dict.fromkeys(entity.kb for entity in distances))
    groups: dict[FoundEntity, dict[tuple[str, str], list[tuple[FoundEntity, str]]]] = defaultdict(dict)
    for link in neighbourhood.links:
        detail = str(link.properties.get("property") or link.properties.get("origin") or "")
        for near, direction, far in ((link.source, "out", link.target), (link.target, "in", link.source)):
            if distances[far] > distances[near]:
                groups[near].setdefault((link.type, direction), []).append((far, detail))
    left_out = {(rest.entity, rest.type, rest.direction): rest.count for rest in neighbourhood.left_out}
    for entity, type, direction in left_out:
        groups[entity].setdefault((type, direction), [])

    def label(entity: FoundEntity, detail: str) -> Text:
        colour = _COLOURS[kbs.index(entity.kb) % len(_COLOURS)]
        notes = ", ".join(filter(None, [detail, "" if entity.has_page else "no page"]))
        return Text.assemble(
            (f"{entity.kb}:", colour), printable(entity.title), (notes and f" ({printable(notes)})", "dim")
        )

    def grow(branch: Tree, entity: FoundEntity) -> Tree:
        mine = groups.pop(entity, {})
        unshown = []
        for (type, direction), neighbours in mine.items():
            name = printable(f"{type} ->" if direction == "out" else f"<- {type}")
            more = left_out.get((entity, type, direction))
            if not neighbours:
                unshown.append(f"{more:,} {name}")
                continue
            group = branch.add(Text(name, "bold"))
            for other, detail in neighbours:
                grow(group.add(label(other, detail)), other)
            if more:
                group.add(Text(f"… {more:,} more left out", "dim"))
        if unshown:
            branch.add(Text(f"… left out: {', '.join(unshown)}", "dim"))
        return branch

    return grow(Tree(label(neighbourhood.centre, ""), guide_style="dim"), neighbourhood.centre)
