"""A made-up league for people to play in, against computer managers."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from united_xl.demo.league import made_up_league
from united_xl.demo.run import with_label
from united_xl.model.decisions import Decisions, ManagerChange
from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.office import jobs
from united_xl.office.disk.folder import Folder
from united_xl.office.disk.saving import write_whole
from united_xl.office.founding import found
from united_xl.office.open_league import open_league, plain_failures
from united_xl.office.outgoing.outbox import club_workbooks
from united_xl.office.result import Progress, Result, quietly
from united_xl.sheets import disk
from united_xl.workbooks.macros.project import master_macros
from united_xl.workbooks.master.write import write_master


def demo_for_people(
    path: Path, seed: str, sessions: int, divisions: int, humans: int, progress: Progress = quietly
) -> Result:
    """The people get the first clubs, so they meet. Until then the computer manages those too."""
    league = made_up_league(seed, divisions)
    if humans > len(league.clubs):
        raise Refusal(
            f"{len(league.clubs)} clubs are too few for {humans} people: add --divisions."
        )
    people = [
        ManagerChange(club.name, f"Manager {number}", club.email)
        for number, club in enumerate(league.clubs[:humans], 1)
    ]
    clubs = {c.name: replace(c, manager="", email="", computer=True) for c in league.clubs}
    for person in () if sessions else people:
        clubs[person.club] = replace(
            clubs[person.club], computer=False, manager=person.manager, email=person.email
        )
    league = replace(
        league.with_clubs(clubs.values()),
        waiting_list=(),
        settings=league.settings.changed({"advice": True}),
    )
    result = found(path, league, progress)
    for number in range(1, sessions + 1):
        labelled = partial(with_label, progress, f"Session {number} of {sessions}")
        result = jobs.run(path, progress=labelled)
    return _handed_over(path, result, people, progress) if sessions and people else result


def _handed_over(
    path: Path, last: Result, people: list[ManagerChange], progress: Progress
) -> Result:
    """As a GM would do it: their names go on the master, and Refresh takes them in."""
    folder, macros = Folder(path), master_macros(last.league.settings.buttons)
    view = replace(last.view, pending=Decisions(managers=tuple(people)))
    with plain_failures(folder):
        write_whole(folder.master(macros=macros is not None), write_master(view, macros))
    return jobs.refresh(path, progress=progress)


def own_workbook(path: Path) -> Path:
    """The workbook of a lone player's club, put in the inbox so that saving it hands it in."""
    with open_league(path) as opened:
        folder, league = opened.folder, opened.league
        club = next((club for club in league.clubs if club.manager), None)
        if club is None:
            raise Refusal("The computer manages every club of this league.")
        sent = club_workbooks(folder, league)[club.name]
        own = folder.inbox / sent.name
        if not own.exists():
            write_whole(own, disk.read(sent))
        return own


def how_to_play(path: Path, league: League) -> str:
    """For somebody who is manager and GM at once, and has seen neither job."""
    folder = Folder(path)
    run = f'united-xl run "{path}"'
    workbooks = club_workbooks(folder, league)
    own = {club.name: workbooks[club.name] for club in league.clubs if club.manager}
    if not own:
        return f"\nThe computer manages every club. To play a session: {run}"
    return "\n".join(
        (
            "\nThe computer manages all clubs but " + ("yours:" if len(own) == 1 else "these:"),
            *(f"  {club}: {workbook}" for club, workbook in own.items()),
            "\nEach session:",
            "1. Open your club's workbook, and fill in the yellow cells. Its Help sheet says how.",
            f'   For a line-up and its chances: united-xl advise "{next(iter(own.values()))}"',
            f"2. Save a copy of it in {folder.inbox}",
            f"3. Play the session: {run}",
            "4. In the folder that it names after 'To send', public/zine.html has the results,",
            "   and clubs has your next workbook, with your report.",
            f'\nTo try a session again with other orders: united-xl undo "{path}"',
            "The master and the other clubs' workbooks show their secrets. For a fair game, leave",
            "them closed.",
        )
    )
