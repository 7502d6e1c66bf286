"""The cup as a tree (§6.1).

Every round is drawn anew, so the tree is known only backwards: the latest round drawn sets the
order of all those before it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from united_xl.model.events import Match
from united_xl.model.league import League
from united_xl.model.notation import Slot
from united_xl.rules.season import cup

Score = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Tie:
    """A tie, or without `away` a bye. Every score has `home` first."""

    home: str
    away: str = ""
    score: Score | None = None
    replay: Score | None = None
    shootout: Score | None = None
    winner: str = ""


@dataclass(frozen=True, slots=True)
class Round:
    """Ties 2n and 2n+1 lead to tie n of the next round. A round not yet drawn has none.

    None holds the place of a tie that the league has no record of.
    """

    name: str
    session: int
    ties: tuple[Tie | None, ...]


def cup_tree(league: League, matches: Iterable[Match]) -> list[Round]:
    """The season's rounds, first to last. `matches` are those played, for their shoot-outs."""
    plan, drawn = cup.plan(league), _ties(league, matches)
    if byes := cup.byes(league):
        drawn[plan.first] += [Tie(club, winner=club) for club in byes]
    tree: list[Round] = []
    for session in sorted({*plan.sessions, *drawn}, reverse=True):
        ties = _leading_to(tree[0].ties if tree else (), drawn.get(session, []))
        tree.insert(0, Round(plan.round_name(session), session, ties))
    return tree


def _ties(league: League, matches: Iterable[Match]) -> dict[int, list[Tie]]:
    replays = {(f.session, f.home): f.score for f in league.fixtures if f.slot is Slot.REPLAY}
    shootouts = {(m.fixture.session, m.fixture.home): m.shootout for m in matches if m.shootout}
    ties: dict[int, list[Tie]] = {}
    for f in cup.ties(league):
        key = f.session, f.home
        tie = Tie(f.home, f.away, f.score, replays.get(key), shootouts.get(key), f.winner)
        ties.setdefault(f.session, []).append(tie)
    return ties


def _leading_to(later: tuple[Tie | None, ...], ties: list[Tie]) -> tuple[Tie | None, ...]:
    """A round's ties, in the order in which their winners stand in the next."""
    waiting = {tie.winner or tie.home: tie for tie in ties}
    clubs = [club for tie in later for club in ((tie.home, tie.away) if tie else ("", ""))]
    placed = [waiting.pop(club, None) for club in clubs]
    return (*placed, *waiting.values())
