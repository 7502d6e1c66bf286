"""Taking over a league: the managers' squad sheets, and the marked copy of the GM's workbook."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePath

from united_xl.model.findings import Finding, Place, Refusal
from united_xl.model.words import listed
from united_xl.office.disk.folder import file_names, safe_name
from united_xl.office.disk.saving import can_replace, save, write_whole
from united_xl.office.outgoing.outbox import MAIL, attachment_of
from united_xl.reports.mail import addresses
from united_xl.reports.takeover import squad_request
from united_xl.sheets.files import open_book
from united_xl.sheets.grid import Book, Unusable
from united_xl.sheets.table import Table
from united_xl.workbooks.league import Founding, layout, marked, read_league
from united_xl.workbooks.league.keys import TooNew
from united_xl.workbooks.league.outline import read_outline
from united_xl.workbooks.league.squads.returned import NONE_RETURNED
from united_xl.workbooks.league.squads.review import Review, review_squads
from united_xl.workbooks.league.squads.sheet import (
    blank_squad_sheet,
    is_squad_sheet,
    read_squad_sheet,
)

_PARTICULARS = re.compile(r"'[^']*'|\(did you mean .*\?\)|\S*[^\sa-z.,:;]\S*|\band\b|[\s.,:;]")
_PLACES_SHOWN = 5


class Marked(Refusal):
    """A league workbook is refused, and `copy` shows why. Like faults are given once."""

    def __init__(self, advice: str, then: str, findings: Sequence[Finding], copy: Path) -> None:
        super().__init__(f"{advice}, save it, and {then}.", counted_once(findings))
        self.advice = advice  # without the last steps, for a caller that reads the copy itself
        self.copy = copy


@dataclass(frozen=True, slots=True)
class SquadRequest:
    """A club's blank squad sheet, and whom to ask for it."""

    league: str
    club: str
    manager: str
    email: str
    file: Path  # the sheet's name
    sheet: bytes

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(addresses(self.email))

    @property
    def mail(self) -> bytes:
        sheet = attachment_of(self.file, self.sheet)
        return squad_request(self.league, self.club, self.manager, self.email, sheet)


def squad_requests(workbook: Path) -> list[SquadRequest]:
    """One for each club of a league workbook. Raises Marked if its clubs cannot be read."""
    try:
        book = open_book(workbook)
    except Unusable as error:
        raise Refusal("No sheets were written.", [error.finding]) from None
    outline = read_outline(book)
    with _marking(book, workbook):
        outline.reader.refuse_if_faulty("no sheets were written")
    requests = []
    for club, name in file_names(outline.clubs).items():
        own = outline.clubs[club].values
        reader = own.get("manager", ""), own.get("email", "")
        sheet = blank_squad_sheet(outline.name, club, outline.session, outline.reader.settings)
        requests.append(SquadRequest(outline.name, club, *reader, Path(f"{name}.xlsx"), sheet))
    return requests


def write_squad_sheets(workbook: Path, folder: Path, *, force: bool = False) -> int:
    """Write a blank sheet for each club, and a mail that carries it. Returns how many clubs."""
    requests = squad_requests(workbook)
    for each in requests:
        save(folder / each.file, each.sheet, force=force)
        if each.manager or each.email:
            _save_mail(folder / MAIL / each.file.with_suffix(".eml"), each.mail)
    return len(requests)


def _save_mail(path: Path, data: bytes) -> None:
    try:
        write_whole(path, data)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None


def has_league_workbook(books: Iterable[Book]) -> bool:
    return any(book.spellings(layout.CLUBS.name) or is_squad_sheet(book) for book in books)


def read_workbooks(
    books: Mapping[Book, Path], source: Path, seed: str | None, key_secret: str
) -> Founding:
    """A league from its workbook and any squad sheets. Each book has the file that it came from.

    Raises Marked if the workbook has faults, or a sheet awaits the GM's answer.
    """
    sheets = [read_squad_sheet(book) for book in books if is_squad_sheet(book)]
    others = {book: path for book, path in books.items() if not is_squad_sheet(book)}
    book = _latest(others, source)
    review = review_squads(book, sheets) if sheets else None
    with _marking(book, books[book], review, rereads=source.is_dir()):
        founding = read_league(book, seed, key_secret, review.returned if review else NONE_RETURNED)
    if len(others) == 1:
        return founding
    return replace(
        founding, assumed=(f"The workbook that counts is {book.file}.", *founding.assumed)
    )


