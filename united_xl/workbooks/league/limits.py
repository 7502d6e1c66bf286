"""Values that normal play cannot produce, only a GM's exception or a change of rule (§7.7).

Such a value in a workbook is most likely a slip, and is refused unless `Check limits` is No. An
export says No itself if its league has one.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from united_xl.model.club import Club, Player
from united_xl.model.league import League
from united_xl.model.notation import GK, SW, Position
from united_xl.model.settings import Settings
from united_xl.rules.founding import starting_team_faults
from united_xl.rules.lineup.positions import is_at_home

WAIVE = "If that is meant, set Check limits to No on the sheet League."

_Breach = tuple[str, str, str]  # the attribute, the message and the rule


@dataclass(frozen=True, slots=True)
class Excess:
    club: str
    player: str  # empty for the club's own value
    attribute: str  # empty for the squad as a whole
    message: str
    rule: str


def excesses(league: League) -> list[Excess]:
    found: list[Excess] = []
    for club in league.clubs:
        if (league.season, league.session) == (1, 1):
            found += _starting_team(club, league.settings)
        found += [Excess(club.name, "", *breach) for breach in _club(club, league)]
        for player in club.players:
            breaches = _player(player, league.settings)
            found += [Excess(club.name, player.name, *breach) for breach in breaches]
    return found


def _starting_team(club: Club, settings: Settings) -> Iterator[Excess]:
    for fault in starting_team_faults(club.players, settings):
        yield Excess(club.name, fault.player, fault.about, f"{club.name}: {fault.message}", "2.4")
    apprentices = sum(player.is_unqualified for player in club.players)
    if club.discoveries < apprentices:
        message = f"Discoveries is {club.discoveries}, but its {apprentices} at age A count too."
        yield Excess(club.name, "", "discoveries", message, "2.4")


def _club(club: Club, league: League) -> Iterator[_Breach]:
    """Discoveries have no limit here: a club that is short of players may pass it (§2.3)."""
    settings, played = league.settings, league.session - 1
    gpp = settings.gpp_per_season + settings.gpp_carried
    sales = min(settings.nl_sales_per_season, settings.nl_sales_per_session * played)
    if club.gpp > gpp:
        yield "gpp", f"{club.name} has {club.gpp} GPP; a club has {gpp} at most.", "3.8"
    if club.nl_sales > sales:
        message = f"{club.name} has made {club.nl_sales} NL sales; {sales} at most by now."
        yield "nl_sales", message, "5.4.1"
    if club.nmrs > played:
        yield "nmrs", f"{club.name} has more NMRs this season than sessions played.", "7.2"


def _player(player: Player, settings: Settings) -> Iterator[_Breach]:
    most = settings.coaching_per_season
    if player.coached > most and not player.is_youth:
        message = f"{player.name} was coached {player.coached} levels; a season allows {most}."
        yield "coached", message, "4.1"
    if player.career_goals < player.goals:
        yield "career_goals", f"{player.name} has fewer goals in all than this season.", "7.5"
    for position in player.practice:
        if cause := _practice_fault(player, position, settings):
            yield (
                f"at_{position}",
                f"{player.name} {cause}.",
                "4.3" if player.is_unqualified else "3.6",
            )


def _practice_fault(player: Player, position: Position, settings: Settings) -> str | None:
    needed = settings.apprentice_matches if player.is_unqualified else settings.matches_to_learn
    if player.is_unqualified:
        if position not in player.positions or len(player.practice) > 1:
            return "is a level-0 apprentice, and plays all his matches in one position of his own"
    elif is_at_home(player, position):
        return f"plays {position} at his full level, so there are no matches to count"
    elif position in (GK, SW) or player.positions == (GK,):
        return f"can never qualify for {position}"
    if player.practice[position] >= needed:
        return f"would have qualified at {position} after {needed} matches"
    return None
