"""What needs the GM's decision before he runs the coming session."""

from collections.abc import Iterator

from united_xl.model.correspondence.deadline import doubt, moment
from united_xl.model.league import League
from united_xl.model.words import counted, some_of
from united_xl.workbooks.master import names
from united_xl.workbooks.master.view import MasterView

MEND = "Mend"  # starts the sentence on a faulty entry

_NAMED = 4  # clubs in one sentence, before the rest are only counted


def agenda(view: MasterView) -> list[str]:
    """A sentence for each matter, the most pressing first. Those with an entry are left out."""
    return [
        *_faults(view),
        *_orders(view),
        *view.post.agenda,
        *_managers(view),
        *_transfers(view),
        *_deadlines(view),
    ]


def _faults(view: MasterView) -> Iterator[str]:
    for finding in view.entry_findings:
        where = " ".join(part for part in (finding.place.sheet, finding.place.cell) if part)
        if finding.is_error:
            yield f"{MEND} {where or 'your entries'}: {finding.message}"
        else:
            yield f"{where + ': ' if where else ''}{finding.message} {finding.action}".rstrip()


def _orders(view: MasterView) -> Iterator[str]:
    for sentence in view.undecided:
        yield f"{sentence} Set Accept on {names.ORDERS}."
    strays = {f.place.file for f in view.findings if f.is_error and f.club is None}
    if strays:
        yield f"{counted(len(strays), 'file')} in the inbox cannot be used: see {names.FINDINGS}."
    if view.messages:
        yield f"{counted(len(view.messages), 'message')} for you: see {names.MESSAGES}."


def _managers(view: MasterView) -> Iterator[str]:
    league, pending = view.chronicle.league, view.pending
    answered = {s.club for s in pending.sackings} | {m.club for m in pending.managers if m.takeover}
    for club in league.clubs:
        if club.flagged and club.name not in answered:
            yield (
                f"{club.manager} of {club.name} has too many NMRs (rule 7.2): "
                f"set Sack to Yes or No on {names.MANAGERS}."
            )
    leaving = {s.club for s in pending.sackings if s.confirmed}
    leaving |= {change.club for change in pending.managers if change.takeover}
    if handed := [club.name for club in league.clubs if club.manager and club.name in leaving]:
        where = some_of(handed, _NAMED)
        yield (
            f"The manager changes at {where}, so forms already sent there stop counting. "
            "Refresh and send the new form before you run the session, or wait until after it."
        )
    changed = {change.club for change in pending.managers}
    clubs = [club for club in league.clubs if club.name not in changed]
    if league.waiting_list and (vacant := [club.name for club in clubs if not club.manager]):
        first = league.waiting_list[0].name
        where = some_of(vacant, _NAMED)
        yield f"No manager at {where}, while {first} is waiting: see {names.MANAGERS}."
    if unreachable := [club.name for club in clubs if club.manager and not club.email]:
        yield f"No e-mail address for {some_of(unreachable, _NAMED)}: see {names.MANAGERS}."


def _transfers(view: MasterView) -> Iterator[str]:
    league = view.chronicle.league
    if matched := sum(deal.matched for deal in view.deals):
        yield f"{counted(matched, 'deal')} to settle: veto an unfair one on {names.DEALS}."
    if league.lots and view.pending.market is None and not view.inbox:
        offer = ("coach", "coaches") if league.is_close_season else ("player",)
        yield (
            f"{counted(len(league.lots), *offer)} on offer: to change the list, "
            f"rewrite {names.MARKET} before you send the forms."
        )
    if _may_need_support(league) and not view.pending.support:
        yield f"Is a relegated club too weak (rule 7.3)? You can help it on {names.SUPPORT}."


def _may_need_support(league: League) -> bool:
    granted = any(club.support_vp for club in league.clubs)
    return league.is_close_season and league.divisions > 1 and not granted


def _deadlines(view: MasterView) -> Iterator[str]:
    league, pending = view.chronicle.league, view.pending
    settings, changes = league.settings, {change.key: change.value for change in pending.settings}
    zone = str(changes.get("time_zone", settings.time_zone))
    coming, following = view.deadlines
    yield from filter(None, (doubt(coming, zone), doubt(following, zone)))
    if not coming:
        yield "This session has no deadline. Type one here and Refresh, to put it on the forms."
    days = changes.get("days_between_sessions", settings.days_between_sessions)
    if not following and not (days and moment(coming, zone)):
        yield "Type the next deadline before you run the session: it goes on the next forms."
