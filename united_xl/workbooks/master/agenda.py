"""What needs the GM's decision before he runs the coming session."""

from collections.abc import Iterator

from united_xl.model.correspondence.deadline import doubt, moment
from united_xl.model.correspondence.post import NOTICE_NOT_READY
from united_xl.model.findings import Finding
from united_xl.model.names import same_name
from united_xl.model.words import counted, some_of
from united_xl.reports.handovers import newcomers
from united_xl.workbooks.master import names
from united_xl.workbooks.master.inputs import deals, managers, orders, post
from united_xl.workbooks.master.matters import Matter, cell_of
from united_xl.workbooks.master.view import MasterView

MEND = "Mend"  # starts the sentence on a faulty entry
DEADLINE_CELL, NEXT_DEADLINE_CELL = "D7", "D8"

_NAMED = 4  # clubs in one sentence, before the rest are only counted


def agenda(view: MasterView) -> list[Matter]:
    """The matters, the most pressing first. Those with an entry are left out."""
    return [
        *map(on_entry, view.entry_findings),
        *_orders(view),
        *_post(view),
        *_managers(view),
        *_transfers(view),
        *_deadlines(view),
    ]


def on_entry(finding: Finding) -> Matter:
    tab, cell = finding.place.sheet or "", finding.place.cell or ""
    where = f"{tab} {cell}".strip()
    if finding.is_error:
        text = f"{MEND} {where or 'your entries'}: {finding.message}"
    else:
        text = f"{where + ': ' if where else ''}{finding.message} {finding.action}".rstrip()
    return Matter(text, tab or names.FINDINGS, cell)


def undecided(view: MasterView) -> Iterator[Matter]:
    """Orders that are held, clash or have no key. Each leads to its own Accept cell."""
    table = orders.table(view)
    asking = {row.question: row for row in reversed(view.listed)}
    for sentence in view.undecided:
        row = asking.get(sentence)
        which = {"Club": row.club, "File": row.file, "Status": row.status} if row else {}
        cell = cell_of(table, "Accept", **which)
        yield Matter(f"{sentence} Set Accept on {names.ORDERS}.", names.ORDERS, cell)


def _post(view: MasterView) -> Iterator[Matter]:
    for sentence in view.post.agenda:
        if reference := view.post.concerns.get(sentence):
            cell = cell_of(post.mail_table(view.post), "Decision", Reference=reference)
            yield Matter(sentence, names.MAIL, cell)
        elif sentence == NOTICE_NOT_READY:
            yield Matter(sentence, names.NOTICE, cell_of(post.notice_table(view.post), "Send"))
        else:
            yield Matter(sentence, names.MAIL)


def _orders(view: MasterView) -> Iterator[Matter]:
    yield from undecided(view)
    strays = {f.place.file for f in view.findings if f.is_error and f.club is None}
    if strays:
        text = f"{counted(len(strays), 'file')} in the inbox cannot be used: see {names.FINDINGS}."
        yield Matter(text, names.FINDINGS)
    if view.new_teams:
        text = (
            f"A legal starting team has come from {some_of(view.new_teams, _NAMED)}. "
            "Refresh takes it in, and writes the new form to send."
        )
        yield Matter(text, names.ORDERS)
    if view.messages:
        text = f"{counted(len(view.messages), 'message')} for you: see {names.MESSAGES}."
        yield Matter(text, names.MESSAGES)


