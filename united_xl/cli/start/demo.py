"""The demo from the menu: as the GM of a made-up league, or as one manager against the computer."""

from functools import partial
from pathlib import Path

from united_xl.cli import advice, prompts
from united_xl.cli.start import league
from united_xl.cli.start.menu import Items, pause, pick, run_menu, show, tell, tell_findings
from united_xl.cli.terminal import progress_bar, say
from united_xl.demo.humans import demo_for_people, own_workbook
from united_xl.demo.run import demo
from united_xl.model.findings import Refusal
from united_xl.office import jobs
from united_xl.office.disk.folder import Folder, free_path, is_open
from united_xl.workbooks.league.founding import random_seed

_DIVISIONS = 1


def demo_menu(home: Path) -> None:
    ways = {
        "Be the GM of a made-up league": _as_gm,
        "Play alone against the computer": _as_manager,
    }
    ways[pick("Type a number:", [*ways])](home)


def _as_gm(home: Path) -> None:
    folder = _folder(home / "Demo league")
    if not folder.exists():
        with progress_bar() as progress:
            result = demo(folder, random_seed(), 1, _DIVISIONS, progress)
        tell(
            result.summary,
            "The next session's forms are in the inbox. Open the master and press Run session, "
            "or choose that here.",
        )
    league.league_menu(folder)


def _as_manager(home: Path) -> None:
    folder = _folder(home / "Demo game")
    if not folder.exists():
        with progress_bar() as progress:
            demo_for_people(folder, random_seed(), 0, _DIVISIONS, 1, progress)
    items: Items = {
        "Open my club's workbook": lambda: show(own_workbook(folder)),
        "Suggest a line-up": partial(_suggest, folder),
        "Play the session": partial(_play, folder),
        "Open the zine": partial(league.open_zine, folder),
        "Undo session": partial(league.undo, folder),
    }
    title = "Fill in the yellow cells of your club's workbook, save and close it, and play."
    run_menu(title, items, folder)


def _folder(usual: Path) -> Path:
    """An earlier demo to go on with, or a name that is free."""
    found = usual.parent.glob(f"{usual.name}*/{Folder(usual).record.name}")
    last = max(found, key=lambda record: record.stat().st_mtime, default=None)
    if last and prompts.confirm(f"Go on with {last.parent.name}?", default=True):
        return last.parent
    return free_path(usual)


def _suggest(folder: Path) -> None:
    say(advice.in_words(advice.for_form(own_workbook(folder), None, (), 0, 0)))
    pause()


def _play(folder: Path) -> None:
    workbook = own_workbook(folder)
    if is_open(workbook):
        raise Refusal(f"{workbook.name} is open. Save it, close it and try again.")
    findings = jobs.check(folder, [workbook]).findings
    tell_findings(findings)
    if not prompts.confirm("Play with the workbook as you last saved it?", default=not findings):
        return
    league.do(partial(jobs.run, force=True), folder)
    league.open_zine(folder)
    pause("The zine has the results. Your club's new workbook has your report.")
