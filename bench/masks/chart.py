"""Draws the chart of docs/performance.md.

Usage: bench/run masks --json overlap/ | python3 bench/masks/chart.py > docs/masks-chart.svg
"""

import json
import sys
from typing import NamedTuple

WIDTH, LEFT, BAR, ROW, TOP = 720, 150, 400, 48, 84
INK, FAINT, OURS, PEER = "#1d2b36", "#5d6f7c", "#12897c", "#c3ccd3"


class Row(NamedTuple):
    side: int
    shape: str
    ours_ns: float
    peer_ns: float

    @property
    def speed_up(self) -> float:
        return self.peer_ns / self.ours_ns


def worst_rows(lines: list[str]) -> list[Row]:
    """For each size, the shape with the least speed-up over pygame-ce."""
    rows = []
    for result in map(json.loads, lines):
        kind, *rest = result["case"].split("/")
        if kind == "overlap" and result["peer"] == "pygame-ce":
            rows.append(Row(int(rest[1]), rest[0], result["ours_ns"], result["peer_ns"]))
    sides = sorted({row.side for row in rows})
    return [min((r for r in rows if r.side == side), key=lambda r: r.speed_up) for side in sides]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def bar(x: float, y: float, length: float, color: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{length:.1f}" height="15" rx="2" fill="{color}"/>'


def draw_row(row: Row, y: int) -> list[str]:
    ours = BAR / row.speed_up
    return [
        text(24, y + 14, f"{row.side} × {row.side}", 'font-size="15" font-weight="600"'),
        text(24, y + 30, row.shape, f'fill="{FAINT}"'),
        bar(LEFT, y, ours, OURS),
        text(LEFT + ours + 7, y + 12, f"{row.ours_ns:.1f} ns"),
        bar(LEFT, y + 18, BAR, PEER),
        text(LEFT + BAR + 7, y + 30, f"{row.peer_ns:.1f} ns", f'fill="{FAINT}"'),
        text(
            WIDTH - 24,
            y + 24,
            f"{row.speed_up:.1f}×",
            f'font-size="20" font-weight="700" text-anchor="end" fill="{OURS}"',
        ),
    ]


def main() -> None:
    rows = worst_rows(sys.stdin.readlines())
    if not rows:
        sys.exit("no overlap rows on stdin: pipe in `bench/run masks --json overlap/`")
    height = TOP + ROW * len(rows) + 8
    box = f'viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
    font = f'font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {box} {font}>',
        f'<rect width="{WIDTH}" height="{height}" rx="8" fill="#fff"/>',
        text(24, 36, "Time for one overlap test", 'font-size="18" font-weight="700"'),
        text(24, 58, "Our worst of three shapes. Each pair has its own scale.", f'fill="{FAINT}"'),
        bar(500, 46, 15, OURS),
        text(521, 58, "pixelpond"),
        bar(600, 46, 15, PEER),
        text(621, 58, "pygame-ce (C)"),
    ]
    for index, row in enumerate(rows):
        parts += draw_row(row, TOP + ROW * index)
    print("\n".join([*parts, "</svg>"]))


if __name__ == "__main__":
    main()