def _managers(view: MasterView) -> Iterator[Matter]:
    league, pending, table = view.chronicle.league, view.pending, managers.table(view)

    def matter(text: str, heading: str, club: str) -> Matter:
        return Matter(text, names.MANAGERS, cell_of(table, heading, Club=club))

    answered = {s.club for s in pending.sackings} | {m.club for m in pending.managers if m.takeover}
    answered |= managers.leavers(view)
    for club in league.clubs:
        if club.flagged and club.name not in answered:
            text = (
                f"{club.manager} of {club.name} has too many NMRs (rule 7.2): "
                f"set Sack to Yes or No on {names.MANAGERS}."
            )
            yield matter(text, "Sack", club.name)
    leaving = {s.club for s in pending.sackings if s.confirmed}
    leaving |= {change.club for change in pending.managers if change.takeover}
    if handed := [club.name for club in league.clubs if club.manager and club.name in leaving]:
        where = some_of(handed, _NAMED)
        text = (
            f"The manager changes at {where}, so forms already sent there stop counting. "
            "Refresh and send the new form before you run the session. Or let the old form count: "
            "use Leaves after this session instead."
        )
        yield matter(text, "Manager", handed[0])
    changed = {change.club for change in pending.managers}
    clubs = [club for club in league.clubs if club.name not in changed]
    if league.waiting_list and (vacant := [club.name for club in clubs if not club.manager]):
        first = league.waiting_list[0].name
        where = some_of(vacant, _NAMED)
        text = f"No manager at {where}, while {first} is waiting: see {names.MANAGERS}."
        yield matter(text, "Manager", vacant[0])
    if unreachable := [club.name for club in clubs if club.manager and not club.email]:
        text = f"No e-mail address for {some_of(unreachable, _NAMED)}: see {names.MANAGERS}."
        yield matter(text, "Email", unreachable[0])
    yield from _still_waiting(view)


def _still_waiting(view: MasterView) -> Iterator[Matter]:
    """A newcomer whom the GM has typed in stays on the list, and would get a second club."""
    league, table = view.chronicle.league, managers.waiting_table(view)
    new = newcomers(league, view.chronicle.chapters)
    for club in (club for club in league.clubs if club.name in new):
        for name in (str(row[0]) for row in table.rows if same_name(str(row[0]), club.manager)):
            text = f"{name} now has {club.name}: empty his row on {names.WAITING_LIST}."
            yield Matter(text, names.WAITING_LIST, cell_of(table, "Name", Name=name))


def _transfers(view: MasterView) -> Iterator[Matter]:
    league = view.chronicle.league
    if matched := sum(deal.matched for deal in view.deals):
        text = f"{counted(matched, 'deal')} to settle: veto an unfair one on {names.DEALS}."
        yield Matter(text, names.DEALS, cell_of(deals.table(view), "Veto", Status="Matched"))
    are_forms_out = view.inbox or (view.post.has_account and not view.post.forms_due)
    if league.lots and view.pending.market is None and not are_forms_out:
        offer = ("coach", "coaches") if league.is_close_season else ("player",)
        text = (
            f"{counted(len(league.lots), *offer)} on offer: to change the list, "
            f"rewrite {names.MARKET} before you send the forms."
        )
        yield Matter(text, names.MARKET)
    if may_need_support(view):
        text = f"Is a relegated club too weak (rule 7.3)? You can help it on {names.SUPPORT}."
        yield Matter(text, names.SUPPORT)


def may_need_support(view: MasterView) -> bool:
    league = view.chronicle.league
    granted = view.pending.support or any(club.support_vp for club in league.clubs)
    return league.is_close_season and league.divisions > 1 and not granted


def _deadlines(view: MasterView) -> Iterator[Matter]:
    zone = str(_setting(view, "time_zone"))
    coming, following = view.deadlines
    for deadline, cell in ((coming, DEADLINE_CELL), (following, NEXT_DEADLINE_CELL)):
        if text := doubt(deadline, zone):
            yield Matter(text, names.DESK, cell)
    if not coming:
        text = "This session has no deadline. Type one here and Refresh, to put it on the forms."
        yield Matter(text, names.DESK, DEADLINE_CELL)
    if lacks_next_deadline(view):
        text = "Type the next deadline before you run the session: it goes on the next forms."
        yield Matter(text, names.DESK, NEXT_DEADLINE_CELL)


def lacks_next_deadline(view: MasterView) -> bool:
    """Whether none is typed, and none follows from the calendar."""
    coming, following = view.deadlines
    is_dated = moment(coming, str(_setting(view, "time_zone")))
    return not following and not (is_dated and _setting(view, "days_between_sessions"))


def _setting(view: MasterView, key: str) -> object:
    """As entered, or else as on record."""
    changes = {change.key: change.value for change in view.pending.settings}
    return changes.get(key, getattr(view.chronicle.league.settings, key))
