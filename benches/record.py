"""Measures what no experiment does, into results/benchmarks/. It needs Linux and GNU time.

    python benches/record.py [ratios] [planner] [commands] [python] [--walnut FOLDER [--port FILE]]
        [--lean]

`ratios` runs the headline comparisons of the Rust benches, `planner` races the choice of a method,
`commands` times whole runs of the program, and `python` times the installed package. With no part
named, all of them run. `--walnut` races the proofs against Walnut, and `--port` its Rust port too.
`--lean` times the builds of exported proofs.
"""

import argparse
import csv
import os
import platform
import random
import re
import resource
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = str(ROOT / "target/release/fibnim")
RUST_BENCHES = ["sweep", "grundy", "claims", "formulas", "piles", "games", "kernels"]
GRUNDY_PROOF = "prove 'grundy(n, q) = 8 => q >= 8'"
MEM0 = "--allow 'k != q' --rule k --opening 0"

# The label of each, and its arguments. They run in order, in one folder.
COMMANDS = {
    "proving the theorem for all piles": "prove 'wins(n, q) <=> q >= z(n, 1)'",
    "proving the Grundy values 0 to 8 for all piles": GRUNDY_PROOF,
    "proving every lemma, to the value 9": "lemmas",
    "finding the lemmas afresh, to the value 8": "lemmas --learn",
    "checking the theorem by search, to 10⁹ piles": "verify",
    "the sweep alone, to 10¹⁰ piles": "verify --solver sweep --to 1e10",
    "the same with checkpoints": "verify --solver sweep --to 1e10 --checkpoint run.json",
    "Grundy values of the openings to 10⁷": "table grundy --to 1e7",
    "judging that table": "check --answers previous.csv",
    "a Grundy value of 9 at pile 10³⁰": "eval 'grundy(10^30, 35)'",
    "a Grundy value of 11 at pile 10³⁰": "eval 'grundy(10^30, 40)'",
    "a Grundy value of 12 near pile 10¹⁸": "eval 'grundy(996318156502086710, 24)'",
    "a Grundy value of 8 under 3k at pile 10³⁰": "eval 'grundy(10^30, 100)' --rule 3k",
    "a Grundy value under 3k at a pile of 1,000 digits": "eval 'grundy(10^999, 9)' --rule 3k",
    "the records of Grundy values to 10⁹": "table grundy-records --to 1e9",
    "the values of Mem0 to 2,000": f"table grundy --to 2000 {MEM0}",
    "finding and proving its lost states": f"automaton 'not wins(n, q)' {MEM0}",
    "three piles of 1,000 under one limit": "solve 1000 1000 1000 --shared-limit",
}

# The label of each export, and a pattern for the names of its claims in docs/findings.toml.
EXPORTS = {
    "the theorem, by the kernel alone": "rule-2k",
    "the descriptions of the Grundy values 0 to 3, by the kernel alone": "grundy-[0-3]",
    "the Grundy values 0 to 9": "grundy-0-to-9",
    "the seven claims on best play": "(loser|winner|winning|remoteness)-.*",
    "the three claims on two piles": "equal-piles-lose|least-take-.*",
    "all findings": ".*",
}


class Ratio(NamedTuple):
    label: str
    first_s: float
    second_s: float
    rounds: int


class Run(NamedTuple):
    label: str
    command: str
    wall_s: float
    cpu_s: float
    peak_bytes: float
    least_cpu_s: float
    most_cpu_s: float


def output_of(*words: str) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT).stdout


def write(name: str, rows: list[Ratio] | list[Run]) -> None:
    cpu = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    rust = output_of("rustc", "--version").split()[1]
    machine = f"{cpu[0] if cpu else platform.machine()}, {os.cpu_count()} threads, Rust {rust}"
    machine += f", Python {platform.python_version()}" if name == "python" else ""
    path = ROOT / "results/benchmarks" / f"{name}.csv"
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow([*rows[0]._fields, "machine"])
        for row in rows:
            table.writerow([*(f"{it:.7g}" if isinstance(it, float) else it for it in row), machine])
    print(path.read_text("utf-8"))


