"""Which of the files that came in are order forms for the coming session, and which one counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.model.names import name_key, same_name, suggestion
from united_xl.model.orders import Orders
from united_xl.model.words import listed
from united_xl.office.folder import When
from united_xl.office.inbox.unpack import ReceivedFile
from united_xl.sheets.files import read_book
from united_xl.sheets.formats.faults import BrokenReader, Inaccessible, technical_cause
from united_xl.sheets.grid import Unusable
from united_xl.workbooks.form.read.identity import FormId, identify
from united_xl.workbooks.form.read.orders import read_orders

NOT_USED = "The file is not used."
_STOPS_RUN = "The session is not run until it can be opened, or is taken out of the inbox."
_UNEXPECTED = "The form holds something that the reader did not expect: a new copy is needed."


@dataclass(frozen=True, slots=True)
class Form:
    """A received file, with as much of its club, session and orders as could be read."""

    file: ReceivedFile
    club: str | None = None  # the club that it claims to be from
    proven: bool = False  # by that club's key
    when: When | None = None  # the session that it is for, if it is for this league
    revision: int = 0
    orders: Orders | None = None
    fault: Finding | None = None  # why it has no orders


@dataclass(slots=True)
class SortedInbox:
    """Which form counts for each club, and the findings on files.

    A club may be told the findings in `own`. Those in `others` are for the GM alone.
    """

    forms: Sequence[Form]
    counted: dict[str, Form] = field(default_factory=dict)
    own: dict[str, list[Finding]] = field(default_factory=lambda: defaultdict(list))
    others: list[Finding] = field(default_factory=list)
    clashes: list[Finding] = field(default_factory=list)  # also in `own`; they stop a run

    @property
    def orders(self) -> dict[str, Orders]:
        return {club: form.orders for club, form in self.counted.items() if form.orders}

    @property
    def inaccessible(self) -> list[Finding]:
        """The files that this computer could not open. They stop a run."""
        findings = (*self.others, *(finding for own in self.own.values() for finding in own))
        return [finding for finding in findings if isinstance(finding, Inaccessible)]

    def files_of(self, club: str) -> list[str]:
        own = (
            f for f in self.forms if f.club == club and (f.proven or f is self.counted.get(club))
        )
        return [form.file.name for form in own]


def open_form(file: ReceivedFile, league: League, briefings: Mapping[str, Briefing]) -> Form:
    """Read one file. Whatever goes wrong is that file's `fault`, and costs no other anything."""
    form = Form(file)
    try:
        book = read_book(file.name, file.data)
        said = identify(book)
        form = _recognised(file, said, league)
        if form.club is None or form.fault:
            return form
        return replace(form, orders=read_orders(book, briefings[form.club]))
    except Unusable as error:
        fault = replace(error.finding, action=error.finding.action or NOT_USED, club=form.club)
        return replace(form, fault=fault)
    except BrokenReader:
        raise
    except Exception as error:
        cause = technical_cause(error)
        fault = Finding(_UNEXPECTED, NOT_USED, Place(file.name), club=form.club, cause=cause)
        return replace(form, fault=fault)


def _recognised(file: ReceivedFile, said: FormId, league: League) -> Form:
    """Whose form it is and for which session, or else the first reason not to use it."""

    def void(form: Form, cell: str, message: str) -> Form:
        place = said.places.get(cell, Place(file.name))
        return replace(form, fault=Finding(message, NOT_USED, place, club=form.club))

    if said.league and not same_name(said.league, league.name):
        return void(Form(file), "league", f"This form is for another league, {said.league}.")
    now = When.of(league)
    when = When(league.season if said.season is None else said.season, said.session)
    club = _claimed(said, league)
    if club is None:
        near = suggestion(said.club, (club.name for club in league.clubs))
        return void(Form(file, when=when), "club", f"There is no club {said.club}{near}.")
    form = Form(file, club.name, _has_key(said, club), when, said.revision)
    if when != now:
        cell = "session" if when.season == now.season else "season"
        return void(form, cell, f"This form is for {when}, but the coming one is {now}.")
    if said.key and not form.proven:
        return void(form, "key", f"The key on this form is not that of {club.name}.")
    return form


def _claimed(said: FormId, league: League) -> Club | None:
    """The club named. A renamed one is known by its key, even if another has taken its name."""
    renamed = (club for club in league.clubs if club.former_name and _has_key(said, club))
    return next(renamed, None) or league.club(said.club)


def _has_key(said: FormId, club: Club) -> bool:
    return bool(said.key) and name_key(said.key) == name_key(club.key)


def sort_inbox(forms: Sequence[Form], unopened: Iterable[Finding] = ()) -> SortedInbox:
    inbox = SortedInbox(forms, others=[*map(_with_consequence, unopened)])
    usable: dict[str, list[Form]] = defaultdict(list)
    for form in forms:
        if form.fault:
            (inbox.own[form.club] if form.club and form.proven else inbox.others).append(form.fault)
        elif form.club:
            usable[form.club].append(form)
    for club, candidates in usable.items():
        _choose(inbox, club, candidates)
    return inbox


def _with_consequence(finding: Finding) -> Finding:
    return replace(finding, action=_STOPS_RUN) if isinstance(finding, Inaccessible) else finding


def _choose(inbox: SortedInbox, club: str, forms: Sequence[Form]) -> None:
    """A key beats none; then the higher revision counts, then the later e-mail."""
    keyed = [form for form in forms if form.proven]
    if keyed:
        message = f"This form has no key, and one with the key of {club} came too."
        inbox.others += (_warning(form, message, NOT_USED) for form in forms if not form.proven)
    rivals = keyed or forms
    best = _latest(rivals)
    if any(form.orders != best[0].orders for form in best):
        inbox.clashes.append(_clash(club, best))
        (inbox.own[club] if keyed else inbox.others).append(inbox.clashes[-1])
        return
    inbox.counted[club] = winner = best[0]
    (inbox.own[club] if keyed else inbox.others).extend(_superseded(rivals, winner))
    if not keyed:
        message = f"This form has no key, so anybody could have sent it for {club}."
        action = "It counts unless a form with the key comes, or the GM takes it out."
        inbox.own[club].append(_warning(winner, message, action))


def _latest(forms: Sequence[Form]) -> list[Form]:
    """The forms that nothing shows to be outdated."""
    revision = max(form.revision for form in forms)
    best = [form for form in forms if form.revision == revision]
    dates = [form.file.sent for form in best if form.file.sent]
    if not dates:
        return best
    # A loose file with the orders of one of the e-mails is that e-mail's attachment, saved.
    mailed = [form.orders for form in best if form.file.sent]
    return [
        form
        for form in best
        if form.file.sent == max(dates) or (not form.file.sent and form.orders not in mailed)
    ]


def _superseded(forms: Sequence[Form], winner: Form) -> Iterator[Finding]:
    for form in forms:
        if form.orders != winner.orders:
            why = "has a higher revision" if form.revision < winner.revision else "was sent later"
            yield _warning(form, f"{winner.file.name} {why}.", NOT_USED)


def _clash(club: str, forms: Sequence[Form]) -> Finding:
    return Finding(
        f"{listed(form.file.name for form in forms)} give different orders for {club} under "
        f"the same revision, {forms[0].revision}, and no e-mail date tells which is the last.",
        "The session is not run until the GM takes one out, or a higher revision comes.",
        Place(forms[0].file.name),
        club=club,
    )


def _warning(form: Form, message: str, action: str) -> Finding:
    return Finding(
        message, action, Place(form.file.name), severity=Severity.WARNING, club=form.club
    )
