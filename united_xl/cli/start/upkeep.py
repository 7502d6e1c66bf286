"""Upgrading, and mending the set-up. Installing is left to the launcher, outside this process."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from united_xl import __version__
from united_xl.cli import launch, prompts
from united_xl.cli.start import league
from united_xl.cli.start.menu import pause, tell, tell_trouble
from united_xl.cli.start.paths import ask_league, leagues_in
from united_xl.model.findings import Refusal
from united_xl.model.words import listed
from united_xl.office import doctor, jobs, restoring
from united_xl.office.doctor import Check, Cure
from united_xl.office.result import Unfinished


def upgrade(home: Path) -> None:
    _must_have_launcher()
    tell(
        f"This is version {__version__}. To upgrade:",
        "1. Download the new version, and unpack it.",
        f"2. Copy all that is inside its folder into {home}, replacing what has the same name. "
        "Never replace or delete that folder itself: your leagues are in it.",
        "3. Save and close every master.",
    )
    if prompts.confirm("Install it now?", default=False):
        _install_again()


def after_installing(home: Path) -> None:
    """A master from before has the old version's tabs, and its buttons may start another Python."""
    if os.environ.get(launch.LAUNCHED) != launch.JUST_INSTALLED:
        return
    tell(f"Version {__version__} is installed.")
    if not (leagues := leagues_in(home)):
        return
    tell(
        f"A refresh renews the master and its buttons for {listed(f.name for f in leagues)}, and "
        "takes in what you have typed there. For a league elsewhere, open it and choose Refresh."
    )
    try:
        if prompts.confirm("Refresh now?", default=True):
            _refresh_each(leagues)
    except (prompts.Stopped, KeyboardInterrupt):
        return


def _refresh_each(leagues: Sequence[Path]) -> None:
    for folder in leagues:
        tell(f"{folder.name}:")
        try:
            league.do(jobs.refresh, folder)
        except (Refusal, Unfinished) as trouble:
            tell_trouble(trouble)
            tell("Later, open this league and choose Refresh.")
    pause()


def mend(home: Path) -> None:
    """Each cure is offered once, and after each the checks are made again."""
    folder = None
    if prompts.confirm("Check a league too?", default=bool(leagues_in(home))):
        folder = ask_league(home)
    cures, offered = _cures(folder), set[Cure]()
    checks = _diagnose(folder)
    while due := [c for c in cures if c not in offered and any(c is f.cure for f in checks)]:
        offered.add(due[0])
        question, cure = cures[due[0]]
        if prompts.confirm(question, default=True):
            cure()
            checks = _diagnose(folder)
    is_sound = all(check.ok for check in checks)
    pause("There is nothing to mend." if is_sound else "What is marked MEND is left for you.")


def _cures(folder: Path | None) -> dict[Cure, tuple[str, Callable[[], object]]]:
    """In the order in which they build on each other."""
    cures: dict[Cure, tuple[str, Callable[[], object]]] = {
        Cure.REINSTALL: ("Install united-xl again?", _install_again),
        Cure.XLWINGS_SCRIPT: ("Give Excel that script?", doctor.install_xlwings_script),
    }
    if folder:
        cures[Cure.RESTORE] = ("Go back to the last backup?", partial(_restore, folder))
        cures[Cure.REFRESH] = ("Write the master again?", partial(league.do, jobs.refresh, folder))
    return cures


def _diagnose(folder: Path | None) -> list[Check]:
    tell("Checking.")
    checks = doctor.diagnose(folder)
    for check in checks:
        advice = "" if check.cure else check.remedy
        tell(f"{'ok' if check.ok else 'MEND':<6}{check.subject}: {check.message} {advice}")
    return checks


def _restore(folder: Path) -> None:
    tell(restoring.restore(folder))


def _install_again() -> None:
    _must_have_launcher()
    sys.exit(launch.INSTALL_AGAIN)


def _must_have_launcher() -> None:
    if launch.LAUNCHED not in os.environ:
        raise Refusal(
            "United-xl cannot replace itself while it runs. Quit, double-click Start.cmd "
            "(Windows) or Start.command (Mac), and choose this again."
        )
