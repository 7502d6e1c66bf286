"""Founding a league, or taking one over. Either can be left, and taken up another day."""

from functools import partial
from pathlib import Path

from united_xl.cli import prompts
from united_xl.cli.start import takeover_steps
from united_xl.cli.start.league import league_menu
from united_xl.cli.start.menu import Items, Leave, pause, run_menu, show, tell, tell_findings
from united_xl.cli.start.paths import ask_path
from united_xl.cli.start.plan import Plan, ask_plan
from united_xl.cli.terminal import progress_bar
from united_xl.model.words import counted
from united_xl.office import founding, takeover
from united_xl.office.disk.folder import Folder
from united_xl.office.export import write_template
from united_xl.office.open_league import plain_failures
from united_xl.office.post import squad_mail
from united_xl.workbooks.league import Founding


def found(home: Path) -> None:
    plan = ask_plan(home)
    _offer(
        f"Founding {plan.name}. Each manager types his team on a sheet, and sends it to you.",
        {"Write the starting-team sheet, to send to all": partial(_write_team_sheet, plan)},
        plan,
    )


def take_over(home: Path) -> None:
    plan = ask_plan(home)
    _offer(
        f"Taking over {plan.name}. Type its clubs, table and fixtures from the last zine. "
        "Type the squads too, or leave them to the managers.",
        {
            "Open the league workbook": lambda: show(takeover_steps.workbook(plan)),
            "Mail each manager a squad sheet": partial(takeover_steps.mail_sheets, plan),
            "Fetch the answers": partial(takeover_steps.fetch_answers, plan),
            "Write the squad sheets, to send them myself": partial(
                takeover_steps.write_sheets, plan
            ),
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


def _write_team_sheet(plan: Plan) -> None:
    sheet = plan.to_send / "starting-team.xlsx"
    write_template(sheet, macros=False, league=False, team=True, force=False)
    show(plan.to_send)
    pause(f"Attach {sheet.name} to a mail to your managers.")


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
    has_account = squad_mail.hand_on(plan.papers, plan.league)
    pause(
        result.summary,
        f"The league is in {plan.league}",
        "It has the mail account that you gave."
        if has_account
        else "To have its mail fetched and sent for you, choose Set up mail.",
        "Open the master: its Desk says what to do next.",
    )
    raise Leave


def _read_until_mended(plan: Plan, source: Path) -> Founding:
    while True:
        try:
            return founding.read_source(source, plan.name, None)
        except takeover.Marked as marked:
            takeover_steps.show_faults(marked)
            if not source.is_dir():
                source = marked.copy
        if not prompts.confirm("When you have saved the copy: read it again?", default=True):
            raise prompts.Stopped
