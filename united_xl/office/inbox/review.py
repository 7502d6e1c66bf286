"""The inbox, read and judged against the league, before the coming session is played."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from united_xl.mail.machine import Origin
from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.correspondence.arrivals import Arrival, Filed, Listed, Message, Status
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.office.disk.folder import When
from united_xl.office.inbox.cache import ReadCache
from united_xl.office.inbox.forms import Earlier, open_form
from united_xl.office.inbox.items import SortedInbox
from united_xl.office.inbox.old_blocks import without_old_blocks
from united_xl.office.inbox.postmarks import NO_POSTMARKS, Postmarks
from united_xl.office.inbox.self_test import must_read_own_form
from united_xl.office.inbox.sorting import Delivery, is_from_a_person
from united_xl.office.inbox.starting_teams import open_team, team_items
from united_xl.office.inbox.typed import TextReader, briefing_for
from united_xl.office.inbox.unpack import unpack
from united_xl.office.result import Progress, tracked
from united_xl.office.second_process import worked_ahead
from united_xl.reports.receipt import receipt
from united_xl.rules.briefing import briefings
from united_xl.rules.judge import judge
from united_xl.rules.market.deals import PendingDeal, pending_deals
from united_xl.rules.press import overtaken_edits
from united_xl.rules.season.nmr import as_played


@dataclass(frozen=True)
class Review:
    """The sorted inbox, and the findings on it for each club and for the GM."""

    league: League
    briefings: dict[str, Briefing]
    inbox: SortedInbox
    messages: Sequence[Message]
    postmarks: Postmarks
    cache: ReadCache
    # Clubs whose manager or address the GM has changed in entries that are not yet taken in.
    unsettled: Collection[str] = ()
    # Clubs that have their starting team in `league`, though it is not yet taken in.
    new_teams: Sequence[str] = ()

    @cached_property
    def on_orders(self) -> dict[str, list[Finding]]:
        """The findings on the orders that count."""
        found = {}
        for club, orders in self.inbox.orders.items():
            file = Place(self.inbox.counted[club].file.name)
            found[club] = [
                replace(finding, club=club, place=finding.place if finding.place.file else file)
                for finding in self._judged(self.briefings[club], as_played(orders))
            ]
        self.cache.save()
        return {club: found[club] for club in self.briefings if club in found}

    def _judged(self, briefing: Briefing, orders: Orders) -> tuple[Finding, ...]:
        kind = tuple[Finding, ...]
        return self.cache.get(kind, lambda: judge(briefing, orders).findings, briefing, orders)

    @cached_property
    def by_club(self) -> dict[str, list[Finding]]:
        """What each club that gets a receipt may be told: nothing of anybody else's files."""
        inbox = self.inbox
        return {
            club: [*inbox.own(club), *inbox.hints(club), *self.on_orders.get(club, ())]
            for club in self.briefings
            if club not in self.unsettled and (inbox.items_of(club) or inbox.hints(club))
        }

    @cached_property
    def receipts(self) -> dict[str, str]:
        return {club: self._receipt(club) for club in self.by_club}

    def _receipt(self, club: str) -> str:
        inbox = self.inbox
        files = [
            f"{item.name}: {item.status}. {item.note}".rstrip() for item in inbox.items_of(club)
        ]
        teams = [item for item in inbox.items_of(club) if item.is_team]
        on_teams = [item.finding for item in teams if item.finding]
        held = any(item.status is Status.HELD for item in inbox.by_club[club])
        briefing, counted = self.briefings[club], inbox.counted.get(club)
        later = [
            (briefing_for(form.when, briefing, self.league), form.orders)
            for form in inbox.kept
            if form.club == club and form.proven and form.when and form.orders
        ]
        return receipt(
            briefing,
            files,
            counted.orders if counted else None,
            [finding for finding in self.by_club[club] if finding not in on_teams],
            held=held,
            with_key=bool(counted and counted.proven),
            later=later,
            has_team=any(item.status is Status.COUNTS for item in teams),
            on_teams=on_teams,
        )

    @property
    def undecided(self) -> list[str]:
        """A sentence on each thing that needs the GM's decision: held, clashing or keyless."""
        return list(dict.fromkeys(item.question for item in self.inbox.items if item.question))

    @property
    def listed(self) -> list[Listed]:
        shown = self.postmarks.shown
        return [
            Listed(
                i.club,
                i.name,
                shown(i.arrived),
                i.status,
                i.reason,
                i.code,
                i.overtaken,
                i.question,
            )
            for i in self.inbox.items
        ] + [
            Listed(club.name, "", "", Status.COUNTS, "The computer makes these orders at the run.")
            for club in self.left_to_the_computer
        ]

    @property
    def filed(self) -> Filed:
        shown, own = self.postmarks.shown, (item for item in self.inbox.items if item.is_own)
        came = tuple(Listed(i.club, i.name, shown(i.arrived), i.status, i.reason) for i in own)
        return Filed(tuple(self.messages), tuple(form.mark for form in self.inbox.kept), came)

    @cached_property
    def deals(self) -> list[PendingDeal]:
        return pending_deals(self.league, self.inbox.orders)

    @property
    def managed(self) -> list[Club]:
        return [club for club in self.league.clubs if club.manager]

    @property
    def left_to_the_computer(self) -> list[Club]:
        """Its clubs, but for one whose form the GM has accepted."""
        return [c for c in self.league.clubs if c.computer and c.name not in self.inbox.counted]

    @property
    def silent(self) -> list[Club]:
        """The clubs whose manager has sent nothing that can be used."""
        clashing = {clash.club for clash in self.inbox.clashes}
        return [c for c in self.managed if c.name not in self.inbox.counted.keys() | clashing]

    @property
    def to_remind(self) -> list[Club]:
        """Orders that are held have come, so their manager needs no reminder."""
        held = {i.club for i in self.inbox.items if i.status is Status.HELD and i.is_own}
        return [club for club in self.silent if club.name not in {*held, *self.unsettled}]

    @property
    def on_what_came(self) -> list[Finding]:
        """The findings on the received files and on the orders in them."""
        return [*self.on_files, *(f for found in self.on_orders.values() for f in found)]

    @property
    def on_files(self) -> list[Finding]:
        """The findings on files as a whole, not on the orders in them."""
        return self.inbox.findings

    @property
    def for_the_record(self) -> list[Finding]:
        """The findings on files, as a session stores them. A club's report shows its own."""
        unsigned = (replace(finding, club=None) for finding in self.inbox.others)
        told = (self.inbox.own(club) + self.inbox.hints(club) for club in self.briefings)
        return [*unsigned, *(finding for found in told for finding in found)]

    @property
    def on_deals(self) -> list[Finding]:
        """For the GM alone: these depend on two clubs' orders."""
        return [finding for deal in self.deals for finding in deal.findings]

    @property
    def on_press(self) -> list[Finding]:
        """For the GM alone: pieces that have replaced one that he edited."""
        return overtaken_edits(self.league, self.inbox.orders)

    @property
    def findings(self) -> list[Finding]:
        """All that the GM should know of a whole inbox."""
        return [*self.on_what_came, *self.on_deals, *self.on_press, *self._missing()]

    @property
    def arrivals(self) -> dict[str, Arrival]:
        """Of the clubs that sent something for this session."""
        states = {clash.club: Arrival.FAULTY for clash in self.inbox.clashes if clash.club}
        for club, findings in self.on_orders.items():
            # An old form lying beside the one that counts is no fault of these orders.
            errors = (finding.is_error for finding in findings)
            states[club] = Arrival.FAULTY if any(errors) else Arrival.IN
        return states

    def _missing(self) -> Iterator[Finding]:
        for club in self.silent:
            yield Finding(
                f"No orders have come from {club.name}.",
                "It plays on NMR orders.",
                rule="7.2",
                severity=Severity.WARNING,
                club=club.name,
            )


