"""The exact chances of a match, computed from the same rules that play it."""

from dataclasses import dataclass
from functools import lru_cache
from math import fsum

from united_xl.model.events import Chances, Match, Side
from united_xl.model.settings import Settings
from united_xl.model.team import Strength
from united_xl.rules.match.shots import goal_chance, penalty_percent, shots_by_line

Distribution = tuple[float, ...]
"""The chance of 0 goals, of 1 goal, and so on."""


@dataclass(frozen=True, slots=True)
class Odds:
    """Seen from the first side."""

    shots: tuple[int, int]
    win: float
    draw: float
    loss: float
    goals: tuple[float, float]  # expected, penalties included


def exact_odds(
    a: Strength, b: Strength, settings: Settings, golden: tuple[float, float] = (0, 0)
) -> Odds:
    """`golden` is the share of each side's open-play shots that golden minutes take away."""
    return _odds(chances(a, b, golden[0], settings), chances(b, a, golden[1], settings))


def match_odds(match: Match, settings: Settings) -> Odds:
    """What the chances were, from the home side. No later change of a rule moves them."""
    return _odds(*match_chances(match, settings))


def chances(us: Strength, them: Strength, lost: float, settings: Settings) -> Chances:
    """By today's rules. `lost` is the share of our shots that golden minutes take away."""
    return Chances(
        sum(shots_by_line(us, them, settings).values()),
        goal_chance(them, settings) * (1 - lost),
        them.hardness,
        settings.penalty_percent * penalty_percent(them.total.gk, settings) / 10_000,
    )


def match_chances(match: Match, settings: Settings) -> tuple[Chances, Chances]:
    """Each side's, by the rules that played the match and the settings of that day."""
    home, away, shots = match.home, match.away, match.fixture.shots or (0, 0)
    return (
        home.chances or _chances_of_revision_1(home, away, shots[0], settings),
        away.chances or _chances_of_revision_1(away, home, shots[1], settings),
    )


def _chances_of_revision_1(us: Side, other: Side, shots: int, settings: Settings) -> Chances:
    """Version 1.0.0 stored no chances. This is its arithmetic, which must follow no new rule."""
    them, lost = other.sheet.strength, us.golden[0] / us.golden[1]
    past_sweeper = max(0.0, 1 - them.total.sw / settings.sweeper_die)
    past_keeper = max(0.0, 1 - them.total.gk / settings.keeper_die)
    scored = settings.penalty_score_percent - settings.penalty_save_percent * them.total.gk
    per_foul = settings.penalty_percent * max(0.0, scored) / 10_000
    return Chances(shots, past_sweeper * past_keeper * (1 - lost), them.hardness, per_foul)


def _odds(a: Chances, b: Chances) -> Odds:
    ours, theirs = _goals(a), _goals(b)
    return Odds(
        (a.shots, b.shots),
        win=_outscores(ours, theirs),
        draw=fsum(p * q for p, q in zip(ours, theirs, strict=False)),
        loss=_outscores(theirs, ours),
        goals=(_mean(ours), _mean(theirs)),
    )


def _goals(side: Chances) -> Distribution:
    penalties = _binomial(side.fouls, side.per_foul)
    together = [0.0] * (side.shots + side.fouls + 1)
    for goals, p in enumerate(_binomial(side.shots, side.per_shot)):
        for more, q in enumerate(penalties):
            together[goals + more] += p * q
    return tuple(together)


@lru_cache(maxsize=4096)
def _binomial(tries: int, chance: float) -> Distribution:
    """Built up a try at a time, which cannot overflow however many there are."""
    hits = [1.0]
    for _ in range(tries):
        pairs = zip([*hits, 0.0], [0.0, *hits], strict=True)
        hits = [same * (1 - chance) + one_fewer * chance for same, one_fewer in pairs]
    return tuple(hits)


def _outscores(ours: Distribution, theirs: Distribution) -> float:
    return fsum(p * fsum(theirs[:goals]) for goals, p in enumerate(ours))


def _mean(goals: Distribution) -> float:
    return fsum(count * p for count, p in enumerate(goals))
