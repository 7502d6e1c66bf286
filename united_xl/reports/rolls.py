"""Every roll of one match, for the GM. A manager gets his share from `reports/dispute/`."""

from collections.abc import Iterator

from united_xl.model.events import Happening, Match
from united_xl.model.league import League
from united_xl.model.team import Strength
from united_xl.reports.tables.lineups import totals
from united_xl.reports.timeline import moments
from united_xl.rules.match.play import as_told, rolls_of
from united_xl.rules.revision import REVISION

BY_HAND = "The GM set this score by hand, so no dice were rolled here."
CHANGED = (
    "The rules have changed since this match was played, so its rolls cannot be shown. "
    "Its result stands."
)
STILL_THE_SAME = (
    "Another revision of the rules played this match. Today's gives the same goals, cards and "
    "injuries from its dice, with these rolls."
)
RED_CARDS = (
    "A card does not change the match. So a red card is told as coming after all else that its "
    "player did, even if an earlier minute was rolled for it."
)


def rolls_text(league: League, match: Match, revision: int = REVISION) -> str:
    """`league` and `revision` are those that played the match. The seed is not given away."""
    return "\n".join(_lines(league, match, revision)) + "\n"


def _lines(league: League, match: Match, revision: int) -> Iterator[str]:
    fixture = match.fixture
    home, away = fixture.score or (0, 0)
    yield f"{league.name}, season {league.season}, session {fixture.session}, {fixture.slot.label}"
    yield f"{fixture.home} {home}–{away} {fixture.away}"
    yield ""
    if match.by_hand:
        yield BY_HAND
        return
    yield "For the GM: this shows both clubs' strengths, which are secret from each other."
    for side, shots in zip((match.home, match.away), fixture.shots or (0, 0), strict=True):
        yield f"{side.sheet.club}: {_totals(side.sheet.strength)}, shots {shots}"
    yield ""
    rolls = rolls_of(league, match)
    if rolls is None:
        yield from (CHANGED, "", "What happened:")
    else:
        if revision != REVISION:
            yield STILL_THE_SAME
        yield "A shot must roll above the level named; any other chance, up to its limit."
        yield f"{'No.':>4}  {'Roll':>5}  {'Die':<7} For"
        for number, roll in enumerate(rolls, 1):
            yield f"{number:>4}  {roll.value:>5}  {f'd{roll.sides}':<7} {roll.why}"
        yield from ("", "What came of them:")
    yield from _incidents(match)


def _incidents(match: Match) -> Iterator[str]:
    incidents = list(
        moments(*((s.sheet.club, as_told(s).incidents) for s in (match.home, match.away)))
    )
    for incident, club, _ in incidents:
        yield f"{incident.minute:>4}′ {incident.what}: {incident.player} ({club})"
    if not incidents:
        yield "No goals, cards or injuries."
    if any(incident.what is Happening.RED for incident, _, _ in incidents):
        yield RED_CARDS
    if match.shootout:
        yield "Shoot-out {}–{}: ".format(*match.shootout) + f"{match.fixture.winner} win."


def _totals(strength: Strength) -> str:
    return f"GK-SW-DF-MF-FW {totals(strength)}, hardness {strength.hardness}"
