#!/usr/bin/env python3
"""Turns tables of published times into tables that `aicsim validate` and `aicsim calibrate` read.

    python3 measurements/expand.py OUT_FOLDER [NAME=]TABLE.csv...

Each table is written as OUT_FOLDER/NAME.csv, under its own name by default; tables of one name are joined. A row whose
time covers several kernels names a scenario in OUT_FOLDER/scenarios. measurements/README.md describes the columns that
are understood; rows without any of them pass as they are.
"""
import csv
import json
import math
import sys
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import NormalDist

NOT_OF_KERNELS = ("id", "source", "pair", "chip", "note")
RENAMED = {"x_page": "page_tokens", "x_head_dim": "head_dim"}
RENAMED_FOR_ROUTING = {"x_tokens": "tokens", "x_hidden": "hidden", "x_top_k": "top_k", "x_wire_dtype": "dtype"}
FUNCTIONS = {"swi_glu": "swiglu", "dynamic_quant": "quant"}


def from_shapes(row):
    """A vector function whose tensors are described by `input_shapes`, `dtypes` and `attributes`."""
    shape = [int(side) for side in row.pop("input_shapes").split(";")[0].split(",")]
    axis = json.loads(row.pop("attributes")).get("dim", -1) % len(shape)
    before, after = math.prod(shape[:axis]), math.prod(shape[axis + 1:])
    row.update(op="vector", fn=FUNCTIONS.get(row["fn"], row["fn"]), dtype=row.pop("dtypes").split(";")[0], l2="cold")
    if axis < len(shape) - 1:
        return row | {"batch": before, "m": shape[axis], "n": after, "axis": "m"}
    return row | {"m": before, "n": shape[axis] // 2 if row["fn"] == "swiglu" else shape[axis]}


def from_benchmark(row):
    """A step of one of the vendor's bandwidth samples, which says what it does in `benchmark` and `step`."""
    _, kind, *rest = row.pop("benchmark").split("_")
    step = row["note"] = row.pop("step")
    row.pop("l2_hit", None)
    row.update(m=row.pop("rows"), n=row.pop("columns"))
    row["cores" if rest[0] == "L1" else "vector_cores"] = row.pop("engines")
    if rest[-1] == "950" and rest[0] != "L1":
        row["chip.ub_size"] = "256KiB"
    if kind != "copy":
        row.update(op="vector", fn=kind)
        if "bypass" in step or "Bank Conflict" in step:
            row["bypass"] = "a b"
        if "without VF fusion" in step:
            row["fused"] = "false"
        return row
    row.update(op="copy", to=rest[0].lower())
    if rest[0] == "UB" and int(row["tile_rows"]) * int(row["tile_columns"]) >= 65536:
        row["ub_buffers"] = 1
    if "4 times" in step:
        row.update(passes=4, slices=4 if "sliced" in step else 1)
    if "All cores load fully" in step:
        row.update(access="staggered" if "staggered" in step else "same", bypass="a")
    return row


def warm_copy(name, m, n, dtype):
    return {"name": name, "op": "copy", "m": m, "n": n, "dtype": dtype, "l2": "warm"}


def companions(word, row):
    """The kernels that one word of `x_also` stands for."""
    def size(key, default=1):
        return int(row.get(key, default))

    if word == "quant":
        return [{"name": word, "op": "vector", "fn": "quant", "m": size("m"), "n": size("k"), "l2": "warm"}]
    if word == "cos_sin_expand":
        return [warm_copy(f"{word}-{i}", size("m"), size("head_dim"), row["dtype"]) for i in range(1, 5)]
    values = size("v_head_dim", row["head_dim"])
    width = {
        "out_copy": size("heads") * values,
        "cache_write": size("kv_heads", row["heads"]) * (size("head_dim") + values)}[word]
    return [warm_copy(word, size("batch") * size("q_len"), width, row["dtype"])]


def grouped(name, rows, n, k, **keys):
    return {"name": name, "op": "matmul", "m": sum(rows), "n": n, "k": k, "group_list": " ".join(map(str, rows))} | keys


def evenly(total, parts):
    return [total // parts + (part < total % parts) for part in range(parts)]


def as_if_random(total, parts):
    """Shares at the quantiles of a uniform draw, in the normal approximation. A mean of one tile often needs two."""
    mean = total / parts
    spread = NormalDist(mean, (mean * (1 - 1 / parts)) ** 0.5 or 1)
    ends = accumulate(max(0, spread.inv_cdf((part + 0.5) / parts)) for part in range(parts - 1))
    return [end - start for start, end in pairwise([0, *(min(total, round(end)) for end in ends), total])]


def moe_ffn(row):
    """The experts on one chip, with the spread of loads that random routing gives, and the return to token order."""
    hidden, inner, routed = int(row["k"]), int(row["n"]), int(row["m"]) * int(row["x_top_k"])
    local, dtype, out = int(row["x_local_experts"]), row["dtype"], row["dtype_out"]
    rows = as_if_random(routed * local // int(row["x_experts"]), local)

    def vector(name, fn, n, a, c):
        return {"name": name, "op": "vector", "fn": fn, "m": sum(rows), "n": n, "dtype": out,
                "tensor_a": a, "tensor_c": c}

    def product(name, n, k, a, c):
        quantise = [vector("quant_" + a, "quant", k, a, a + "8")] if dtype == "int8" else []
        return quantise + [grouped(name, rows, n, k, dtype=dtype, dtype_out=out, format_b=row.get("format_b", "nd"),
                                   tensor_a=a + "8" if quantise else a, tensor_c=c)]

    every_row = {"op": "copy", "m": routed, "n": hidden, "dtype": out}
    is_padded = sum(rows) < routed
    return (
        ([warm_copy("in_copy", sum(rows), hidden, out) | {"tensor_c": "x"}] if dtype == "int8" else [])
        + product("up", 2 * inner, hidden, "x", "gates")
        + [vector("swiglu", "swiglu", inner, "gates", "h")]
        + product("down", hidden, inner, "h", "y")
        + ([{"name": "pad"} | every_row | {"l2": "warm", "tensor_c": "padded"}] if is_padded else [])
        + [{"name": "unpermute"} | every_row | {"to": "ub", "tensor_a": "padded" if is_padded else "y"}])


def moe_layer(row):
    """Dispatch, the routed experts with a shared one, and combine, in turn; with MXFP8 tokens and MXFP4 weights."""
    routing = {key: row[column] for column, key in RENAMED_FOR_ROUTING.items() if column in row}
    routing["ranks"] = row["ranks"]
    tokens, hidden, inner = int(row["x_tokens"]), int(row["x_hidden"]), int(row["x_intermediate"])
    rows = evenly(tokens * int(row["x_top_k"]), int(row["x_experts"]) // int(row["ranks"])) + [tokens]
    types = {"dtype": "mxfp8", "dtype_b": "mxfp4"}
    return [
        {"op": "moe_dispatch"} | routing | {"dtype": "mxfp8"},
        grouped("up", rows, 2 * inner, hidden, epilogue="swiglu", **types),
        grouped("down", rows, hidden, inner, **types),
        {"op": "moe_combine"} | routing | {"dtype": "bf16"}]


def in_our_keys(row):
    if "input_shapes" in row:
        row = from_shapes(row)
    if "benchmark" in row:
        row = from_benchmark(row)
    names = RENAMED | (RENAMED_FOR_ROUTING if row.get("op") in ("moe_dispatch", "moe_combine") else {})
    row = {names.get(column, column): cell for column, cell in row.items()}
    if "x_added_us" in row:
        row["measured_us"] = round(float(row["measured_us"]) - float(row.pop("x_added_us")), 6)
    if row.get("op") == "attention" and "hand-written" in row.get("note", ""):
        row.setdefault("l1_buffers", 2)  # Any key of the tiling asks for the tuned kernel.
    return row


def is_of_kernel(column):
    return column not in NOT_OF_KERNELS and not column.startswith(("x_", "measured_", "chip."))


def kernels_of(row):
    """The op that the row counts under, and its kernels."""
    if row.get("op") == "moe_ffn":
        return "matmul", moe_ffn(row)
    if row.get("op") == "moe_layer":
        return "moe_dispatch", moe_layer(row)
    own = {column: cell for column, cell in row.items() if is_of_kernel(column)}
    others = [kernel for word in row.get("x_also", "").split() for kernel in companions(word, row)]
    return row.get("op", "matmul"), [own] + others


def read(table):
    with open(table, newline="", encoding="utf-8-sig") as file:
        return [{column: cell for column, cell in row.items() if cell} for row in csv.DictReader(file)]


def expand(rows, name, folder):
    written = []
    for number, row in enumerate(rows, 1):
        try:
            row = {"id": f"{name}-{number}"} | in_our_keys(row)
            op, kernels = kernels_of(row)
        except (KeyError, ValueError) as cause:
            sys.exit(f"{name}, row {number}: a cell is missing or not understood: {cause}")
        if len(kernels) > 1:
            scenario = f"scenarios/{name}-{number}.yaml"
            lines = [", ".join(f"{key}: {value}" for key, value in kernel.items()) for kernel in kernels]
            (folder / scenario).write_text("kernels:\n" + "".join(f"  - {{{line}}}\n" for line in lines), "utf-8")
            row = {column: cell for column, cell in row.items() if not is_of_kernel(column)}
            row.update(op=op, scenario=scenario)
        written.append(row)
    with open(folder / f"{name}.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({column: None for row in written for column in row}), lineterminator="\n")
        writer.writeheader()
        writer.writerows(written)


def main(folder, *tables):
    rows = {}
    for argument in tables:
        name, _, table = argument.rpartition("=")
        if not Path(table).is_file():
            sys.exit(f"{table}: no such file")
        name = name or Path(table).stem
        if (Path(folder) / f"{name}.csv").resolve() == Path(table).resolve():
            sys.exit(f"{table} would be written over; choose another OUT_FOLDER")
        rows.setdefault(name, []).extend(read(table))
    (Path(folder) / "scenarios").mkdir(parents=True, exist_ok=True)
    for name, joined in rows.items():
        expand(joined, name, Path(folder))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
