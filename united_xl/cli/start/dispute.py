"""The league menu's item for a manager who disputes a session."""

from contextlib import suppress
from pathlib import Path

from united_xl.cli import prompts
from united_xl.cli.start.menu import pause, pick, show
from united_xl.model.findings import Refusal
from united_xl.model.names import suggestion
from united_xl.office import dispute
from united_xl.office.disk.folder import Folder
from united_xl.office.open_league import open_league
from united_xl.office.record.past import past_session
from united_xl.sheets.files import open_book
from united_xl.sheets.grid import Unusable
from united_xl.workbooks.master.inputs.dispute import Case, read

_WRITERS = {
    "The page for its manager, with a draft to him": dispute.write_page,
    "All rolls, for you alone": dispute.write_rolls,
}


def disputed_session(folder: Path) -> None:
    typed = _in_the_master(folder)
    with open_league(folder) as opened:
        league, last = opened.league, past_session(opened.record, None, None).entry.when

    def club(name: str) -> str:
        if found := league.club(name):
            return found.name
        near = suggestion(name, (club.name for club in league.clubs))
        raise ValueError(f"There is no club {name}{near}." if name else "Type the club's name.")

    name = prompts.ask("Which club?", club, typed.club)
    season = prompts.ask("Which season?", _number, str(typed.season or last.season))
    session = prompts.ask("Which session?", _number, str(typed.session or last.session))
    write = _WRITERS[pick("Which do you want?", [*_WRITERS])]
    written = write(folder, Case(name, season, session))
    show(written.file)
    pause(written.summary)


def _in_the_master(folder: Path) -> Case:
    """What the saved Dispute tab says, to be offered as the answers."""
    for master in Folder(folder).masters()[:1]:
        with suppress(Refusal, Unusable):
            return read(open_book(master))
    return Case("")


def _number(answer: str) -> int:
    if not (answer.isdecimal() and len(answer) < 5):
        raise ValueError("Type a number.")
    return int(answer)
