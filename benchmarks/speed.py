"""Measure the speed targets of docs/speed.md, as ratios within one run, and print their table.

    python -m benchmarks.speed [--runs 5] [--only TARGET ...] [--keep FOLDER]

It needs a full git clone, Linux or macOS for the memory figure, and about 3 GB of disk.
"""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import release
from benchmarks.leagues import everybodys_orders, prepare
from united_xl.office.open_league import open_league
from united_xl.rules.session import play_session

COMMAND = (sys.executable, "-m", "united_xl")
MOST_MEGABYTES = 400

RUN, RELEASED = "`run`, 60 clubs", f"{release.NAME}'s `run`, 60 clubs"
LARGE, OLD, RULES = "`run`, 600 clubs", "`run`, season 30", "The rules alone, 60 clubs"
HELP, IMPORT = "`--help`", "`import openpyxl`"
TARGETS = {  # a trial, the one that it is held against, and the highest ratio
    "release": (RUN, RELEASED, 0.8),
    "rules": (RULES, RELEASED, 0.05),
    "large": (LARGE, RUN, 11),
    "old": (OLD, RUN, 1.5),
    "help": (HELP, IMPORT, 1),
}
LEAGUES = {RUN: (5, 1), LARGE: (50, 1), OLD: (5, 30)}  # divisions and season

# Linux counts a parent's memory in its child's peak, so the parent must be a small one.
WATCH_A_PROCESS = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(seconds, used.ru_utime + used.ru_stime, megabytes)
"""


@dataclass
class Timing:
    seconds: float
    processor_seconds: float
    megabytes: float = 0


def process(*words: str | Path, tree: Path = release.REPOSITORY) -> Timing:
    """A whole process, from its start to its end, on the code in `tree`."""
    printed = subprocess.check_output([sys.executable, "-c", WATCH_A_PROCESS, *words], cwd=tree)
    return Timing(*map(float, printed.split()))


def run(league: Path, tree: Path = release.REPOSITORY) -> Timing:
    copy = league.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(league, copy)
    os.sync()
    try:
        return process(*COMMAND, "run", copy, tree=tree)
    finally:
        shutil.rmtree(copy)


def timed(work: Callable[[], object]) -> Timing:
    start, processor = time.perf_counter(), time.process_time()
    work()
    return Timing(time.perf_counter() - start, time.process_time() - processor)


def prepared(trial: str, work: Path) -> Callable[[], Timing]:
    print(f"Preparing: {trial}", file=sys.stderr)
    if trial == HELP:
        return partial(process, *COMMAND, "--help")
    if trial == IMPORT:
        return partial(process, sys.executable, "-c", "import openpyxl")
    if trial == RELEASED:
        tree, folder = work / "release", work / "release-league"
        release.extract(tree)
        compile_package(tree)
        release.prepare(tree, folder)
        return partial(run, folder, tree)
    divisions, season = LEAGUES[RUN if trial == RULES else trial]
    prepare(folder := work / f"divisions-{divisions}-season-{season}", divisions, season)
    if trial == RULES:
        with open_league(folder) as opened:
            league = opened.league
        return partial(timed, partial(play_session, league, everybodys_orders(league)))
    return partial(run, folder)


def compile_package(tree: Path) -> None:
    """As an installed copy is."""
    compileall.compile_dir(tree / "united_xl", quiet=1)


def measure(targets: Iterable[str], work: Path, runs: int) -> dict[str, list[Timing]]:
    compile_package(release.REPOSITORY)
    names = dict.fromkeys(trial for target in targets for trial in TARGETS[target][:2])
    trials = {name: prepared(name, work) for name in names}
    timings: dict[str, list[Timing]] = {name: [] for name in trials}
    for number in range(1, runs + 1):
        print(f"Run {number} of {runs}", file=sys.stderr)
        for name, trial in trials.items():
            timings[name].append(trial())
    return timings


def report(targets: Iterable[str], timings: dict[str, list[Timing]], runs: int) -> bool:
    """Returns whether every target is met."""
    wall = {name: median(t.seconds for t in found) for name, found in timings.items()}
    busy = {name: median(t.processor_seconds for t in found) for name, found in timings.items()}
    met = []
    print("| Measured | Median | Against | Median | Ratio | In processor time | Target | Met |")
    print("|---|---|---|---|---|---|---|---|")
    for trial, against, most in map(TARGETS.__getitem__, targets):
        ratio = wall[trial] / wall[against]
        met.append(ratio <= most)
        print(
            f"| {trial} | {wall[trial]:.3g} s | {against} | {wall[against]:.3g} s | {ratio:.3g} "
            f"| {busy[trial] / busy[against]:.3g} | {most} | {'yes' if met[-1] else 'NO'} |"
        )
    print()
    if RUN in timings:
        peak = max(timing.megabytes for timing in timings[RUN])
        met.append(peak < MOST_MEGABYTES)
        print(f"Peak memory of {RUN}: {peak:.0f} MB, against a target of {MOST_MEGABYTES} MB.")
    print(
        f"Medians of {runs} runs on {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores, Python {platform.python_version()}."
    )
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the speed targets.")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--keep", type=Path, help="keep the prepared leagues here, for next time")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        timings = measure(options.only, (options.keep or Path(scratch)).resolve(), options.runs)
    sys.exit(0 if report(options.only, timings, options.runs) else 1)


if __name__ == "__main__":
    main()
