"""The one thing that the GM should do next, for the Desk, the menu and the commands.

A master may lie unopened for days. So a step never says how things stand today: it names the
deadline, and says that it has passed only when that cannot become untrue.
"""

from collections.abc import Iterator
from enum import Enum, auto
from textwrap import shorten

from united_xl.model.correspondence.arrivals import Arrival
from united_xl.model.correspondence.deadline import in_words
from united_xl.model.words import counted
from united_xl.workbooks.master import agenda, names
from united_xl.workbooks.master.matters import Matter
from united_xl.workbooks.master.view import MasterView

_LONGEST_DEADLINE = 70  # characters: a label may be of any length

_FETCH, _CHECK, _RUN = "Fetch mail", "Check orders", "Run session"
_SEND, _REFRESH = "Send mail", "Refresh"
_COMMANDS = {
    _FETCH: "mail fetch",
    _CHECK: "check",
    _RUN: "run",
    _SEND: "mail send",
    _REFRESH: "refresh",
}


class Means(Enum):
    """How the reader starts a job."""

    BUTTONS = auto()
    MENU = auto()
    COMMANDS = auto()

    def called(self, job: str) -> str:
        return f"'{_COMMANDS[job]}'" if self is Means.COMMANDS else job

    def do(self, *jobs: str) -> str:
        """`press Fetch mail, then Run session`."""
        named = ", then ".join(map(self.called, jobs))
        if self is Means.MENU:
            return f"choose {named}{',' if jobs[1:] else ''} in the Start menu"
        return f"press {named}" if self is Means.BUTTONS else f"use {named}"


def next_step(view: MasterView, means: Means) -> Matter:
    """A sentence that starts with `Next:`, and where in the master the step is done or shown."""
    step = next(_steps(view, means))
    return Matter(f"Next: {step.text}", step.tab, step.cell)


def _steps(view: MasterView, means: Means) -> Iterator[Matter]:
    """The first is the one to take."""
    yield from _mending(view, means)
    if not (view.is_taken_back or view.deadline_has_passed):
        yield from _sending(view, means)
    for matter in agenda.undecided(view):
        what = counted(len(view.undecided), "set of orders", "sets of orders")
        text = f"decide on {what}: set Accept on {names.ORDERS}, and {means.do(_look(means))}."
        yield Matter(text, matter.tab, matter.cell)
    if view.is_taken_back:
        text = f"put right what made you take this session back, and {means.do(_RUN)}."
        yield Matter(text, names.ORDERS)
    yield _collecting(view, means)


def _look(means: Means) -> str:
    """The job after which the master shows what the GM's entries come to."""
    return _CHECK if means is Means.BUTTONS else _REFRESH


def _mending(view: MasterView, means: Means) -> Iterator[Matter]:
    faults = [finding for finding in view.entry_findings if finding.is_error]
    for finding in faults:
        place = agenda.on_entry(finding)
        which = "the faulty entry" if len(faults) == 1 else f"{len(faults)} faulty entries, first"
        where = f" on {place.tab} {place.cell}".rstrip() if finding.place.sheet else ""
        text = f"mend {which}{where}, and {means.do(_look(means))}."
        yield Matter(text, place.tab, place.cell)
    if view.has_entries_behind:
        yield Matter(f"{means.do(_REFRESH)}: Undo has brought back more entries than show at once.")


def _sending(view: MasterView, means: Means) -> Iterator[Matter]:
    """All that comes before the managers have their forms and their answers."""
    post = view.post
    forms_to_go = _is_early(view) and (post.forms_due > 0 or not post.has_account)
    if forms_to_go and not view.deadlines[0]:
        text = f"type this session's deadline on the Desk, and {means.do(_REFRESH)}."
        yield Matter(f"{text} That puts it on the forms.", names.DESK, agenda.DEADLINE_CELL)
    if view.outbox_is_held:
        yield Matter(f"{means.do(_REFRESH)}. The outbox is on hold until it has your entries.")
    if forms_to_go and agenda.may_need_support(view):
        send = means.do(_SEND) if post.has_account else "send the drafts in the outbox"
        text = f"give any weak relegated club its support VP and {means.do(_REFRESH)}; then {send}."
        yield Matter(text, names.SUPPORT)
    if post.due:
        due = counted(post.due, "message was", "messages were")
        yield Matter(f"{means.do(_SEND)}. At the last check, {due} due.", names.MAIL)
    if forms_to_go and not post.has_account:
        yield Matter(
            "send the drafts in the outbox, or set up mail in the Start menu. "
            f"Save the answers in the inbox, and {means.do(_CHECK)}.",
        )


def _collecting(view: MasterView, means: Means) -> Matter:
    """Waiting for the orders, or playing them."""
    missing, by_mail = _awaited(view), view.post.has_account
    look = _FETCH if by_mail else _CHECK
    if view.deadline_has_passed and _is_early(view):
        text = f"the deadline has passed with no answer in: {means.do(look)}, or type a later one."
        return Matter(text, names.DESK, agenda.DEADLINE_CELL)
    if view.deadline_has_passed:
        return _playing(view, means, "the deadline has passed")
    until = _until(view)
    if missing:
        how = "As they come," if by_mail else "Save them in the inbox, and"
        again = ", and once more" if by_mail else ""
        text = f"{how} {means.do(look)}{again} before {means.called(_RUN)}."
        wait = f"wait for the orders of {counted(missing, 'club')}{until}"
        return Matter(f"{wait}. {text}", names.ORDERS)
    if faulty := sum(state is Arrival.FAULTY for state in view.inbox.values()):
        wait = f"all orders are in, {faulty} faulty. Wait for corrections{until}"
        return Matter(f"{wait}, or {means.do(look, _RUN)}.", names.FINDINGS)
    return _playing(view, means, "all orders are in")


def _playing(view: MasterView, means: Means, why: str) -> Matter:
    league = view.chronicle.league
    play = means.do(_FETCH, _RUN) if view.post.has_account else means.do(_RUN)
    if league.is_close_season:
        play += f", which starts season {league.season + 1}"
    if agenda.lacks_next_deadline(view):
        text = f"{why}. Type the next deadline, and {play}."
        return Matter(text, names.DESK, agenda.NEXT_DEADLINE_CELL)
    return Matter(f"{why}, so {play}.", names.ORDERS)


def _awaited(view: MasterView) -> int:
    """How many managers have no orders in."""
    clubs = view.chronicle.league.clubs
    states = (view.inbox.get(club.name, Arrival.MISSING) for club in clubs if club.manager)
    return sum(state is Arrival.MISSING for state in states)


def _is_early(view: MasterView) -> bool:
    """Whether there are managers, and none has yet answered the coming session's form."""
    has_managers = any(club.manager for club in view.chronicle.league.clubs)
    return has_managers and (view.forms_are_new or not view.inbox)


def _until(view: MasterView) -> str:
    words = in_words(view.deadlines[0], view.chronicle.league.settings.time_zone)
    return f" until {shorten(words, _LONGEST_DEADLINE, placeholder='…')}" if words else ""
