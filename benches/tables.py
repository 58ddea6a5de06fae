"""Writes the tables of speed in README.md and docs/benchmarks.md from the files in results/.

    python benches/tables.py [--check]

A table stands between the comments `<!-- table: NAME -->` and `<!-- end -->`. With `--check`
nothing is written, and the status is 1 if a page is out of date.
"""

import argparse
import csv
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = ["README.md", "docs/benchmarks.md"]
HEADLINES = [
    "proving the theorem",
    "proving the Grundy",
    "checking the theorem",
    "a Grundy value of 11",
    "the records",
    "three piles",
]

Row = dict[str, str]


def rows_of(name: str, **wanted: str) -> list[Row]:
    with (ROOT / "results" / name).open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def rounded(value: float | str, digits: int = 2) -> str:
    """`value` to so many significant digits, with its zeros."""
    value = float(value)
    places = digits - 1 - int(f"{value:.{digits - 1}e}".split("e")[1])
    return f"{round(value, places):,.{max(places, 0)}f}"


def scaled(value: float | str, units: dict[str, float]) -> str:
    value = float(f"{float(value):.2g}")
    unit = next((it for it, size in units.items() if value >= size), list(units)[-1])
    return f"{rounded(value / units[unit])} {unit}"


def seconds(value: float | str) -> str:
    return scaled(value, {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9})


def size(value: float | str) -> str:
    return scaled(value, {"GB": 1e9, "MB": 1e6, "kB": 1e3})


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cells) + " |" for cells in lines)


def measured_on(machine: str) -> str:
    return f"\n\nMeasured on: {machine}."


def machine_of(experiment: str) -> str:
    machine = json.loads((ROOT / "results" / experiment / "manifest.json").read_bytes())["machine"]
    return f"{machine['cpu']}, {machine['threads']} threads, Rust {machine['compiler'].split()[1]}"


def solvers() -> str:
    def line(fit: Row) -> list[str]:
        name = fit["solver"]
        runs = {row["piles"]: row for row in rows_of("solvers/solvers.csv", solver=name)}
        (heap,) = rows_of("solvers/fits.csv", solver=name, quantity="heap")
        return [
            f"`{name}`",
            *(seconds(runs[n]["median_s"]) if n in runs else "" for n in ["2000", "10000000"]),
            f"{int(fit['to_piles']):,}",
            f"{float(fit['exponent']):.2f} ± {float(fit['standard_error']):.2f}",
            f"{float(heap['exponent']):.1f}",
            size(runs[fit["to_piles"]]["peak_heap_bytes"]),
        ]

    headings = [
        "solver",
        "N = 2,000",
        "N = 10⁷",
        "last N",
        "time exponent",
        "heap exponent",
        "heap at the last N",
    ]
    fits = rows_of("solvers/fits.csv", quantity="time")
    return markdown(headings, map(line, fits)) + "\n\n" + spreads("solvers")


def spreads(experiment: str) -> str:
    def line(row: Row) -> list[str]:
        ratio, low, high = (rounded(row[f"time_ratio{end}"], 3) for end in ["", "_low", "_high"])
        return [f"{row['numerator']} / {row['denominator']}", ratio, f"{low} to {high}"]

    lines = map(line, rows_of(f"{experiment}/ratios.csv"))
    return markdown(["first / second", "ratio of times", "spread"], lines) + measured_on(
        machine_of(experiment)
    )


def kernels() -> str:
    times: dict[str, dict[str, str]] = {}
    for row in rows_of("decomposition/kernels.csv", bits="64"):
        times.setdefault(row["kernel"], {})[row["input"]] = seconds(float(row["median_ns"]) / 1e9)
    lines = ([f"`{kernel}`", *by_input.values()] for kernel, by_input in times.items())
    return markdown(["kernel", *times["scan"]], lines)


