"""Checking the record against the rules: every entry played again, and the rolls of a match."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from united_xl import __version__
from united_xl.model.club import Club
from united_xl.model.events import Match, Outcome
from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.model.names import same_name
from united_xl.model.words import listed
from united_xl.office.open_league import open_league
from united_xl.office.record.facts import differences
from united_xl.office.record.journal import (
    DECISIONS,
    EVENTS,
    ORDERS,
    STATE,
    EntryHeader,
    Kind,
    Record,
)
from united_xl.office.record.past import Past, past_session
from united_xl.office.record.scorers import ready_for
from united_xl.office.result import Progress, quietly, tracked
from united_xl.reports.rolls import rolls_text
from united_xl.rules.decide import decide
from united_xl.rules.revision import REVISION, REVISIONS
from united_xl.rules.session import play_session


class Verdict(Enum):
    SAME = auto()
    OTHER_RULES = auto()  # intact, but played by a revision that gave another result
    DIFFERENT = auto()  # intact and played by today's revision, which gives another result
    ALTERED = auto()  # no longer what its stamp says was written


@dataclass(frozen=True, slots=True)
class Replay:
    """What `verify` found of one entry of the journal."""

    entry: EntryHeader
    differences: tuple[str, ...] = ()
    altered: bool = False

    @property
    def verdict(self) -> Verdict:
        if self.altered:
            return Verdict.ALTERED
        if not self.differences:
            return Verdict.SAME
        return Verdict.DIFFERENT if self.entry.revision == REVISION else Verdict.OTHER_RULES

    @property
    def is_fault(self) -> bool:
        return self.verdict in (Verdict.DIFFERENT, Verdict.ALTERED)

    @property
    def is_session(self) -> bool:
        return self.entry.kind is Kind.SESSION and not self.entry.undone

    @property
    def is_remarkable(self) -> bool:
        return self.verdict is not Verdict.SAME or self.entry.engine != __version__

    def __str__(self) -> str:
        entry, sentences = self.entry, []
        if self.altered:
            sentences.append(f"The record of {_named(entry)} was altered after it was written.")
        if self.differences:
            sentences.append(
                f"The replay of {_named(entry)} differs in {listed(self.differences)}."
            )
        if self.verdict is Verdict.OTHER_RULES:
            age = "earlier" if entry.revision < REVISION else "later"
            sentences.append(
                f"It was played under {age} rules (revision {entry.revision}), and stands."
            )
        elif self.verdict is Verdict.SAME:
            sentences.append(f"The replay of {_named(entry)} is the same.")
        if entry.engine != __version__:
            sentences.append(f"Version {entry.engine} played it; this is {__version__}.")
        return " ".join(sentences)


def _named(entry: EntryHeader) -> str:
    name = {
        Kind.FOUNDING: "the founding",
        Kind.EDITS: f"your edits before {entry.when}",
        Kind.SESSION: str(entry.when),
        Kind.UNDO: f"the undo of {entry.when}",
    }[entry.kind]
    return f"{name} (undone)" if entry.undone else name


def verify(folder: Path, progress: Progress = quietly) -> list[Replay]:
    """Check every entry's stamp, and play those in force again, in the order of the journal.

    Each is played from the stored state before it, so one difference hides no other.
    """
    with open_league(folder) as opened:
        record, entries = opened.record, opened.record.in_force()
        found = {entry: Replay(entry, altered=True) for entry in record.altered()}
        league = record.read(entries[0], STATE) if entries else record.league
        for entry in tracked(entries[1:], "Playing again", progress):
            stored = Outcome(record.read(entry, STATE), record.read(entry, EVENTS))
            try:
                again = play_again(record, entry, league)
                differing = tuple(differences(record, entry, stored, again))
            except Refusal:
                differing = ("the GM's entries, which are now refused",)
            found[entry] = Replay(entry, differing, altered=entry in found)
            league = stored.league
        return sorted(found.values(), key=lambda replay: replay.entry.id)


def play_again(record: Record, entry: EntryHeader, league: League) -> Outcome:
    """What today's rules make of an entry's decisions and orders, from that league."""
    decisions = record.read(entry, DECISIONS)
    if decisions:  # an upgraded league's key secret is first stored with the entry that uses it
        league = replace(league, key_secret=record.read(entry, STATE).key_secret)
    if entry.revision > 1:
        before = [earlier for earlier in record.in_force() if earlier.id < entry.id]
        league = ready_for(decisions, league, record, before[-1]) if before else league
    decided = decide(league, decisions) if decisions else Outcome(league)
    if entry.kind is not Kind.SESSION:
        return decided
    played = play_session(decided.league, record.read(entry, ORDERS))
    return Outcome(played.league, (*decided.events, *played.events))


def rule_changes(replays: list[Replay]) -> list[str]:
    """What each revision changed, since the oldest one whose results today's rules don't give."""
    other = (replay.entry.revision for replay in replays if replay.verdict is Verdict.OTHER_RULES)
    oldest = min(other, default=REVISION)
    return [f"Revision {number}: {note}" for number, note in REVISIONS.items() if number > oldest]


def rolls(
    folder: Path, club: str, season: int | None, session: int | None, match: str | None
) -> list[str]:
    """Every roll of a club's matches in a session: by default, the last one played."""
    with open_league(folder) as opened:
        past = past_session(opened.record, season, session)
        return rolls_in(past, past.club(club), match)


def rolls_in(past: Past, club: Club, match: str | None) -> list[str]:
    session = past.session
    own = [e for e in session.chapter.each(Match) if club.name in e.fixture.clubs]
    chosen = [e for e in own if match is None or same_name(match, e.fixture.slot)]
    if not chosen:
        others = f" It played {listed(e.fixture.slot.label for e in own)}." if own else ""
        raise Refusal(f"{club.name} played no such match in {past.entry.when}.{others}")
    return [rolls_text(session.league, event, session.revision) for event in chosen]