def _latest(books: Mapping[Book, Path], source: Path) -> Book:
    """The GM's workbook, or the last marked copy of it that he has worked in."""
    if not books:
        raise Refusal(f"{source} holds only squad sheets. Put your league workbook with them.")
    if len(books) == 1:
        return next(iter(books))
    if strays := [book for book in books if not book.spellings(layout.CLUBS.name)]:
        cause = "This is neither a league workbook nor a squad sheet."
        findings = (Finding(cause, "Take it out of the folder.", Place(b.file)) for b in strays)
        raise Refusal("No league was made.", findings)
    unsaved = marked.marked_copy(Book.of("", {}), ())
    worked = [book for book, path in books.items() if not can_replace(path, unsaved)]
    outdated = {ancestor for book in worked for ancestor in marked.made_from(book)}
    latest = [book for book in worked if marked.fingerprint(book) not in outdated]
    if len(latest) != 1:
        names = listed(book.file for book in latest or books)
        raise Refusal(
            f"It is not clear which league workbook counts: {names} may each have changes that "
            "the other lacks. Keep one of them in the folder."
        )
    return latest[0]


@contextmanager
def _marking(
    book: Book, beside: Path, review: Review | None = None, *, rereads: bool = False
) -> Iterator[None]:
    """Turns a refusal into one with a marked copy. Where none can be made, it stays as it is."""
    try:
        yield
    except Refusal as refusal:
        findings = refusal.findings
        if isinstance(refusal, TooNew) or not book.spellings(layout.CLUBS.name):
            raise
        if not (copy := _write_copy(book, beside, findings, review.tab if review else None)):
            raise
        then = "try again" if rereads else f"give it in place of {beside.name}"
        if review and review.undecided:
            raise _awaiting(review, findings, copy, then) from None
        advice = f"{refusal}\nThe faults are marked in {copy}. Mend that copy"
        raise Marked(advice, then, findings, copy) from None


def _awaiting(review: Review, findings: Sequence[Finding], copy: Path, then: str) -> Marked:
    waiting = review.undecided
    doubted = sum(bool(each.to_look_at) for each in waiting)
    advice = (
        f"No league was made. Squad sheets that await your answer: {len(waiting)}, of which "
        f"{doubted} with something to look at.\nOpen {copy}, fill in Accept on its tab "
        f"{layout.SQUAD_SHEETS}, mend whatever is marked"
    )
    return Marked(advice, then, findings, copy)


def _write_copy(
    book: Book, beside: Path, findings: Sequence[Finding], review: Table | None
) -> Path | None:
    """Write the marked copy. It replaces only an earlier copy that nobody has saved."""
    stem = layout.COPY_MARK.sub("", safe_name(PurePath(book.file).stem))
    marks = ("marked" if n == 1 else f"marked {n}" for n in count(1))
    paths = (beside.with_name(f"{stem} ({mark}).xlsx") for mark in marks)
    try:
        data = marked.marked_copy(book, findings, review)
        path = next(p for p in paths if p != beside and can_replace(p, data))
        write_whole(path, data)
    except (Unusable, OSError):
        return None
    return path


def counted_once(findings: Iterable[Finding]) -> list[Finding]:
    """The first of each kind, with the places of the others: the same words in the same column."""
    kinds = defaultdict(list)
    for finding in findings:
        column = re.sub("[0-9]", "", finding.place.cell or "")
        words = _PARTICULARS.sub("", finding.message)
        kinds[finding.place.sheet, column, words, finding.rule].append(finding)
    return [_with_the_like(first, others) for first, *others in kinds.values()]


def _with_the_like(first: Finding, others: Sequence[Finding]) -> Finding:
    if not others:
        return first
    places = [f.place.cell if f.place.file == first.place.file else f.place.file for f in others]
    shown = [place for place in places[:_PLACES_SHOWN] if place]
    where = f": {', '.join(shown)}{' …' if len(places) > len(shown) else '.'}" if shown else "."
    more = f"And {len(others)} more like it{where}"
    return replace(first, action=f"{first.action} {more}".lstrip())
