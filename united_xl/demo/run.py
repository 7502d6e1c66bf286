"""A made-up league, run as a GM would run it: through real forms, the inbox and `run`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from united_xl.demo.league import made_up_league
from united_xl.demo.managers import all_orders
from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.office import jobs
from united_xl.office.disk.folder import Folder
from united_xl.office.disk.saving import write_whole
from united_xl.office.founding import found
from united_xl.office.inbox.review import review
from united_xl.office.open_league import plain_failures
from united_xl.office.outgoing.outbox import club_workbooks
from united_xl.office.result import Progress, Result, quietly, tracked
from united_xl.rules.briefing import briefings
from united_xl.workbooks.form.write.workbook import write_form


def demo(
    path: Path, seed: str, sessions: int, divisions: int, progress: Progress = quietly
) -> Result:
    """Returns the result of the last job. The coming session's forms are left in the inbox."""
    result = found(path, made_up_league(seed, divisions), progress)
    league = result.league
    for number in range(1, sessions + 1):
        labelled = partial(with_label, progress, f"Session {number} of {sessions}")
        _send_readable_forms(path, league, labelled)
        result = jobs.run(path, force=True, progress=labelled)
        league = result.league
    _send_readable_forms(path, league, progress)
    return result


def _send_readable_forms(path: Path, league: League, progress: Progress) -> None:
    """Send the stand-ins' forms, and fail unless every one of them counts."""
    sent = send_forms(path, league, all_orders(league), progress)
    seen = review(league, [Folder(path).inbox], progress)
    if refused := sent.keys() - seen.inbox.counted.keys():
        raise Refusal(
            f"The demo stops: {len(refused)} of its own {len(sent)} forms were refused. That is a "
            "fault of united-xl or of its installation. Please report it.",
            seen.on_files,
        )


def with_label(progress: Progress, label: str, stage: str, done: int, total: int) -> None:
    progress(f"{label}: {stage.lower()}", done, total)


def send_forms(
    path: Path, league: League, orders: Mapping[str, Orders], progress: Progress = quietly
) -> dict[str, Path]:
    """Fill in each of these clubs' forms and drop it in the inbox."""
    folder, briefed = Folder(path), briefings(league)
    issued = club_workbooks(folder, league)
    sent = {club: folder.inbox / issued[club].name for club in orders}
    with plain_failures(folder):
        for club, file in tracked(sent.items(), "Filling in forms", progress):
            form = write_form(briefed[club], orders[club], macros=league.settings.form_macros)
            write_whole(file, form)
    return sent
