"""Giving all that came its one status and reason, and picking out the words for the GM."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from united_xl.mail.machine import Origin
from united_xl.model.correspondence.arrivals import LONGEST_MESSAGE, Message, Status
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.office.disk.folder import RESULTS, ZINE, When
from united_xl.office.inbox.choosing import choose
from united_xl.office.inbox.forms import Form
from united_xl.office.inbox.items import Item, SortedInbox, item_of
from united_xl.office.inbox.postmarks import Fetched, Postmarks
from united_xl.office.inbox.senders import applicants, senders
from united_xl.office.inbox.typed import TypedText
from united_xl.office.inbox.unpack import Letter, ReceivedFile, without_workbook
from united_xl.reports.public_letters import on_the_list
from united_xl.sheets.formats.faults import Inaccessible

_STOPS_RUN = "The session is not run until it can be opened, or is taken out of the inbox."
_UNREADABLE = "A form in your club's name could not be read. If it was yours, send it again."
_NO_ORDERS = "The e-mail has no workbook attached, and no block of typed orders."
_OUR_OWN = "It came with the league's own mail, and holds no orders."
_FROM_THE_LIST = "It is from somebody on the waiting list, and holds no orders."
_MACHINES = {
    Origin.OURSELVES: "This e-mail is one of the league's own.",
    Origin.BOUNCE: "This e-mail is a mail server's report, such as a bounce.",
    Origin.ROBOT: "This e-mail is an automatic one, such as an absence note.",
}


def is_from_a_person(file: ReceivedFile) -> bool:
    return file.letter is None or file.letter.origin is Origin.PERSON


@dataclass(frozen=True)
class Delivery:
    """All that came, opened but not yet sorted."""

    league: League
    forms: Sequence[Form]  # none of them from machine mail
    letters: Sequence[Letter]
    unopened: Sequence[Finding]
    postmarks: Postmarks
    fetched: Mapping[Path, Fetched]  # those of the letters' files that were
    texts: Sequence[TypedText]  # the bodies and text files that the blocks among `forms` were in

    def sorted(self) -> SortedInbox:
        items = [*map(self._unopened, self.unopened)]
        readable = defaultdict(list)
        for form in self._forms:
            if _is_our_own(form):
                items.append(item_of(form, Status.NOT_USED, note=_OUR_OWN))
            elif form.fault and not form.when and form.file.letter in self._applicants:
                items.append(item_of(form, Status.NOT_USED, note=_FROM_THE_LIST))
            elif form.fault:
                finding = replace(form.fault, club=form.club or form.sender)
                hint = _UNREADABLE if finding.is_error else ""
                items.append(replace(item_of(form, Status.NOT_USED, finding), hint=hint))
            else:
                readable[form.club].append(form)
        for forms in readable.values():
            items += choose(forms, self.league, self.postmarks)
        has_orders = SortedInbox(items).counted
        return SortedInbox([*self._without_files(has_orders), *items])

    def messages(self) -> list[Message]:
        """In the order of arrival. A remark that is on several copies of a form is given once."""
        found: dict[tuple[str | None, str], Message] = {}
        for club, arrived, text, where in self._written():
            message = Message(club, self.postmarks.shown(arrived), _cut(text), where)
            found.setdefault((club or where, text), message)
        return sorted(found.values(), key=lambda message: message.arrived)

    def _written(self) -> Iterator[tuple[str | None, datetime | None, str, str]]:
        for letter in self.letters:
            body = self._bodies.get(letter)
            if letter.origin is Origin.PERSON and (text := body.words if body else _words(letter)):
                who = self._senders.get(letter) or self._applicants.get(letter)
                yield who, self._arrived(letter), text, letter.name
        for typed in self.texts:
            if typed.words and not typed.is_body:
                first = self._as_it_came(typed.forms[0])
                club = first.club if first.proven else first.sender
                yield club, first.arrived, typed.words, typed.file.name
        for form in self._forms:
            for remark in form.orders.remarks if form.orders else ():
                place = replace(remark.place, file=form.file.name)
                yield form.club, form.arrived, remark.text, str(place)

    @cached_property
    def _bodies(self) -> dict[Letter | None, TypedText]:
        return {text.file.letter: text for text in self.texts if text.is_body}

    @cached_property
    def _senders(self) -> dict[Letter, str]:
        return senders(self.letters, self.forms, self.league)

    @cached_property
    def _applicants(self) -> dict[Letter, str]:
        """People's mail that is no club's, and comes from the waiting list."""
        others = (m for m in self.letters if m.origin is Origin.PERSON and m not in self._senders)
        return {m: on_the_list(name) for m, name in applicants(others, self.league).items()}

    @cached_property
    def _forms(self) -> list[Form]:
        return [self._as_it_came(form) for form in self.forms]

    def _as_it_came(self, form: Form) -> Form:
        orders, letter = form.orders, form.file.letter
        early = form.early and not self._shows_the_lots(form)
        if orders and (early or (form.when != When.of(self.league) and not orders.lots_shown)):
            orders = replace(orders, lots_shown=())  # it cannot have shown this session's lots
        sender = self._senders.get(letter) if letter else None
        fetched = self.fetched.get(form.file.source)
        return replace(form, orders=orders, early=early, sender=sender, fetched=fetched)

    def _shows_the_lots(self, form: Form) -> bool:
        """Whether a fetched form shows the present lots, and so was written after the last run."""
        shown = form.orders.lots_shown if form.orders else None
        return form.file.source in self.fetched and bool(shown) and shown == self.league.lots

    def _arrived(self, letter: Letter) -> datetime | None:
        fetched = self.fetched.get(letter.source)
        return fetched.arrived if fetched else letter.sent

    def _unopened(self, finding: Finding) -> Item:
        """The item for what could not be opened. It is a club's if all mail in its file is."""
        name = finding.place.file or ""
        if isinstance(finding, Inaccessible):
            return Item(name, None, None, Status.HELD, replace(finding, action=_STOPS_RUN))
        sources = {mail.source for mail in self.letters if f"{name}/".startswith(f"{mail.name}/")}
        letters = [letter for letter in self.letters if letter.source in sources]
        clubs = {self._senders.get(m) if m.origin is Origin.PERSON else None for m in letters}
        if len(clubs) != 1 or (club := clubs.pop()) is None:
            return Item(name, None, None, Status.NOT_USED, finding)
        finding = replace(finding, club=club)
        return Item(name, club, self._arrived(letters[0]), Status.NOT_USED, finding, is_own=True)

    def _without_files(self, has_orders: Collection[str]) -> Iterator[Item]:
        """The e-mails that gave no file to read."""
        for letter in self.letters:
            club, around = self._senders.get(letter), letter.forwarded_in
            is_own = club is not None and letter.origin is Origin.PERSON
            if letter in self._bodies or (around and around.origin is not Origin.PERSON):
                continue
            if letter in self._applicants and not letter.has_attachments:
                arrived = self._arrived(letter)
                yield Item(letter.name, None, arrived, Status.NOT_USED, note=_FROM_THE_LIST)
            elif finding := self._why_no_orders(letter, club in has_orders):
                finding = replace(finding, club=club)
                arrived = self._arrived(letter)
                yield Item(letter.name, club, arrived, Status.NOT_USED, finding, is_own=is_own)

    def _why_no_orders(self, letter: Letter, has_orders: bool) -> Finding | None:
        place, fetched = Place(letter.name), self.fetched.get(letter.source)
        if letter.origin is not Origin.PERSON:
            action = "Nothing in it is used."
            return Finding(_MACHINES[letter.origin], action, place, severity=Severity.WARNING)
        if fetched and fetched.problem:
            return Finding(fetched.problem, "Nothing in it is used: send the form alone.", place)
        for bare in without_workbook([letter]):
            finding = replace(bare, message=_NO_ORDERS)
            if not _words(letter):
                return replace(finding, action="It has no words for the GM either.")
            severity = Severity.WARNING if has_orders else Severity.ERROR
            action = "Its words go to the GM, and change no order."
            return replace(finding, action=action, severity=severity)
        return None


def _words(letter: Letter) -> str:
    """The sender's own words, or the subject of an e-mail that has neither text nor files."""
    if (text := letter.own_words.strip()) or letter.has_attachments or not letter.subject:
        return text
    return f"Subject: {letter.subject}"


def _is_our_own(form: Form) -> bool:
    """Whether this is our zine or results.xlsx, which came back with a forwarded results mail."""
    name = form.file.name.rpartition("/")[2]
    return bool(form.fault and form.file.letter and not form.when) and name in (ZINE, RESULTS)


def _cut(text: str) -> str:
    if len(text) <= LONGEST_MESSAGE:
        return text
    return (
        f"{text[:LONGEST_MESSAGE]}… [Cut at {LONGEST_MESSAGE:,} of its {len(text):,} characters. "
        "The file has it all.]"
    )
