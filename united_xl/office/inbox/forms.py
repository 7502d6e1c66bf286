"""Reading one received file as an order form: whose it is, for which session, and its orders."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.model.names import name_key, same_name, suggestion
from united_xl.model.orders import Orders
from united_xl.office.disk.folder import When
from united_xl.office.inbox.cache import ReadCache
from united_xl.office.inbox.postmarks import Fetched
from united_xl.office.inbox.unpack import ReceivedFile
from united_xl.sheets.files import read_book
from united_xl.sheets.formats.faults import BrokenReader, technical_cause
from united_xl.sheets.grid import Book, Unusable
from united_xl.text.read.blocks import Block
from united_xl.workbooks.form.read.identity import FormId, identify
from united_xl.workbooks.form.read.orders import read_orders
from united_xl.workbooks.league.squads.sheet import is_squad_sheet
from united_xl.workbooks.master.names import EXCEPTIONS

NOT_USED = "The file is not used."
_UNEXPECTED = "The form holds something that the reader did not expect: a new copy is needed."
_SQUAD_SHEET = (
    "This is a squad sheet, not an order form. The league is made, so it changes nothing now.",
    "If the squad or the balances on the club's order form are wrong, its manager should tell the "
    f"GM, who mends them on the tab {EXCEPTIONS}. Orders go on that form.",
)


@dataclass(frozen=True, slots=True)
class Form:
    """A received file or typed block, with as much of its club, session and orders as was read."""

    file: ReceivedFile
    mark: str  # see `mark_of`
    club: str | None = None  # the club that it claims to be from
    has_key: bool = False  # any key, right or wrong
    proven: bool = False  # by that club's key
    when: When | None = None  # the session that it is for, if it is for this league
    revision: int | None = None  # orders without one are put in order by their arrival alone
    orders: Orders | None = None
    fault: Finding | None = None  # why it has no orders
    places: Mapping[str, Place] = field(default_factory=dict)  # of its key, season and session
    block: Block | None = None  # of typed orders
    in_doubt: bool = False  # a damaged quote of a block that we printed: changed, or not?

    # How it came, which its content does not tell.
    fetched: Fetched | None = None
    sender: str | None = None  # the club whose e-mail it came in
    early: bool = False  # it had come already when the last session was run

    @property
    def arrived(self) -> datetime | None:
        return self.fetched.arrived if self.fetched else self.file.sent

    @property
    def is_untouched(self) -> bool:
        return self.orders is not None and self.orders.untouched

    @property
    def noun(self) -> str:
        return "block" if self.block else "form"

    @property
    def not_used(self) -> str:
        return "The block is not used." if self.block else NOT_USED

    def place(self, cell: str = "") -> Place:
        return self.places.get(cell, Place(self.file.name))


@dataclass(frozen=True, slots=True)
class Earlier:
    """What had come when the last session was run."""

    marks: Collection[str] = ()  # of the orders that were kept then
    mails: Collection[Path] = ()  # that were on the server by then, fetched or not

    def form_of(self, file: ReceivedFile) -> Form:
        mark = mark_of(file.data)
        return Form(file, mark, early=mark in self.marks or file.source in self.mails)


def mark_of(data: bytes) -> str:
    """Names a file by its content. The letter keeps a spreadsheet from seeing a number."""
    return f"x{hashlib.sha256(data).hexdigest()[:16]}"


def open_form(
    file: ReceivedFile,
    league: League,
    briefings: Mapping[str, Briefing],
    known: ReadCache,
    earlier: Earlier,
) -> Form:
    """Read one file. Whatever goes wrong is that file's `fault`, and costs no other anything."""
    form = earlier.form_of(file)
    book, content = cache(partial(read_book, file.name, file.data)), (form.mark, file.name)
    try:
        form = recognised(form, known.get(FormId, lambda: _identified(book()), content), league)
        if form.club is None:
            return form
        briefing = briefings[form.club]
        orders = known.get(Orders, lambda: read_orders(book(), briefing), content, briefing)
        return replace(form, orders=orders)
    except Unusable as error:
        fault = replace(error.finding, action=error.finding.action or NOT_USED, club=form.club)
        return replace(form, fault=fault)
    except BrokenReader:
        raise
    except Exception as error:
        cause = technical_cause(error)
        fault = Finding(_UNEXPECTED, NOT_USED, Place(file.name), club=form.club, cause=cause)
        return replace(form, fault=fault)


def _identified(book: Book) -> FormId:
    try:
        return identify(book)
    except Unusable:
        if not is_squad_sheet(book):
            raise
    raise Unusable(Finding(*_SQUAD_SHEET, Place(book.file), severity=Severity.WARNING))


def recognised(form: Form, said: FormId, league: League) -> Form:
    """Whose form it is and for which session, or else why it is nobody's."""
    revision = None if form.block else said.revision
    form = replace(form, has_key=bool(said.key), revision=revision, places=said.places)
    if said.league and not same_name(said.league, league.name):
        message = f"This form is for another league, {said.league}."
        return replace(form, fault=Finding(message, NOT_USED, form.place("league")))
    when = When(league.season if said.season is None else said.season, said.session)
    club = _claimed(form, said, league)
    if club is None:
        near = suggestion(said.club, (club.name for club in league.clubs))
        message = f"There is no club {said.club}{near}."
        return replace(form, when=when, fault=Finding(message, form.not_used, form.place("club")))
    return replace(form, club=club.name, proven=_has_key(said, club), when=when)


def _claimed(form: Form, said: FormId, league: League) -> Club | None:
    """The club named. A renamed one is known by its key, even if another has taken its name.

    So is that of kept orders, which may outlive a former name, and that of a workbook whose Club
    cell names none. In other typed orders no name is guessed.
    """
    named = league.club(said.club)
    owners = (club for club in league.clubs if _has_key(said, club))
    by_key_alone = form.early or (not named and not form.block)
    return next((club for club in owners if club.former_name or by_key_alone), named)


def _has_key(said: FormId, club: Club) -> bool:
    return bool(said.key) and name_key(said.key) == name_key(club.key)
