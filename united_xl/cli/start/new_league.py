"""Founding a league, or taking one over. Either may take days, so the papers wait in a folder."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from united_xl.cli import prompts
from united_xl.cli.start.league import league_menu
from united_xl.cli.start.menu import Items, Leave, pause, run_menu, show, tell, tell_findings
from united_xl.cli.start.paths import ask_path
from united_xl.cli.terminal import progress_bar
from united_xl.model.findings import Refusal
from united_xl.model.names import tidy
from united_xl.model.words import counted
from united_xl.office import founding, takeover
from united_xl.office.disk.folder import Folder, safe_name
from united_xl.office.export import write_template
from united_xl.office.open_league import plain_failures
from united_xl.workbooks.league import Founding

_PAPERS = " papers"


@dataclass(frozen=True, slots=True)
class Plan:
    """A league that is yet to be made, and where its papers are."""

    name: str
    league: Path

    @property
    def papers(self) -> Path:
        return self.league.with_name(f"{self.league.name}{_PAPERS}")

    @property
    def received(self) -> Path:
        """All that the league is made from."""
        return self.papers / "received"

    @property
    def to_send(self) -> Path:
        return self.papers / "to send"


def found(home: Path) -> None:
    plan = _ask_plan(home)
    _offer(
        f"Founding {plan.name}. Each manager types his team on a sheet, and sends it to you.",
        {"Write the starting-team sheet, to send to all": partial(_write_team_sheet, plan)},
        plan,
    )


def take_over(home: Path) -> None:
    plan = _ask_plan(home)
    _offer(
        f"Taking over {plan.name}. Type its clubs, table and fixtures from the last zine. "
        "Type the squads too, or leave them to the managers.",
        {
            "Open the league workbook": lambda: show(_workbook(plan)),
            "Write a squad sheet for each manager": partial(_write_squad_sheets, plan),
        },
        plan,
    )


def _offer(title: str, first: Items, plan: Plan) -> None:
    items: Items = {
        **first,
        "Open the folder for the managers' answers": partial(_open_received, plan),
        "Make the league": partial(_make, plan, plan.received),
        "Make it from a workbook or folder that I have": partial(_make_from_own, plan),
    }
    with plain_failures(Folder(plan.papers)):
        plan.received.mkdir(parents=True, exist_ok=True)
    run_menu(f"{title}\nYou can leave, and go on another day.", items, plan.papers)
    if Folder(plan.league).record.exists():
        league_menu(plan.league)


def _ask_plan(home: Path) -> Plan:
    def plan_for(answer: str) -> Plan:
        if not tidy(answer):
            raise ValueError("Type a name, such as Sunday League. Ctrl-C goes back.")
        plan = Plan(tidy(answer), home / safe_name(answer))
        try:
            founding.must_be_free(plan.league)
        except Refusal:
            raise ValueError(f"{plan.league.name} is here already. Type another name.") from None
        return plan

    begun = (papers.name.removesuffix(_PAPERS) for papers in sorted(home.glob(f"*{_PAPERS}")))
    unfinished = next((name for name in begun if not (home / name).exists()), "")
    return prompts.ask("The league's name:", plan_for, unfinished)


def _write_team_sheet(plan: Plan) -> None:
    sheet = plan.to_send / "starting-team.xlsx"
    write_template(sheet, macros=False, league=False, team=True, force=False)
    show(plan.to_send)
    pause(f"Attach {sheet.name} to a mail to your managers.")


def _workbook(plan: Plan) -> Path:
    """The league workbook or its marked copy, whichever was saved last. A blank at first."""
    stem = plan.league.name
    own = [
        path
        for path in plan.received.glob("*.xlsx")
        if path.stem == stem or path.stem.startswith(f"{stem} (marked")
    ]
    if own:
        return max(own, key=lambda path: path.stat().st_mtime)
    blank = plan.received / f"{stem}.xlsx"
    write_template(blank, macros=False, league=True, team=False, force=False)
    return blank


def _write_squad_sheets(plan: Plan) -> None:
    try:
        clubs = takeover.write_squad_sheets(_workbook(plan), plan.to_send)
    except takeover.Marked as marked:
        _show_faults(marked)
        pause()
        return
    show(plan.to_send)
    pause(f"Wrote {counted(clubs, 'squad sheet')}. Send each message in the folder 'mail'.")


def _open_received(plan: Plan) -> None:
    show(plan.received)
    tell("Save the sheets that come back in there, or the whole e-mails.")


def _make_from_own(plan: Plan) -> None:
    tell("It can be a league workbook, or a folder with that or with starting teams.")
    _make(plan, ask_path("Drag it here:"))


def _make(plan: Plan, source: Path) -> None:
    read = _read_until_mended(plan, source)
    if read.assumed:
        tell("Assumed:", *(f"- {assumption}" for assumption in read.assumed))
    tell_findings(founding.seed_warnings(read.league))
    size = counted(len(read.league.clubs), "club")
    if not prompts.confirm(f"Make {read.league.name}, with {size}?", default=True):
        return
    with progress_bar() as progress:
        result = founding.found(plan.league, read.league, progress)
    tell_findings(result.findings)
    pause(
        result.summary,
        f"The league is in {plan.league}",
        "To have its mail fetched and sent for you, choose Set up mail in the first menu.",
    )
    raise Leave


def _read_until_mended(plan: Plan, source: Path) -> Founding:
    while True:
        try:
            return founding.read_source(source, plan.name, None)
        except takeover.Marked as marked:
            _show_faults(marked)
            if not source.is_dir():
                source = marked.copy
        if not prompts.confirm("When you have saved the copy: read it again?", default=True):
            raise prompts.Stopped


def _show_faults(marked: takeover.Marked) -> None:
    tell_findings(marked.findings)
    tell(f"{marked.advice}, and save it.")
    show(marked.copy)
