"""What 54 computer clubs cost a 60-club `run`, against the same session with 60 forms.

From the repository's root, on Linux or macOS: python -m benchmarks.computer_run [RUNS]
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import openpyxl

from benchmarks.leagues import prepare
from benchmarks.speed import run
from tests.support.gm import GM
from united_xl.model.decisions import ManagerChange
from united_xl.office import jobs
from united_xl.office.outgoing.outbox import club_workbooks

PEOPLE = 6
LIMIT = 2


def with_computers(people: GM, root: Path) -> GM:
    gm, league = people.copy(root), people.league
    clubs, forms = league.clubs[PEOPLE:], club_workbooks(gm.folder, league)
    for club in clubs:
        (gm.inbox / forms[club.name].name).unlink()
    gm.types(managers=tuple(ManagerChange(club.name, "", "", computer=True) for club in clubs))
    master = jobs.refresh(root).files.master
    openpyxl.load_workbook(master, keep_vba=True).save(master)  # so that it is read, like the other
    return gm


def processor_seconds(league: Path) -> float:
    return run(league).processor_seconds


def main(runs: int = 3) -> None:
    with TemporaryDirectory() as scratch:
        prepare(people := Path(scratch, "people"), divisions=5, season=1)
        computers = with_computers(GM(people), Path(scratch, "computers")).root
        times = [(processor_seconds(people), processor_seconds(computers)) for _ in range(runs)]
    without, with_ = map(median, zip(*times, strict=True))
    print(f"60 forms: {without:.1f} s. {PEOPLE} forms and the rest by computer: {with_:.1f} s.")
    print(f"Ratio: {with_ / without:.2f}, against a target of {LIMIT}.")
    assert with_ <= LIMIT * without


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
