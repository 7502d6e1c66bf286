"""Rolling one match: goals, penalties, cards and injuries (§3.2, §3.4, §3.7)."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from united_xl.model.dice import Dice, Purpose, Roll
from united_xl.model.events import Happening, Incident, Match, Side
from united_xl.model.league import Fixture, League
from united_xl.model.notation import GK, SW, Position, Slot
from united_xl.model.settings import Settings
from united_xl.model.team import TeamSheet
from united_xl.rules.house.golden_minutes import MATCH_LENGTH, golden_minutes
from united_xl.rules.match.odds import chances, match_chances
from united_xl.rules.match.shootout import shoot_out
from united_xl.rules.match.shots import penalty_percent, shots_by_line

_MINUTES = 90
GOALS = (Happening.GOAL, Happening.PENALTY_GOAL)


def play_match(league: League, fixture: Fixture, home: TeamSheet, away: TeamSheet) -> Match:
    return _play(league, fixture, home, away, _dice(league, fixture))


def rolls_of(league: League, match: Match) -> list[Roll] | None:
    """The rolls of a stored match, given the league as it stood when the match was played.

    They are found by playing it again. None if that gives another match or takes other rolls,
    for then the rules have changed. If only the minutes differ, their rolls are left out.
    """
    if match.by_hand:
        return []
    dice = _dice(league, match.fixture)
    again = _play(league, match.fixture, match.home.sheet, match.away.sheet, dice)
    if match.dice not in ("", again.dice) or _course(again, league) != _course(match, league):
        return None
    if (again.home, again.away) == (_as_stored(match.home), _as_stored(match.away)):
        return dice.rolls
    return _but_for_minutes(dice.rolls)


def as_told(side: Side) -> Side:
    """Within a minute, goals come first, and then names decide: the rolls go line by line."""

    def public(incident: Incident) -> tuple[object, ...]:
        return in_time(incident), incident.what not in GOALS, incident.player, incident.what

    return replace(side, incidents=tuple(sorted(_as_stored(side).incidents, key=public)))


def _as_stored(side: Side) -> Side:
    """A red card comes after all else that its player does, as a card changes no match (§3.7).

    One that was rolled for an earlier minute moves to the next after his last deed, or, at the
    final whistle, to that same minute. Revision 1 stored the minutes as they were rolled.
    """

    def told(incident: Incident) -> Incident:
        if incident.what is not Happening.RED:
            return incident
        deeds = (i for i in side.incidents if i.player == incident.player and i is not incident)
        last = max((deed.minute for deed in deeds), default=0)
        return replace(incident, minute=max(incident.minute, last, min(last + 1, _MINUTES)))

    return replace(side, incidents=tuple(sorted(map(told, side.incidents), key=in_time)))


def in_time(incident: Incident) -> tuple[int, bool]:
    """A sort key: within a minute, a red card is last."""
    return incident.minute, incident.what is Happening.RED


def without_minutes(match: Match) -> Match:
    """What happened in a match, whenever it happened."""

    def timeless(side: Side) -> Side:
        incidents = sorted(side.incidents, key=lambda incident: (incident.what, incident.player))
        return replace(side, incidents=tuple(replace(i, minute=0) for i in incidents))

    return replace(match, home=timeless(match.home), away=timeless(match.away))


def _course(match: Match, league: League) -> tuple[object, ...]:
    """All that a match's own dice decide. A drawn cup tie has its winner from the replay's."""
    fixture, timeless = match.fixture, without_minutes(match)
    incidents = timeless.home.incidents, timeless.away.incidents
    shootout = (match.shootout, fixture.winner) if match.shootout else None
    return fixture.score, match_chances(match, league.settings), incidents, shootout


def _but_for_minutes(rolls: Iterable[Roll]) -> list[Roll]:
    return [roll for roll in rolls if roll.purpose is not Purpose.MINUTE]


def _hashed(rolls: Iterable[Roll]) -> str:
    text = " ".join(f"{roll.value}/{roll.sides}" for roll in _but_for_minutes(rolls))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _dice(league: League, fixture: Fixture) -> Dice:
    return Dice(league.seed, "match", league.season, fixture.session, fixture.slot, *fixture.clubs)


def _play(league: League, fixture: Fixture, home: TeamSheet, away: TeamSheet, dice: Dice) -> Match:
    golden = golden_minutes_in(league, fixture)
    referee = _Referee(league.settings, dice, MATCH_LENGTH if any(golden) else _MINUTES)
    sides = referee.side(home, away, golden[0]), referee.side(away, home, golden[1])
    score = _goals(sides[0]), _goals(sides[1])
    shots = referee.shots(home, away), referee.shots(away, home)
    winner, shootout = "", None
    if not fixture.slot.is_league and score[0] != score[1]:
        winner = fixture.clubs[score[0] < score[1]]
    elif fixture.slot is Slot.REPLAY:
        winner, shootout = shoot_out(home, away, league.settings, dice)
    played = replace(fixture, score=score, shots=shots, winner=winner)
    return Match(played, *sides, shootout, dice=_hashed(dice.rolls))


def _goals(side: Side) -> int:
    return sum(incident.what in GOALS for incident in side.incidents)


def golden_minutes_in(league: League, fixture: Fixture) -> list[tuple[int, ...]]:
    """For each side, the minutes in which it loses its shots to a club of a higher division."""
    if not league.settings.golden_minutes or fixture.slot.is_league or league.is_close_season:
        return [(), ()]
    divisions = {club.name: club.division for club in league.clubs}
    gap = divisions[fixture.home] - divisions[fixture.away]
    ratio = max(Fraction(0), 1 - Fraction(abs(gap), league.settings.golden_minutes_divisor))
    minutes = golden_minutes(ratio)
    return [minutes, ()] if gap > 0 else [(), minutes]


class _Referee:
    """Rolls the dice of one match."""

    def __init__(self, settings: Settings, dice: Dice, length: int) -> None:
        self.settings, self.dice, self.length = settings, dice, length

    def shots(self, us: TeamSheet, them: TeamSheet) -> int:
        return sum(shots_by_line(us.strength, them.strength, self.settings).values())

    def side(self, us: TeamSheet, them: TeamSheet, golden: tuple[int, ...]) -> Side:
        incidents = [
            *self._open_play(us, them, golden),
            *self._penalties(us, them),
            *self._cards(us),
            *self._injuries(us, them),
        ]
        lost = (len(golden), self.length) if golden else (0, 1)
        ours = chances(us.strength, them.strength, lost[0] / lost[1], self.settings)
        return _as_stored(Side(us, tuple(incidents), lost, ours))

    def _open_play(
        self, us: TeamSheet, them: TeamSheet, golden: tuple[int, ...]
    ) -> Iterator[Incident]:
        """Each shot must pass the SW and then the GK (§3.4)."""
        gk, sw = them.strength.total.gk, them.strength.total.sw
        for line, shots in shots_by_line(us.strength, them.strength, self.settings).items():
            names = [player.name for player in us.players if player.position is line]
            for number in range(1, shots + 1):
                self.dice.turn_to(us.club, *names)
                shot = f"{us.club}, {line} shot {number}"
                if (minute := self._minute(shot)) in golden:
                    continue
                if (not sw or self._beats(shot, SW, sw)) and self._beats(shot, GK, gk):
                    yield Incident(minute, Happening.GOAL, self._scorer(us, line, shot))

    def _beats(self, shot: str, guard: Position, level: int) -> bool:
        die = self.settings.keeper_die if guard is GK else self.settings.sweeper_die
        purpose = Purpose.KEEPER if guard is GK else Purpose.SWEEPER
        return self.dice.roll(die, f"{shot}: to beat {guard} {level}", purpose, (level,)) > level

    def _scorer(self, us: TeamSheet, line: Position, shot: str) -> str:
        """From the line that made the shot, in proportion to level (§3.2)."""
        players = [player for player in us.players if player.position is line]
        why = f"{shot}: scorer among {', '.join(f'{p.name} {p.level}' for p in players)}"
        return self.dice.choose(
            players, [player.level for player in players], why, Purpose.SCORER
        ).name

    def _penalties(self, us: TeamSheet, them: TeamSheet) -> Iterator[Incident]:
        """Each of their hardness points may give us one (§3.7), for our kicker (§3.10)."""
        kicker = us.kicker or next(player.name for player in us.players if player.position is GK)
        scores = penalty_percent(them.strength.total.gk, self.settings)
        for point in range(1, them.strength.hardness + 1):
            foul = f"{them.club}, hardness point {point}: penalty"
            self.dice.turn_to(us.club, kicker)
            if self.dice.chance(self.settings.penalty_percent, foul, Purpose.FOUL):
                penalty = f"{us.club}, penalty by {kicker}"
                scored = self.dice.chance(scores, f"{penalty}: goal", Purpose.PENALTY)
                what = Happening.PENALTY_GOAL if scored else Happening.PENALTY_MISSED
                yield Incident(self._minute(penalty), what, kicker)

    def _cards(self, us: TeamSheet) -> Iterator[Incident]:
        """One roll a player. The GK runs the risk only if he has hardness on him (§3.7a)."""
        hardness = us.strength.hardness
        red = round(self.settings.red_percent * hardness * 100)
        card = red + round(self.settings.yellow_percent * hardness * 100)
        for player in us.players if hardness else ():
            if player.position is not GK or us.strength.extras.hardness.gk:
                who = f"{us.club}, {player.name}"
                why = f"{who}: red up to {red}, yellow up to {card}"
                self.dice.turn_to(us.club, player.name)
                roll = self.dice.roll(10_000, why, Purpose.CARD, (red, card))
                if roll <= card:
                    what = Happening.RED if roll <= red else Happening.YELLOW
                    yield Incident(self._minute(f"{who}'s card"), what, player.name)

    def _injuries(self, us: TeamSheet, them: TeamSheet) -> Iterator[Incident]:
        """Their hardness may injure any of ours but the GK (§3.7a)."""
        risk = self.settings.injury_percent * them.strength.hardness
        for player in us.players if risk else ():
            who = f"{us.club}, {player.name}"
            self.dice.turn_to(us.club, player.name)
            if player.position is not GK and self.dice.chance(
                risk, f"{who}: injury", Purpose.INJURY
            ):
                yield Incident(self._minute(f"{who}'s injury"), Happening.INJURY, player.name)

    def _minute(self, what: str) -> int:
        return self.dice.roll(self.length, f"{what}: minute", Purpose.MINUTE)
