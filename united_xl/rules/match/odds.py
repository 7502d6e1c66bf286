"""The exact chances of a match, computed from the same rules that play it."""

from dataclasses import dataclass
from functools import lru_cache
from math import fsum

from united_xl.model.events import Match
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
    shots_a, ours = _goals(a, b, golden[0], settings)
    shots_b, theirs = _goals(b, a, golden[1], settings)
    return Odds(
        (shots_a, shots_b),
        win=_outscores(ours, theirs),
        draw=fsum(p * q for p, q in zip(ours, theirs, strict=False)),
        loss=_outscores(theirs, ours),
        goals=(_mean(ours), _mean(theirs)),
    )


def match_odds(match: Match, settings: Settings) -> Odds:
    """What the chances were of a match that has been played, from the home side."""
    home, away = match.home, match.away
    golden = home.golden[0] / home.golden[1], away.golden[0] / away.golden[1]
    return exact_odds(home.sheet.strength, away.sheet.strength, settings, golden)


def _goals(
    us: Strength, them: Strength, lost: float, settings: Settings
) -> tuple[int, Distribution]:
    shots = sum(shots_by_line(us, them, settings).values())
    open_play = _binomial(shots, goal_chance(them, settings) * (1 - lost))
    per_hard_point = settings.penalty_percent * penalty_percent(them.total.gk, settings) / 10_000
    penalties = _binomial(them.hardness, per_hard_point)
    together = [0.0] * (shots + them.hardness + 1)
    for goals, p in enumerate(open_play):
        for more, q in enumerate(penalties):
            together[goals + more] += p * q
    return shots, tuple(together)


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