def big() -> str:
    times: dict[str, dict[str, str]] = {}
    for row in rows_of("decomposition/big.csv"):
        if row["digits"].rstrip("0") == "1":
            times.setdefault(row["digits"], {})[row["task"]] = seconds(row["median_s"])
    tasks = {
        "decompose-random": "decomposing a random number",
        "decompose-fibonacci-minus-one": "decomposing F(i) − 1",
        "print-decimal": "printing it in decimal",
    }
    lines = ([f"{int(digits):,}", *(it[task] for task in tasks)] for digits, it in times.items())
    return markdown(["digits", *tasks.values()], lines) + "\n\n" + spreads("decomposition")


def ratios(name: str) -> str:
    def line(row: Row) -> list[str]:
        first, second = float(row["first_s"]), float(row["second_s"])
        times = f"{seconds(first)} / {seconds(second)}"
        return [row["label"], rounded(first / second, 3), times, row["rounds"]]

    rows = rows_of(f"benchmarks/{name}.csv")
    headings = ["first / second", "ratio", "times", "best of"]
    return markdown(headings, map(line, rows)) + measured_on(rows[0]["machine"])


def runs(name: str) -> str:
    def line(row: Row) -> list[str]:
        costs = [seconds(row["wall_s"]), seconds(row["cpu_s"]), size(row["peak_bytes"])]
        return [row["label"], f"`{row['command']}`", *costs]

    rows = rows_of(f"benchmarks/{name}.csv")
    headings = ["", "command", "time", "CPU time", "peak memory"]
    return markdown(headings, map(line, rows)) + measured_on(rows[0]["machine"])


def walnut() -> str:
    ours, *peers = rows_of("benchmarks/walnut.csv")

    def sentence(peer: Row) -> str:
        def ratio(their_column: str, our_column: str) -> str:
            return rounded(float(peer[their_column]) / float(ours[our_column]))

        spread = f"{ratio('least_cpu_s', 'most_cpu_s')} to {ratio('most_cpu_s', 'least_cpu_s')}"
        return (
            f"{peer['label']} takes {ratio('cpu_s', 'cpu_s')} times the CPU time ({spread} between "
            f"the extreme runs), and {ratio('wall_s', 'wall_s')} times as long by the clock."
        )

    return "\n".join([runs("walnut"), *map(sentence, peers)])


def headlines() -> str:
    rows = rows_of("benchmarks/commands.csv")
    lines = [
        [it["label"], seconds(it["wall_s"])]
        for it in rows
        if it["label"].startswith(tuple(HEADLINES))
    ]
    (word,) = rows_of("decomposition/kernels.csv", bits="64", input="random", kernel="chunked")
    (long,) = rows_of("decomposition/big.csv", digits="1000000", task="decompose-random")
    lines.append(["decomposing a number of 64 bits", seconds(float(word["median_ns"]) / 1e9)])
    lines.append(["decomposing a number of a million digits", seconds(long["median_s"])])
    machines = dict.fromkeys([rows[0]["machine"], machine_of("decomposition")])
    return markdown(["task", "time"], lines) + measured_on("; the last two on: ".join(machines))


TABLES = {
    "headlines": headlines,
    "commands": lambda: runs("commands"),
    "walnut": walnut,
    "lean": lambda: runs("lean"),
    "solvers": solvers,
    "ratios": lambda: ratios("ratios"),
    "planner": lambda: ratios("planner"),
    "python": lambda: ratios("python"),
    "kernels": kernels,
    "big": big,
}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    marked = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    for page in PAGES:
        old = (ROOT / page).read_text("utf-8")
        new, tables = marked.subn(lambda it: f"{it[1]}\n{TABLES[it[2]]()}\n\n{it[3]}", old)
        if tables == 0:
            raise SystemExit(f"{page} has no marked table")
        if new != old and check:
            raise SystemExit(f"{page} differs from results/: run `python benches/tables.py`")
        if new != old:
            (ROOT / page).write_text(new, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
