"""A takeover's own steps: the GM's league workbook, and getting each manager's squad."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from united_xl.cli import prompts
from united_xl.cli.start.mail import ask_until_accepted
from united_xl.cli.start.menu import pause, show, tell, tell_findings
from united_xl.cli.start.plan import Plan
from united_xl.cli.terminal import progress_bar
from united_xl.model.words import counted
from united_xl.office import takeover
from united_xl.office.export import write_template
from united_xl.office.post import squad_mail
from united_xl.office.post.account import MailRefusal
from united_xl.office.post.squad_mail import SquadMail


def workbook(plan: Plan) -> Path:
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


def write_sheets(plan: Plan) -> None:
    with _showing_faults():
        clubs = takeover.write_squad_sheets(workbook(plan), plan.to_send)
        show(plan.to_send)
        pause(f"Wrote {counted(clubs, 'squad sheet')}. Send each message in the folder 'mail'.")


def mail_sheets(plan: Plan) -> None:
    """To those not yet asked. If there are none, once more to those who have not answered."""
    with _showing_faults(), _post(plan) as post:
        new = post.to_ask()
        if not (requests := new or post.to_ask(again=True)):
            pause("There is nobody left to ask.", post.standing())
            return
        managers = counted(len(requests), "manager")
        if not new:
            tell(post.standing())
        question = f"Send a squad sheet to {managers}{'' if new else ' once more'}?"
        if prompts.confirm(question, default=bool(new)):
            with progress_bar() as progress:
                said = post.send(requests, progress)
            pause(said)


def fetch_answers(plan: Plan) -> None:
    with _showing_faults(), _post(plan) as post:
        pause(post.fetch())


@contextmanager
def _post(plan: Plan) -> Iterator[SquadMail]:
    """It asks for the mail account the first time, and offers to if a server turns it down."""
    requests = takeover.squad_requests(workbook(plan))
    if not squad_mail.has_account(plan.papers):
        _set_up(plan)
    try:
        yield SquadMail(plan.papers, plan.received, requests)
    except MailRefusal as refusal:
        tell(str(refusal))
        if prompts.confirm("Set the mail account up again?", default=False):
            _set_up(plan)


def _set_up(plan: Plan) -> None:
    if not (said := ask_until_accepted(partial(squad_mail.set_up, plan.papers))):
        raise prompts.Stopped
    tell(said)


@contextmanager
def _showing_faults() -> Iterator[None]:
    try:
        yield
    except takeover.Marked as marked:
        show_faults(marked)
        pause()


def show_faults(marked: takeover.Marked) -> None:
    tell_findings(marked.findings)
    tell(f"{marked.advice}, and save it.")
    show(marked.copy)
