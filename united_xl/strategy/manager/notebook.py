"""What a computer manager knows besides his briefing. It is all that he is given."""

from collections.abc import Iterable
from dataclasses import dataclass

from united_xl.model.dice import digest
from united_xl.model.events import ScoutReport
from united_xl.model.league import League
from united_xl.model.team import Strength


@dataclass(frozen=True, slots=True)
class Sighting:
    """A team without its extras, as a scout's report has it: GK and SW are one figure (§7.1)."""

    gk_and_sw: int
    outfield: tuple[int, ...]  # DF, MF and FW
    offside: bool


@dataclass(frozen=True, slots=True)
class Notebook:
    last_session: int  # with league matches
    next_opponents: tuple[str, ...]  # in the league, the session after the coming one
    sightings: dict[str, Sighting]  # the latest of each club that his own scout has watched
    # The seed of his own dice. It is a hash of the league's, so nobody but the GM can foresee his
    # choices, and he cannot work out the dice of a match.
    secret: str


def notebook(league: League, club: str, reports: Iterable[ScoutReport]) -> Notebook:
    """`reports` are this season's, oldest first, whoever they are for."""
    following = (f for f in league.fixtures if f.session == league.session + 1)
    sightings = {}
    for report in reports:
        if report.club == club:
            sightings[report.home] = _sighting(report.home_strength)
            sightings[report.away] = _sighting(report.away_strength)
    return Notebook(
        league.last_session,
        tuple(f.opponent(club) for f in following if club in f.clubs and f.slot.is_league),
        sightings,
        digest(league.seed, "computer manager", club).hex(),
    )


def _sighting(team: Strength) -> Sighting:
    gk, sw, *outfield = team.bare
    return Sighting(gk + sw, tuple(outfield), team.offside)
