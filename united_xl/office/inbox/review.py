"""The inbox, read and judged against the league, before the coming session is played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from united_xl.model.arrivals import Arrival
from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.findings import Finding, Place, Severity
from united_xl.model.league import League
from united_xl.office.inbox.self_test import must_read_own_form
from united_xl.office.inbox.sorting import SortedInbox, open_form, sort_inbox
from united_xl.office.inbox.unpack import unpack, without_workbook
from united_xl.office.result import Progress, tracked
from united_xl.rules.briefing import briefings
from united_xl.rules.judge import judge
from united_xl.rules.market.deals import PendingDeal, pending_deals


@dataclass(frozen=True)
class Review:
    """The sorted inbox, and the findings on it for each club and for the GM."""

    league: League
    briefings: dict[str, Briefing]
    inbox: SortedInbox

    @cached_property
    def by_club(self) -> dict[str, list[Finding]]:
        """What each club may be told: the findings on its own files, and on nobody else's."""
        found = {club: list(findings) for club, findings in self.inbox.own.items() if findings}
        for club, orders in self.inbox.orders.items():
            file = Place(self.inbox.counted[club].file.name)
            found.setdefault(club, []).extend(
                replace(finding, club=club, place=finding.place if finding.place.file else file)
                for finding in judge(self.briefings[club], orders).findings
            )
        return {club: found[club] for club in self.briefings if club in found}

    @cached_property
    def deals(self) -> list[PendingDeal]:
        return pending_deals(self.league, self.inbox.orders)

    @property
    def managed(self) -> list[Club]:
        return [club for club in self.league.clubs if club.manager]

    @property
    def silent(self) -> list[Club]:
        """The clubs whose manager has sent nothing that can be used."""
        clashing = {clash.club for clash in self.inbox.clashes}
        return [c for c in self.managed if c.name not in self.inbox.counted.keys() | clashing]

    @property
    def on_what_came(self) -> list[Finding]:
        """The findings on the received files and on the orders in them."""
        return [*self.inbox.others, *(f for found in self.by_club.values() for f in found)]

    @property
    def on_files(self) -> list[Finding]:
        """The findings on files as a whole, not on the orders in them."""
        return [*self.inbox.others, *(f for found in self.inbox.own.values() for f in found)]

    @property
    def for_the_record(self) -> list[Finding]:
        """The same, as a session keeps them: a club's report shows those that bear its name."""
        unsigned = (replace(finding, club=None) for finding in self.inbox.others)
        return [*unsigned, *(f for found in self.inbox.own.values() for f in found)]

    @property
    def on_deals(self) -> list[Finding]:
        """For the GM alone: these depend on two clubs' orders."""
        return [finding for deal in self.deals for finding in deal.findings]

    @property
    def findings(self) -> list[Finding]:
        """All that the GM should know of a whole inbox."""
        return [*self.on_what_came, *self.on_deals, *self._missing()]

    @property
    def arrivals(self) -> dict[str, Arrival]:
        """Of the clubs that sent something for this session."""
        states = {clash.club: Arrival.FAULTY for clash in self.inbox.clashes if clash.club}
        for club in self.inbox.counted:
            # An old form lying beside the one that counts is no fault of these orders.
            errors = (f for f in self.by_club[club] if f.is_error and f not in self.inbox.own[club])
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


def review(league: League, files: Sequence[Path], progress: Progress) -> Review:
    """Read an inbox, or some files. Raises BrokenReader if a failure is our own fault."""
    received, letters, unopened = unpack(files)
    unopened += without_workbook(letters)
    briefed = briefings(league)
    forms = [open_form(f, league, briefed) for f in tracked(received, "Reading forms", progress)]
    unreadable = (form.fault and (form.when is None or form.fault.cause) for form in forms)
    if unopened or any(unreadable):
        must_read_own_form(league, briefed)
    return Review(league, briefed, sort_inbox(forms, unopened))