def review(
    league: League,
    files: Sequence[Path],
    progress: Progress,
    postmarks: Postmarks = NO_POSTMARKS,
    early: Collection[str] = (),
    cache: Path | None = None,
) -> Review:
    """Read an inbox, or some files. Raises BrokenReader if a failure is our own fault.

    `early` has the marks of the orders that had come before the last session was run.
    """
    known = ReadCache(cache)
    received, letters, unopened = unpack(files, known)
    briefed = briefings(league)
    fetched = postmarks.of(letter.source for letter in letters)
    earlier = Earlier(early, [path for path, mail in fetched.items() if postmarks.is_early(mail)])
    typed = TextReader(league, briefed, earlier)
    texts = [*typed.bodies(letter for letter in letters if letter.origin is Origin.PERSON)]
    readings = {}
    for number, file in enumerate(filter(is_from_a_person, received)):
        if text := typed.file(file):
            texts.append(text)
        else:
            readings[number] = partial(open_form, file, league, briefed, known, earlier)
    with worked_ahead(readings, alone=cache is not None) as results:  # a cache must see them all
        read = dict(next(results) for _ in tracked(readings, "Reading forms", progress))
    forms, teams = [], []
    for form in (read[number] for number in readings):
        if form.when is None and (team := open_team(form.file, league)):
            teams.append(replace(team, fetched=fetched.get(form.file.source)))
        else:
            forms.append(form)
    unreadable = (form.fault and (form.when is None or form.fault.cause) for form in forms)
    with_text = {text.file.letter for text in texts}
    is_bare = (not letter.has_attachments and letter not in with_text for letter in letters)
    if unopened or any(unreadable) or any(is_bare):
        must_read_own_form(league, briefed)
    forms += (form for text in texts for form in text.forms)
    forms = without_old_blocks(forms, briefed, When.of(league))
    delivery = Delivery(league, forms, letters, unopened, postmarks, fetched, texts)
    inbox = SortedInbox([*delivery.sorted().items, *team_items(teams, league)])
    return Review(league, briefed, inbox, delivery.messages(), postmarks, known)
