#!/usr/bin/env python3
"""Turns the benchmark's JSON into Markdown tables and an SVG plot.

  report.py RESULTS.json PLOT.svg

A figure is the least of its repetitions.
"""

import json
import math
import sys
from pathlib import Path

Figures = dict[tuple[str, ...], float]

WORKLOADS = {
    "given-up": "An attempt that gives up",
    "priced": "An attempt that is priced",
    "open": "Open a function",
    "first-visit": "First visit",
    "walk": "Walk again",
    "set": "Set an operand, revert",
    "move": "Move, revert",
    "rewrite": "Create, replace, erase, revert",
    "memory": "Bytes an instruction",
}
GROWTH = {
    "grow-save": "Save and revert under N checkpoints",
    "grow-uses": "Set and revert, on a value with N uses",
    "grow-block": "Rewrite and revert, in a block of N",
    "grow-order": "Insert, `comesBefore`, revert, in a block of N",
    "grow-accept": "Set and accept, in a block of N",
    "grow-redo": "Set, set aside, redo, revert, in a block of N",
    "grow-attempts": "Bytes held after N attempts",
}
SIZES = ("10000", "100000", "1000000")
COLOURS = {"bare": "#999999", "ours": "#0072b2", "upstream": "#e69f00", "clone": "#cc79a7"}


def read_figures(path: Path) -> Figures:
    figures: Figures = {}
    for run in json.loads(path.read_text())["benchmarks"]:
        if run["run_type"] == "iteration":
            key = tuple(part for part in run["name"].split("/") if ":" not in part)
            value = run["bytes"] if "bytes" in run else 1e9 / run["items_per_second"]
            figures[key] = min(value, figures.get(key, value))
    return figures


def show(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def print_table(head: list[str], rows: list[list[str]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(row) + " |")
    print()


def print_tables(figures: Figures) -> None:
    print_table(
        ["Workload", *COLOURS, "upstream / ours"],
        [
            [title, *(show(figures.get((name, side))) for side in COLOURS)]
            + [show(figures[name, "upstream"] / figures[name, "ours"])]
            for name, title in WORKLOADS.items()
        ],
    )
    print_table(
        ["Growth", "Side", *(f"N = {int(size):,}" for size in SIZES)],
        [
            [title, side, *(show(figures[name, side, size]) for size in SIZES)]
            for name, title in GROWTH.items()
            for side in COLOURS
            if (name, side, SIZES[0]) in figures
        ],
    )


def plot(figures: Figures) -> str:
    left, decade, bar = 210, 90, 15
    parts = ['<text x="10" y="20" font-weight="bold">Nanoseconds an item, on a log scale</text>']
    y = 36
    for name, title in WORKLOADS.items():
        if name == "memory":
            continue
        parts.append(f'<text x="{left - 8}" y="{y + 11}" text-anchor="end">{title}</text>')
        for side, colour in COLOURS.items():
            if value := figures.get((name, side)):
                width = max(1, round(decade * math.log10(value / 0.1)))
                parts.append(f'<rect x="{left}" y="{y}" width="{width}" height="{bar - 2}" fill="{colour}"/>')
                parts.append(f'<text x="{left + width + 5}" y="{y + 11}">{side} {show(value)}</text>')
                y += bar
        y += 10
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="820" height="{y}" font-family="sans-serif" font-size="12">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    results = read_figures(Path(sys.argv[1]))
    print_tables(results)
    Path(sys.argv[2]).write_text(plot(results))