def rust_ratios(folder: Path, benches: Iterable[str] = RUST_BENCHES) -> list[Ratio]:
    file = folder / "ratios.csv"
    file.write_text("")
    for bench in benches:
        # The filter matches none of criterion's own timings.
        words = ["cargo", "bench", "--bench", bench, "--", "^$"]
        subprocess.run(words, check=True, cwd=ROOT, env={**os.environ, "FIBNIM_RATIOS": str(file)})
    rows = csv.reader(file.read_text("utf-8").splitlines())
    return [Ratio(label, float(a), float(b), int(rounds)) for label, a, b, rounds in rows]


def run_once(label: str, words: list[str], folder: Path) -> Run:
    """Runs a process in `folder`, where its output is then previous.csv."""

    def cpu_s() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    (folder / "run.json").unlink(missing_ok=True)
    # A child of Python would count Python's memory as its own.
    measured = ["/usr/bin/time", "--format=%M", "--output=peak.txt", *words]
    with (folder / "output.csv").open("w") as out:
        cpu, wall = cpu_s(), time.perf_counter()
        subprocess.run(measured, check=True, cwd=folder, stdin=subprocess.DEVNULL, stdout=out)
        cpu, wall = cpu_s() - cpu, time.perf_counter() - wall
    (folder / "output.csv").replace(folder / "previous.csv")
    command = shlex.join([Path(words[0]).name, *words[1:]])
    peak_bytes = 1024.0 * int((folder / "peak.txt").read_text())
    return Run(label, command, wall, cpu, peak_bytes, least_cpu_s=cpu, most_cpu_s=cpu)


def medians(rounds: Iterable[list[Run]]) -> list[Run]:
    def median(runs: tuple[Run, ...]) -> Run:
        return runs[0]._replace(
            wall_s=statistics.median(run.wall_s for run in runs),
            cpu_s=statistics.median(run.cpu_s for run in runs),
            peak_bytes=statistics.median(run.peak_bytes for run in runs),
            least_cpu_s=min(run.cpu_s for run in runs),
            most_cpu_s=max(run.cpu_s for run in runs),
        )

    return [median(runs) for runs in zip(*rounds, strict=True)]


def commands(folder: Path) -> list[Run]:
    return medians(
        [run_once(label, [PROGRAM, *shlex.split(line)], folder) for label, line in COMMANDS.items()]
        for _ in range(3)
    )


def against_walnut(walnut: Path, port: Path | None, folder: Path) -> list[Run]:
    output_of(PROGRAM, "lemmas", "--grundy-to", "8", "--walnut", str(folder))
    lines = (folder / "Command Files/lemmas.txt").read_text().splitlines()
    kept = [line for line in lines if re.match("def at_least_|eval grundy_|quit", line)]
    (folder / "Command Files/grundy.txt").write_text("\n".join(kept) + "\n")
    shutil.copytree(walnut / "Custom Bases", folder / "Custom Bases")
    jar = Path(shutil.copy(next(walnut.rglob("[wW]alnut*.jar")), folder)).name
    for name in ["Result", "Word Automata Library"]:
        (folder / name).mkdir()
    peers = {"Walnut": ["java", "-cp", jar, "Main.Prover"]}
    if port:
        peers["Walnut's Rust port"] = [str(port.resolve())]

    def one_round() -> list[Run]:
        runs = [run_once("fibnim", [PROGRAM, *shlex.split(GRUNDY_PROOF)], folder)]
        for peer, words in peers.items():
            runs.append(run_once(peer, [*words, "grundy.txt"], folder))
            if (folder / "previous.csv").read_text().split().count("TRUE") != 9:
                raise SystemExit(f"{peer} did not prove the nine inductions")
        return runs

    return medians(one_round() for _ in range(5))


