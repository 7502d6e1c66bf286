"""Measure the speed targets of docs/speed.md, as ratios within one run, and print their table.

    python benchmarks/speed.py [--runs 5] [--keep FOLDER]

It needs Linux or macOS for the memory figure, and about 3 GB of disk.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import openpyxl

from united_xl.demo.league import made_up_league
from united_xl.demo.managers import all_orders
from united_xl.demo.run import send_forms
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.office import jobs
from united_xl.office.disk.folder import Folder, When
from united_xl.office.open_league import open_league
from united_xl.office.record import store
from united_xl.office.record.journal import JournalEntry, Kind, Record
from united_xl.rules.session import play_session
from united_xl.workbooks.master.write import write_master

SEED = "speed"
SESSION = 6  # the busiest: a cup round, deals, the market, and half a season to report
COMMAND = (sys.executable, "-m", "united_xl")

OPEN_FORMS = """
import sys, time, openpyxl
start = time.perf_counter()
for form in sys.argv[1:]:
    openpyxl.load_workbook(form)
print(time.perf_counter() - start)
"""
# Linux counts a parent's memory in its child's peak, so the parent must be a small one.
WATCH_A_PROCESS = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))
"""


def prepare(path: Path, divisions: int, season: int) -> None:
    """A league with every club's form for `SESSION` in its inbox, and every earlier one on record.

    The earlier sessions are played in memory: only their files are left out.
    """
    if path.exists():
        return
    folder, league = Folder(path.with_name("unready")), made_up_league(SEED, divisions)
    shutil.rmtree(folder.root, ignore_errors=True)
    folder.root.mkdir(parents=True)
    with closing(Record(store.create(folder.record))) as record, record.transaction():
        record.append(JournalEntry(Kind.FOUNDING, When.of(league), league))
        while (when := When.of(league)) < When(season, SESSION):
            orders = all_orders(league)
            outcome = play_session(league, orders)
            league = outcome.league
            deed = JournalEntry(Kind.SESSION, when, league, orders=orders, events=outcome.events)
            record.append(replace(deed, findings=outcome.findings))
    master = write_master(jobs.status(folder.root).view)
    # `run` need not read a master that nobody has saved, but a GM types in it every session.
    openpyxl.load_workbook(BytesIO(master)).save(folder.master(macros=False))
    send_forms(folder.root, league, everybodys_orders(league))
    folder.root.rename(path)


def everybodys_orders(league: League) -> dict[str, Orders]:
    return {club.name: Orders() for club in league.clubs} | dict(all_orders(league))


@dataclass
class Timing:
    seconds: float
    megabytes: float = 0


def probe(script: str, *words: str | Path) -> Timing:
    """Run a script that prints its own figures, in a process that this one's heap cannot skew."""
    printed = subprocess.check_output([sys.executable, "-c", script, *words])
    return Timing(*map(float, printed.split()))


def process(*words: str | Path) -> Timing:
    """A whole process, from its start to its end, and the most memory that it held."""
    return probe(WATCH_A_PROCESS, *words)


def run(league: Path) -> Timing:
    copy = shutil.copytree(league, league.with_name("copy"))
    os.sync()
    try:
        return process(*COMMAND, "run", copy)
    finally:
        shutil.rmtree(copy)


def timed(work: Callable[[], object]) -> Timing:
    start = time.perf_counter()
    work()
    return Timing(time.perf_counter() - start)


def measure(work: Path, runs: int) -> dict[str, list[Timing]]:
    shapes = {"60": (5, 1), "600": (50, 1), "old": (5, 30)}
    for name, shape in shapes.items():
        print(f"Preparing {shape[0] * 12} clubs in season {shape[1]}", file=sys.stderr)
        prepare(work / name, *shape)
    with open_league(work / "60") as office:
        league = office.league
    rules = partial(play_session, league, everybodys_orders(league))
    trials: dict[str, Callable[[], Timing]] = {
        "baseline": partial(probe, OPEN_FORMS, *Folder(work / "60").inbox.iterdir()),
        **{name: partial(run, work / name) for name in shapes},
        "rules": partial(timed, rules),
        "help": partial(process, *COMMAND, "--help"),
        "import": partial(process, sys.executable, "-c", "import openpyxl"),
    }
    timings: dict[str, list[Timing]] = {name: [] for name in trials}
    for number in range(1, runs + 1):
        print(f"Run {number} of {runs}", file=sys.stderr)
        for name, trial in trials.items():
            timings[name].append(trial())
    return timings


def report(timings: dict[str, list[Timing]]) -> None:
    seconds = {name: median(t.seconds for t in found) for name, found in timings.items()}
    print("| Measured | Median | Against | Median | Ratio | Target | Met |")
    print("|---|---|---|---|---|---|---|")
    for what, name, against, other, target in (
        ("`run`, 60 clubs", "60", "opening the 60 forms", "baseline", 2),
        ("The rules alone, 60 clubs", "rules", "opening the 60 forms", "baseline", 0.05),
        ("`run`, 600 clubs", "600", "`run`, 60 clubs", "60", 12),
        ("`run`, season 30", "old", "`run`, season 1", "60", 1.5),
        ("`--help`", "help", "`import openpyxl`", "import", 1),
    ):
        ratio = seconds[name] / seconds[other]
        print(
            f"| {what} | {seconds[name]:.3g} s | {against} | {seconds[other]:.3g} s "
            f"| {ratio:.3g} | {target} | {'yes' if ratio <= target else 'NO'} |"
        )
    peak = max(timing.megabytes for timing in timings["60"])
    print(f"\nPeak memory of `run`, 60 clubs: {peak:.0f} MB, against a target of 400 MB.")
    print(
        f"Medians of {len(timings['60'])} runs on {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores, Python {platform.python_version()}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the speed targets.")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--keep", type=Path, help="keep the prepared leagues here, for next time")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        report(measure(options.keep or Path(scratch), options.runs))


if __name__ == "__main__":
    main()
