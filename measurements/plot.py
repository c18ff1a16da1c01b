#!/usr/bin/env python3
"""Plots simulated against measured times as SVG, from the CSV of `aicsim validate --out`.

    python3 measurements/plot.py rows.csv > docs/accuracy.svg
"""
import csv
import math
import sys
from html import escape

LEFT, TOP, SIDE, GAP = 70, 20, 380, 80
DECADES = (0.5, 6.5)
TICKS = {1: "10 µs", 2: "100 µs", 3: "1 ms", 4: "10 ms", 5: "100 ms", 6: "1 s"}
RATIOS = (0.4, 2.5)
RATIO_TICKS = {0.5: "−50%", 0.75: "−25%", 1: "0", 1.25: "+25%", 1.5: "+50%", 2: "+100%"}
COLOURS = ["#0072b2", "#56b4e9", "#d55e00", "#e69f00", "#009e73", "#cc79a7"]


def share(value, low, high):
    return min(1, max(0, (value - low) / (high - low)))


def x_of(decade, panel):
    return LEFT + panel * (SIDE + GAP) + SIDE * share(decade, *DECADES)


def y_of_time(decade):
    return TOP + SIDE * (1 - share(decade, *DECADES))


def y_of_ratio(ratio):
    return TOP + SIDE * (1 - share(math.log(ratio), *map(math.log, RATIOS)))


def line(x1, y1, x2, y2, colour="#e4e4e4"):
    print(f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}"/>')


def text(x, y, words, anchor="middle", turned=False):
    turn = f' transform="rotate(-90 {x:.0f} {y:.0f})"' if turned else ""
    print(f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{turn}>{escape(words)}</text>')


def dot(x, y, colour):
    print(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}" fill-opacity=".8"/>')


def axes(panel, title, rules):
    left, right = x_of(DECADES[0], panel), x_of(DECADES[1], panel)
    for decade, label in TICKS.items():
        line(x_of(decade, panel), TOP, x_of(decade, panel), TOP + SIDE)
        text(x_of(decade, panel), TOP + SIDE + 16, label)
    for y, label in rules:
        line(left, y, right, y)
        text(left - 5, y + 4, label, "end")
    print(f'<rect x="{left}" y="{TOP}" width="{SIDE}" height="{SIDE}" fill="none" stroke="#888"/>')
    text(left + SIDE / 2, TOP + SIDE + 36, "measured")
    text(left - 54, TOP + SIDE / 2, title, turned=True)


def main(path):
    with open(path, encoding="utf-8-sig", newline="") as table:
        rows = [row for row in csv.DictReader(table) if row["time_us"]]
    sources = sorted({row["source"] for row in rows})
    colour = {source: COLOURS[i % len(COLOURS)] for i, source in enumerate(sources)}

    sys.stdout.reconfigure(encoding="utf-8")
    size = f"0 0 {LEFT + 2 * SIDE + GAP + 20} {TOP + SIDE + 50}"
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}" font-family="sans-serif" font-size="12">')
    print('<rect width="100%" height="100%" fill="white"/>')
    band = y_of_ratio(0.9) - y_of_ratio(1.1)
    print(f'<rect x="{x_of(0, 1)}" y="{y_of_ratio(1.1):.1f}" width="{SIDE}" height="{band:.1f}" fill="#f0f0f0"/>')
    axes(0, "simulated", [(y_of_time(decade), label) for decade, label in TICKS.items()])
    axes(1, "error (shaded: within 10%)", [(y_of_ratio(ratio), label) for ratio, label in RATIO_TICKS.items()])
    line(LEFT, TOP + SIDE, LEFT + SIDE, TOP, "#888")
    for row in rows:
        measured, simulated = float(row["measured_us"]), float(row["time_us"])
        dot(x_of(math.log10(measured), 0), y_of_time(math.log10(simulated)), colour[row["source"]])
        dot(x_of(math.log10(measured), 1), y_of_ratio(simulated / measured), colour[row["source"]])
    for i, source in enumerate(sources):
        dot(LEFT + 16, TOP + 16 + 18 * i, colour[source])
        text(LEFT + 26, TOP + 20 + 18 * i, source, "start")
    print("</svg>")


if __name__ == "__main__":
    main(sys.argv[1])
