"""Writing what was measured into the tables of docs/benchmarks.md.

Each table there follows a comment with its name. Its first row has headings, and each later one begins with a label.
"""

import re
from pathlib import Path

MANUAL = Path(__file__).parent.parent / "docs" / "benchmarks.md"


def shown(value: object) -> str:
    """Shares have three decimals, and other numbers three significant digits."""
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3f}" if value <= 1 else f"{value:#.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def record(table: str, label: str, figures: dict[str, object]) -> None:
    """Set these cells of the row with this label, by their headings. A new label adds a row."""
    cells = {heading: shown(value) for heading, value in figures.items()}
    print(f"{table}: {label}:", ", ".join(f"{heading} {cell}" for heading, cell in cells.items()), flush=True)
    text = MANUAL.read_text("utf-8")
    found = re.search(rf"<!-- {re.escape(table)} -->\n\n?((?:\|.*\n)+)", text)
    if not found:
        raise LookupError(f"{MANUAL} has no table {table!r}")
    headings, rule, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in found[1].splitlines())
    row = next((row for row in rows if row[0] == label), None)
    if row is None:
        rows.append(row := [label, *[""] * (len(headings) - 1)])
    for heading, cell in cells.items():
        row[headings.index(heading)] = cell
    lines = "".join(f"| {' | '.join(row)} |\n" for row in (headings, rule, *rows))
    MANUAL.write_text(text[: found.start(1)] + lines + text[found.end(1) :], "utf-8")
