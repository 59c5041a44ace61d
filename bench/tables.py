"""Writes the tables of docs/performance.md from the rows that `bench/run GROUP --json` prints.

Usage: bench/run moves --json | python3 bench/tables.py moves

A table stands between `<!-- GROUP: PATTERN... -->` and `<!-- end -->`, and holds the cases that match.
Cases that end in a shape and a size get a column for each size, with the worst of the shapes.
"""

import json
import math
import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

PAGE = Path(__file__).parent.parent / "docs" / "performance.md"
SIZED = re.compile(r"([\w-]+)/(?:disc|ring|character)/(\d+)")


class Row(NamedTuple):
    case: str
    peer: str
    ours_ns: float
    peer_ns: float
    target: float | None = None

    @property
    def speed_up(self) -> float:
        return self.peer_ns / self.ours_ns

    @property
    def is_missed(self) -> bool:
        return self.target is not None and self.speed_up < self.target


def figure(value: float) -> str:
    """Three significant digits."""
    decimals = 2 - math.floor(math.log10(value))
    return f"{round(value, decimals):,.{max(decimals, 0)}f}"


def time(ns: float) -> str:
    units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")]
    scale, unit = next((it for it in units if ns >= it[0]), (1.0, "ns"))
    return f"{figure(ns / scale)} {unit}"


def marked(text: str, row: Row) -> str:
    return f"**{text}**" if row.is_missed else text


def line(cells: list[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def is_cost(row: Row) -> bool:
    """Whether it reads better as how many times the other's time it takes."""
    return row.speed_up < 1 if row.target is None else row.target < 1


def ratio(speed_up: float, row: Row) -> str:
    return f"{figure(1 / speed_up)}× the time" if is_cost(row) else f"{figure(speed_up)}× as fast"


def target(row: Row) -> str:
    if row.target is None:
        return ""
    return f"at most {round(1 / row.target, 1):g}×" if is_cost(row) else f"{row.target:g}×"


def plain_table(rows: list[Row]) -> list[str]:
    head = [
        line(["Case", "Ours", "Beside", "Its time", "Ours is", "Target"]),
        "|---|--:|---|--:|--:|--:|",
    ]
    return head + [
        line(
            [
                f"`{it.case}`",
                time(it.ours_ns),
                it.peer,
                time(it.peer_ns),
                marked(ratio(it.speed_up, it), it),
                target(it),
            ]
        )
        for it in rows
    ]


def sized_table(rows: list[Row]) -> list[str]:
    worst: dict[tuple[str, str], dict[int, Row]] = {}
    for row in rows:
        if found := SIZED.fullmatch(row.case):
            by_size = worst.setdefault((found[1], row.peer), {})
            known = by_size.get(int(found[2]), row)
            by_size[int(found[2])] = min(known, row, key=lambda it: it.speed_up)
    sizes = sorted({size for by_size in worst.values() for size in by_size})

    def cell(row: Row | None) -> str:
        if row is None:
            return ""
        return marked(figure(row.speed_up), row) + (f" *({row.target:g})*" if row.target else "")

    head = [
        line(["Case", "Beside", *[f"{size} px" for size in sizes]]),
        "|---|---|" + "--:|" * len(sizes),
    ]
    return head + [
        line([f"`{kind}`", peer, *[cell(by_size.get(size)) for size in sizes]])
        for (kind, peer), by_size in worst.items()
    ]


def rewritten(page: str, group: str, rows: list[Row]) -> str:
    def table(found: re.Match[str]) -> str:
        own = [it for it in rows if any(fnmatchcase(it.case, word) for word in found[2].split())]
        if not own:
            sys.exit(f"no row is of {found[2]}; run the whole group")
        draw = sized_table if all(SIZED.fullmatch(it.case) for it in own) else plain_table
        return "\n".join([found[1], *draw(own), "<!-- end -->"])

    page, count = re.subn(
        rf"(<!-- {re.escape(group)}: (.*?) -->).*?<!-- end -->", table, page, flags=re.DOTALL
    )
    if count == 0:
        sys.exit(f"{PAGE.name} has no table of {group!r}")
    return page


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rows = [Row(**json.loads(text)) for text in sys.stdin]
    PAGE.write_text(rewritten(PAGE.read_text("utf-8"), sys.argv[1], rows), "utf-8")


if __name__ == "__main__":
    main()
