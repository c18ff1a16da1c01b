#!/usr/bin/env python3
"""Prints the errors of one or more fits together, for each table and each source, as Markdown.

    python3 measurements/summarise.py FIT.json...

Each file is the output of `aicsim calibrate --json`. The table `again` repeats rows for their weight, and is left out.
"""
import json
import statistics
import sys
from pathlib import Path

TIMES = {"Fitted": "after", "Shape held out": "cross_validated", "Source held out": "source_held_out"}


def errors(rows, kind):
    sizes = [100 * abs(row[f"{kind}_us"] / row["measured_us"] - 1) for row in rows if f"{kind}_us" in row]
    if not sizes:
        return "-"
    p90 = statistics.quantiles(sizes, n=10, method="inclusive")[-1] if len(sizes) > 1 else sizes[0]
    return f"{statistics.median(sizes):.1f} / {p90:.1f}%"


def inside(rows, kind):
    checked = [row[f"{kind}_in_range"] for row in rows if f"{kind}_in_range" in row]
    return f"{sum(checked) / len(checked):.0%} of {len(checked)}" if checked else "-"


def print_table(rows, column):
    def line(*cells):
        print("|", " | ".join(map(str, cells)), "|")

    groups = {name: [row for row in rows if row[column] == name] for name in sorted({row[column] for row in rows})}
    line(column.capitalize(), "Rows", *TIMES, "In range, by shape", "By source")
    line("---", *["--:"] * 6)
    for name, group in (groups | {"All": rows}).items():
        line(name, len(group), *(errors(group, kind) for kind in TIMES.values()),
             inside(group, "cross_validated"), inside(group, "source_held_out"))
    print()


def main(*files):
    fits = {Path(file).stem: json.loads(Path(file).read_text("utf-8")) for file in files}
    print("Median / p90 of the absolute error, against the times as published.\n")
    for column in ("table", "source"):
        print_table([row for fit in fits.values() for row in fit["rows"] if row["table"] != "again"], column)
    for name, fit in fits.items():
        def having(status):
            return [key for key, constant in fit["constants"].items() if constant["status"] == status]

        overheads = [f"{source} {micros:.1f} µs" for source, micros in fit["overheads_us"].items()]
        print(f"- {name}: {len(having('fitted'))} constants fitted to {fit['fitted_cases']} of {fit['cases']} rows.",
              f"Made neutral: {', '.join(having('neutral')) or 'none'}. Overheads: {', '.join(overheads) or 'none'}.")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