def in_lean(folder: Path) -> list[Run]:
    head, *entries = (ROOT / "docs/findings.toml").read_text("utf-8").split("[[entry]]")

    def build(label: str, names: str, project: Path) -> Run:
        chosen = [it for it in entries if re.search(f'name = "({names})"', it)]
        (folder / "claims.toml").write_text("[[entry]]".join([head, *chosen]), "utf-8")
        output_of(PROGRAM, "prove", "--claims", str(folder / "claims.toml"), "--lean", str(project))
        return run_once(label, ["lake", "build"], project)

    return [build(*it, folder / str(number)) for number, it in enumerate(EXPORTS.items())]


def take_turns(label: str, first: Callable[[], object], second: Callable[[], object]) -> Ratio:
    def seconds(work: Callable[[], object]) -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    times = [(seconds(first), seconds(second)) for _ in range(10)]
    return Ratio(label, min(it[0] for it in times), min(it[1] for it in times), len(times))


def python_ratios(folder: Path) -> list[Ratio]:
    import fibnim

    def table_ratio(formula: str) -> Ratio:
        def by_command() -> None:
            with (folder / "table.csv").open("w") as file:
                subprocess.run([PROGRAM, "table", formula, "--to", "1e6"], check=True, stdout=file)

        def by_package() -> dict[str, list[object]]:
            return fibnim.table(formula, to=10**6)

        by_command()
        printed = list(csv.reader((folder / "table.csv").read_text().splitlines()))[1:]
        if printed != [list(map(str, row)) for row in zip(*by_package().values(), strict=True)]:
            raise SystemExit(f"the two tables of {formula} differ")
        del printed
        label = f'`table("{formula}", to=10**6)` / the command, writing it to a file'
        return take_turns(label, by_package, by_command)

    terms = [2, 1]
    while terms[0] + terms[1] < 2**64:
        terms.insert(0, terms[0] + terms[1])

    def plain_parts(n: int) -> list[int]:
        parts = []
        for term in terms:
            if term <= n:
                parts.append(term)
                n -= term
        return parts

    dice = random.Random(1)
    numbers = [dice.randrange(2**63, 2**64) for _ in range(100_000)]
    if any(plain_parts(n) != fibnim.decompose(n).parts for n in numbers):
        raise SystemExit("the two decompositions differ")

    def by_loop() -> None:
        for n in numbers:
            plain_parts(n)

    def by_call() -> None:
        for n in numbers:
            _ = fibnim.decompose(n).parts

    label = "the greedy loop in Python, on 10⁵ numbers of 64 bits / `decompose(n).parts`"
    tables = [table_ratio(formula) for formula in ["grundy(n)", "least-take", "bits(n)", "n/3"]]
    return [*tables, take_turns(label, by_loop, by_call)]


def main() -> None:
    parts: dict[str, Callable[[Path], list[Ratio] | list[Run]]] = {
        "ratios": rust_ratios,
        "planner": lambda folder: rust_ratios(folder, ["planner"]),
        "commands": commands,
        "python": python_ratios,
    }
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--walnut", type=Path, help="a folder with Walnut's jar and Custom Bases")
    parser.add_argument("--port", type=Path, help="the program of Walnut's Rust port")
    parser.add_argument("--lean", action="store_true", help="it needs `lake` on the path")
    arguments = parser.parse_args()
    if arguments.port and not arguments.walnut:
        parser.error("--port needs --walnut")
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part `{unknown.pop()}`")
    every_part = list(parts)
    if arguments.walnut:
        parts["walnut"] = lambda folder: against_walnut(arguments.walnut, arguments.port, folder)
    if arguments.lean:
        parts["lean"] = in_lean
    chosen = [*arguments.parts, *(it for it in parts if it not in every_part)] or every_part
    output_of("cargo", "build", "--release", "--bin", "fibnim")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            write(name, parts[name](Path(folder)))


if __name__ == "__main__":
    main()
