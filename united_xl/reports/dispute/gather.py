"""From all that the record has of a session to one club's `Dispute`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from united_xl.model import events as ev
from united_xl.model.chronicle import Chapter
from united_xl.model.club import Club, Player
from united_xl.model.correspondence.arrivals import Listed
from united_xl.model.findings import Topic
from united_xl.model.league import Fixture, League
from united_xl.model.names import same_name
from united_xl.model.notation import Slot
from united_xl.model.orders import LINEUP_KINDS, NMR, Orders
from united_xl.model.outcomes import OrderOutcome
from united_xl.model.team import TeamSheet
from united_xl.reports.chapters import is_corrected
from united_xl.reports.club.answers import answers
from united_xl.reports.club.report import Answer, Fate
from united_xl.reports.dispute.own_rolls import own_rolls
from united_xl.reports.dispute.view import Dispute, DisputedMatch, Proof, Source
from united_xl.reports.timeline import moments
from united_xl.reports.wording import session_name
from united_xl.rules.gm import exceptions
from united_xl.rules.lineup.positions import level_at
from united_xl.rules.match.odds import match_odds
from united_xl.rules.match.play import as_told, rolls_of
from united_xl.rules.revision import REVISION
from united_xl.rules.season.nmr import as_played

_APPRENTICES = "4.3"  # the rule of a discovery, and of the levels that come between two matches
_SCOUTED = "His report came with the session's results."


@dataclass(frozen=True, slots=True)
class PastSession:
    """A session as the record has it, with every club's secrets."""

    league: League  # at its first step
    chapter: Chapter
    revision: int = REVISION  # of the rules that played it
    came: Sequence[Listed] = ()


@dataclass(frozen=True, slots=True)
class Since:
    """What has become of one club since that session."""

    club: Club | None  # as it is today, if it is still in the league
    fixtures: Mapping[Slot, Fixture] = field(default_factory=dict)  # its own, as they stand


def dispute(past: PastSession, club: Club, since: Since) -> Dispute:
    league, chapter, now = past.league, past.chapter, since.club or club
    orders = chapter.orders.get(club.name, NMR)
    came = tuple(item for item in past.came if item.club == club.name)
    if handed_over := _has_changed_hands(club, now):
        # Nothing on files: the name of a fetched one holds the last manager's address.
        came, chapter = (), replace(chapter, findings=tuple(f for f in chapter.findings if f.topic))
    answered = list(_answers(chapter, club, as_played(orders), came))
    own = [match for match in chapter.each(ev.Match) if club.name in match.fixture.clubs]
    matches = tuple(_match(past, club, match, answered, since) for match in own)
    ledger = (line for line in chapter.each(ev.LedgerLine) if line.club == club.name)
    places = () if handed_over else (order.place for order in orders.by_id().values())
    return Dispute(
        league.name,
        club.name,
        f"season {league.season}, {session_name(league.session, league.is_close_season)}",
        league.settings,
        league.deadline,
        club.manager,
        name_now=now.name,
        handed_over=handed_over,
        source=_source(chapter, club, orders),
        came=came,
        files=tuple(dict.fromkeys(place.file for place in places if place.file)),
        exceptions=tuple(
            dict.fromkeys((e.player, e.reason) for e in ledger if e.rule == exceptions.RULE)
        ),
        answers=tuple(a for a in answered if not any(a in match.answers for match in matches)),
        matches=matches,
    )


def _has_changed_hands(then: Club, now: Club) -> bool:
    """Neither a corrected name nor a new key for the same man is a change."""
    if bool(then.manager) != bool(now.manager):
        return True
    return then.key != now.key and not same_name(then.manager, now.manager)


def _source(chapter: Chapter, club: Club, orders: Orders) -> Source:
    if orders.untouched:
        return Source.UNTOUCHED
    if orders.received:
        typed = any(order.place.file for order in orders.by_id().values())
        return Source.COMPUTER if club.computer and not typed else Source.MANAGER
    if not club.manager:
        return Source.VACANT
    return Source.EXCUSED if ev.Nmr(club.name, excused=True) in chapter.events else Source.NMR


def _answers(
    chapter: Chapter, club: Club, orders: Orders, came: Sequence[Listed]
) -> Iterator[Answer]:
    """As in the club's report, less the findings that the list of what came has already."""
    told = {item.reason for item in came}
    findings = (f for f in chapter.findings if f"{f.message} {f.action}".rstrip() not in told)
    for answer in answers(
        orders,
        [outcome for outcome in chapter.each(OrderOutcome) if outcome.club == club.name],
        [finding for finding in findings if finding.club == club.name],
        [note for note in chapter.each(ev.Note) if note.club == club.name],
    ):
        scouted = answer.topic is Topic.SCOUT and answer.fate is Fate.DONE
        yield replace(answer, why=_SCOUTED) if scouted else answer


def _match(
    past: PastSession, club: Club, match: ev.Match, answered: Sequence[Answer], since: Since
) -> DisputedMatch:
    fixture, settings, sides = match.fixture, past.league.settings, (match.home, match.away)
    sheet = sides[fixture.clubs.index(club.name)].sheet
    kind, now = LINEUP_KINDS.get(fixture.slot), since.fixtures.get(fixture.slot)
    rolls = rolls_of(past.league, match)
    return DisputedMatch(
        fixture.slot,
        fixture.clubs,
        fixture.score or (0, 0),
        fixture.winner,
        match.shootout,
        corrected=now.score if now and is_corrected(fixture, now) else None,
        answers=tuple(answer for answer in answered if kind and answer.topic is kind.topic),
        sheet=sheet,
        out_of_position=tuple(_out_of_position(past, club, sheet)),
        moments=tuple(moments(*((side.sheet.club, as_told(side).incidents) for side in sides))),
        proof=_proof(match, rolls is not None, past.revision),
        rolls=own_rolls(rolls or (), club.name, shots_are_public=settings.publish_odds),
        odds=match_odds(match, settings) if settings.publish_odds and not match.by_hand else None,
    )


def _proof(match: ev.Match, has_rolls: bool, revision: int) -> Proof:
    if match.by_hand:
        return Proof.BY_HAND
    if not has_rolls:
        return Proof.RULES_CHANGED
    return Proof.SAME_RULES if revision == REVISION else Proof.SAME_OUTCOME


def _out_of_position(past: PastSession, club: Club, sheet: TeamSheet) -> Iterator[Player]:
    """Each at the level that he had at kick-off, which the ledger gives: after coaching or ageing.

    The GM's exceptions are in `club` already.
    """
    gained: Counter[str] = Counter()
    earlier = takewhile(lambda event: not isinstance(event, ev.Match), past.chapter.events)
    for line in (event for event in earlier if isinstance(event, ev.LedgerLine)):
        counts = line.account is ev.Account.LEVELS and line.club == club.name
        if counts and line.rule not in (exceptions.RULE, _APPRENTICES):
            gained[line.player] += int(line.amount)
    for on in sheet.players:
        if not on.amateur and (player := club.player(on.name)):
            player = replace(player, level=player.level + gained[on.name])
            if player.level > on.level == level_at(player, on.position, past.league.settings):
                yield player
