"""Measure the speed targets of docs/speed.md, as ratios within one run, and print their table.

    python -m benchmarks.speed [--runs 5] [--only TARGET ...] [--keep FOLDER]

It needs a full git clone, Linux or macOS, and about 3 GB of disk. It fails if a target is missed.
"""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import release
from benchmarks.leagues import everybodys_orders, prepare
from united_xl.model.words import counted
from united_xl.office.open_league import open_league
from united_xl.office.second_process import usable_cores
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


@dataclass
class Timing:
    seconds: float
    processor_seconds: float  # of all its processes together


def process(*words: str | Path, tree: Path = release.REPOSITORY) -> Timing:
    """A whole process, from its start to its end, on the code in `tree`."""
    start, before = time.perf_counter(), os.times()
    subprocess.run(words, cwd=tree, stdout=subprocess.DEVNULL, check=True)
    seconds, after = time.perf_counter() - start, os.times()
    used = after.children_user + after.children_system
    return Timing(seconds, used - before.children_user - before.children_system)


@contextmanager
def copy_of(league: Path) -> Iterator[Path]:
    with TemporaryDirectory(dir=league.parent) as scratch:
        copy = shutil.copytree(league, Path(scratch, "league"))
        os.sync()
        yield copy


def run(league: Path, tree: Path = release.REPOSITORY) -> Timing:
    with copy_of(league) as copy:
        return process(*COMMAND, "run", copy, tree=tree)


def megabytes(league: Path) -> float:
    """The most that `run` and its second process hold together. Watching slows them: not timed."""
    peak = 0
    with copy_of(league) as copy:
        words = [*COMMAND, "run", str(copy)]
        with subprocess.Popen(words, cwd=release.REPOSITORY, stdout=subprocess.DEVNULL) as job:
            while job.poll() is None:
                listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="])
                rows = (tuple(map(int, line.split())) for line in listing.splitlines())
                peak = max(peak, sum(size for *ids, size in rows if job.pid in ids))
                time.sleep(0.02)
    if job.returncode:
        raise subprocess.CalledProcessError(job.returncode, words)
    return peak / 1024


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
    folder = league_for(RUN if trial == RULES else trial, work)
    if trial == RULES:
        with open_league(folder) as opened:
            league = opened.league
        return partial(timed, partial(play_session, league, everybodys_orders(league)))
    return partial(run, folder)


def league_for(trial: str, work: Path) -> Path:
    divisions, season = LEAGUES[trial]
    prepare(folder := work / f"divisions-{divisions}-season-{season}", divisions, season)
    return folder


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


def report(targets: Iterable[str], timings: dict[str, list[Timing]]) -> bool:
    """Returns whether every target is met."""
    wall = {name: median(t.seconds for t in found) for name, found in timings.items()}
    busy = {name: median(t.processor_seconds for t in found) for name, found in timings.items()}
    met = []
    print(
        "| Measured | Median | Against | Median | Ratio | Target | Met | Ratio of processor time |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for trial, against, most in map(TARGETS.__getitem__, targets):
        ratio = wall[trial] / wall[against]
        met.append(ratio <= most)
        print(
            f"| {trial} | {wall[trial]:.3g} s | {against} | {wall[against]:.3g} s | {ratio:.3g} "
            f"| {most} | {'yes' if met[-1] else 'NO'} | {busy[trial] / busy[against]:.3g} |"
        )
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the speed targets.")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--keep", type=Path, help="keep the prepared leagues here, for next time")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        work = (options.keep or Path(scratch)).resolve()
        timings = measure(options.only, work, options.runs)
        peak = megabytes(league_for(RUN, work)) if RUN in timings else 0
    is_met = report(options.only, timings)
    print(
        f"\nMedians of {options.runs} runs on {platform.system()} {platform.machine()}, "
        f"{counted(usable_cores(), 'core')}, Python {platform.python_version()}."
    )
    if peak:
        print(f"Peak memory of {RUN}: {peak:.0f} MB, against a target of {MOST_MEGABYTES} MB.")
    sys.exit(0 if is_met and peak < MOST_MEGABYTES else 1)


if __name__ == "__main__":
    main()
