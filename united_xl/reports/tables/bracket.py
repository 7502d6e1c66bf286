"""The cup as a tree (§6.1).

Every round is drawn anew, so the tree is known only backwards: the latest round drawn sets the
order of all those before it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from united_xl.model.league import Fixture
from united_xl.model.notation import Slot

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


def bracket(
    fixtures: Iterable[Fixture],
    rounds: Mapping[int, str],
    shootouts: Mapping[tuple[int, str], Score],
) -> list[Round]:
    """`rounds` names the round of each session; `shootouts` are by session and home club."""
    drawn = _ties(list(fixtures), shootouts)
    sessions = sorted({*rounds, *drawn})
    tree: list[Round] = []
    for session in reversed(sessions):
        later = tree[0].ties if tree else ()
        ties = _leading_to(later, drawn.get(session, []), byes=session == sessions[0])
        tree.insert(0, Round(rounds.get(session, f"Session {session}"), session, ties))
    return tree


def _ties(
    fixtures: list[Fixture], shootouts: Mapping[tuple[int, str], Score]
) -> dict[int, list[Tie]]:
    replays = {(f.session, f.home): f.score for f in fixtures if f.slot is Slot.REPLAY}
    ties: dict[int, list[Tie]] = {}
    for f in fixtures:
        if f.slot is Slot.CUP:
            key = f.session, f.home
            tie = Tie(f.home, f.away, f.score, replays.get(key), shootouts.get(key), f.winner)
            ties.setdefault(f.session, []).append(tie)
    return ties


def _leading_to(
    later: tuple[Tie | None, ...], ties: list[Tie], *, byes: bool
) -> tuple[Tie | None, ...]:
    """A round's ties, in the order in which their winners stand in the next."""
    waiting = {tie.winner or tie.home: tie for tie in ties}
    clubs = [club for tie in later for club in ((tie.home, tie.away) if tie else ("", ""))]
    placed = [
        waiting.pop(club, Tie(club, winner=club) if byes and ties and club else None)
        for club in clubs
    ]
    return (*placed, *waiting.values())
