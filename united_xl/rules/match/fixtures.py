"""Playing a session's fixtures, and entering their scores, goals and cards in the league."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from united_xl.model.club import Club, Goal
from united_xl.model.events import Match, Side
from united_xl.model.league import Fixture, League
from united_xl.model.notation import Slot
from united_xl.model.team import Strength, TeamSheet
from united_xl.rules.log import Log
from united_xl.rules.match.discipline import punish
from united_xl.rules.match.play import GOALS, play_match

Sheets = Mapping[str, Mapping[Slot, TeamSheet]]
"""Each club's team for each of its matches."""


def play_fixtures(league: League, sheets: Sheets, log: Log) -> tuple[League, list[Match]]:
    """Match 1, match 2, then the cup with its replays (§3.1)."""
    matches = [
        match for fixture in league.coming_fixtures for match in _decide(league, fixture, sheets)
    ]
    log.events += matches
    sides = defaultdict(list)
    for match in matches:
        for side in (match.home, match.away):
            sides[side.sheet.club].append((match.fixture.slot, side))
    credited = (_credit_goals(club, sides[club.name], league.session) for club in league.clubs)
    clubs = (punish(club, sides[club.name], league.settings, log) for club in credited)
    others = [fixture for fixture in league.fixtures if fixture.session != league.session]
    played = sorted([*others, *(match.fixture for match in matches)], key=lambda f: f.session)
    return replace(league, clubs=tuple(clubs), fixtures=tuple(played)), matches


def _decide(league: League, fixture: Fixture, sheets: Sheets) -> Iterator[Match]:
    home, away = (sheets[club][fixture.slot] for club in fixture.clubs)
    for by_hand in league.hand_scores:
        if (by_hand.slot, by_hand.clubs) == (fixture.slot, fixture.clubs):
            yield Match(by_hand, Side(home), Side(away), by_hand=True)
            return
    match = play_match(league, fixture, home, away)
    if fixture.slot.is_league or match.fixture.winner:
        yield match
        return
    replay = play_match(league, replace(fixture, slot=Slot.REPLAY), _bare(home), _bare(away))
    yield replace(match, fixture=replace(match.fixture, winner=replay.fixture.winner))
    yield replay


def _bare(sheet: TeamSheet) -> TeamSheet:
    """A replay has the same players and offside, and no extras (§6.1)."""
    bare = sheet.strength.bare
    return replace(sheet, strength=Strength(bare, bare, offside=sheet.strength.offside), ntb=False)


def _credit_goals(club: Club, sides: list[tuple[Slot, Side]], session: int) -> Club:
    """League goals count for the topscorer list, penalties included (§3.10, §7.5)."""
    for slot, side in sides:
        for incident in side.incidents if slot.is_league else ():
            if incident.what in GOALS and (player := club.player(incident.player)):
                scorer = replace(
                    player,
                    goals=player.goals + 1,
                    career_goals=player.career_goals + 1,
                    scored=(*player.scored, Goal(session, slot, club.name)),
                )
                club = club.with_players(scorer)
    return club
