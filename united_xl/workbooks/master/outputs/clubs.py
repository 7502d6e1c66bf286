"""The Clubs, Squads, Discipline and Scouting tabs."""

from collections.abc import Sequence
from dataclasses import replace

from united_xl.model.chronicle import Chapter
from united_xl.model.club import Player
from united_xl.model.events import ScoutReport
from united_xl.model.league import League
from united_xl.model.notation import POSITIONS, write_positions
from united_xl.model.settings import Settings
from united_xl.reports.tables.scouting import scouted_lines
from united_xl.reports.wording import offer
from united_xl.rules.market import non_league
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.workbooks.master.columns import (
    DIVISION,
    EVEN_DIVISIONS,
    count,
    money,
    name,
    prose,
    tally,
    word,
)
from united_xl.workbooks.master.places import by_division, levels

_CLUB = (count("Division"), name("Club"))
_CLUBS = (
    DIVISION,
    name("Club"),
    name("Manager", 18),
    money("Cash"),
    Column("VP", "0.0", centred=True),
    *map(count, ("GPP", "Players", "Levels")),
    *map(tally, ("League DP", "NL sales", "Discoveries", "NMRs")),
    name("Kicker", 12),
    prose("Coach", 18),
)
_SQUADS = (
    *_CLUB,
    name("Player", 16),
    word("Position"),
    word("Age"),
    count("Level", bold=True),
    tally("DP"),
    tally("Ban"),
    word("Injured"),
    *map(tally, ("Coached", "Goals", "Career goals")),
    money("NL value"),
    word("Came", 8),
    Column("Learning", width=15, widest=15),
    word("Free agent"),
)
_DISCIPLINE = (
    *_CLUB,
    name("Player"),
    tally("DP"),
    replace(tally("Ban"), width=8, marks=[Mark("=$E2>0", style.BAD)]),
    replace(word("Injured"), marks=[Mark('=$F2="Yes"', style.CAUTION)]),
)
_SCOUTING = (
    count("Session"),
    name("Scout of"),
    word("Match", 11),
    name("Club"),
    word("Line", 11),
    count("Total", bold=True),
    count("Bare"),
    *(Column(heading, '+0;-0;"·"', centred=True) for heading in ("GPP", "Hardness", "Home")),
    word("Offside"),
)


def clubs(league: League) -> Table:
    rows = [
        (
            *(c.division, c.name, c.managed_by, c.cash, c.vp, c.gpp, len(c.players), levels(c)),
            *(c.league_dp, c.nl_sales, c.discoveries, c.nmrs, c.kicker),
            offer(c.coach) if c.coach else None,
        )
        for c in by_division(league)
    ]
    about = "Every club's balances and counts, as they stand. To change one, use Exceptions."
    return Table(
        "Clubs", _CLUBS, rows, groups=["Division"], bands=EVEN_DIVISIONS, filters=True, about=about
    )


def squads(league: League) -> Table:
    free = {(agent.club, agent.player) for agent in league.free_agents}
    rows = [
        (
            *(club.division, club.name, p.name, write_positions(p.positions), p.age, p.level),
            *(p.dp, p.ban, p.injured or None, p.coached, p.goals, p.career_goals),
            *(non_league.price(p, league.settings), p.came, _learning(p)),
            (club.name, p.name) in free or None,
        )
        for club in by_division(league)
        for p in sorted(club.players, key=lambda p: (POSITIONS.index(p.positions[0]), -p.level))
    ]
    marks = [Mark("=$H2>0", style.BAD), Mark('=$I2="Yes"', style.CAUTION)]
    about = (
        "Every player, club by club. Red is banned and orange is injured. Learning counts his "
        "matches towards a new position."
    )
    return Table(
        "Squads", _SQUADS, rows, marks, groups=["Division", "Club"], filters=True, about=about
    )


def _learning(player: Player) -> str:
    """His matches towards qualifying: 3 at DF, 1 at FW."""
    return ", ".join(f"{player.practice[at]} at {at}" for at in POSITIONS if at in player.practice)


def discipline(league: League) -> Table:
    """Who misses the coming matches first, then the rest by their DP."""
    marked = [
        (club, p)
        for club in by_division(league)
        for p in club.players
        if p.dp or p.ban or p.injured
    ]
    marked.sort(key=lambda pair: (-pair[1].ban, not pair[1].injured, -pair[1].dp))
    rows = [(c.division, c.name, p.name, p.dp, p.ban, p.injured or None) for c, p in marked]
    about = "Players with a ban, an injury or DP. Empty until the first card or injury."
    return Table("Discipline", _DISCIPLINE, rows, filters=True, about=about)


def scouting(chapters: Sequence[Chapter], settings: Settings) -> Table:
    rows = [
        (chapter.session, report.club, report.slot, club, line, *numbers, strength.offside or None)
        for chapter in reversed(chapters)
        for report in chapter.each(ScoutReport)
        for club, strength in (
            (report.home, report.home_strength),
            (report.away, report.away_strength),
        )
        for line, numbers in scouted_lines(strength, settings.balance_gk_sw_weight).items()
    ]
    about = "What each scout saw, line by line. Empty until a club sends one this season."
    groups = ["Session", "Scout of", "Match", "Club"]
    return Table("Scouting", _SCOUTING, rows, groups=groups, filters=True, about=about)
