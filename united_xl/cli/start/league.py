"""A league's menu: its master, and all that the master's buttons do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from united_xl.cli import prompts
from united_xl.cli.start import mail
from united_xl.cli.start.dispute import disputed_session
from united_xl.cli.start.menu import pause, run_menu, show, tell, tell_findings
from united_xl.cli.terminal import progress_bar
from united_xl.model.correspondence.arrivals import Arrival
from united_xl.model.findings import Refusal
from united_xl.office import jobs, summaries
from united_xl.office.disk.folder import ZINE, Folder
from united_xl.office.outgoing.outbox import PUBLIC
from united_xl.office.result import Result, Unconfirmed
from united_xl.workbooks.master.next_step import Means, next_step


def league_menu(folder: Path) -> None:
    items = {
        "Open the master": partial(_open_master, folder),
        "Open the league's folder": partial(show, folder),
        "Open the zine": partial(open_zine, folder),
        "Fetch mail": partial(mail.fetch, folder),
        "Check orders": partial(_check, folder),
        "Run session": partial(_run, folder),
        "Send mail": partial(mail.send, folder),
        "Undo session": partial(undo, folder),
        "Refresh": partial(_refresh, folder),
        "Watch the mailbox": partial(mail.watch, folder),
        "Set up mail": partial(mail.set_up, folder),
        "A disputed session": partial(disputed_session, folder),
    }
    title = f"{folder.name}. Save and close the master before you choose 4 or higher."
    run_menu(title, items, folder)


def do(job: Callable[..., Result], folder: Path) -> Result:
    """Do one of the GM's jobs, and say how it went."""
    with progress_bar() as progress:
        result = job(folder, progress=progress)
    tell_findings(result.findings)
    tell(result.summary)
    return result


def open_zine(folder: Path) -> None:
    show(jobs.outbox(folder) / PUBLIC / ZINE)


def undo(folder: Path) -> None:
    if prompts.confirm("Take back the last session? Its orders return.", default=False):
        pause(_next(do(jobs.undo, folder)))


def _open_master(folder: Path) -> None:
    masters = Folder(folder).masters()
    if not masters:
        raise Refusal("The league has no master. Choose Refresh, which writes it again.")
    show(masters[0])
    tell("If its buttons fail, choose Mend the set-up in the first menu, or work from here.")


def _check(folder: Path) -> None:
    _tell_undecided(result := do(jobs.check, folder))
    pause(_next(result))


def _refresh(folder: Path) -> None:
    _tell_undecided(result := do(jobs.refresh, folder))
    pause(_next(result))


def _run(folder: Path) -> None:
    status = do(jobs.status, folder)
    missing = [club for club, state in status.arrivals.items() if state is Arrival.MISSING]
    tell(summaries.without_orders(missing))
    _tell_undecided(status)
    if not prompts.confirm("Play this session now?", default=False):
        return
    try:
        result = do(jobs.run, folder)
    except Unconfirmed as doubt:
        tell(doubt.situation)
        if not prompts.confirm("Play it all the same?", default=False):
            return
        result = do(partial(jobs.run, force=True), folder)
    pause(f"What goes to the managers is in {result.files.outbox}", _next(result))


def _next(result: Result) -> str:
    return next_step(result.view, Means.MENU).text


def _tell_undecided(result: Result) -> None:
    if result.view.undecided:
        tell(
            *(f"- {question}" for question in result.view.undecided),
            "To decide, choose Refresh, and set Accept on the master's Orders tab.",
        )
