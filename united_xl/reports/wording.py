"""Phrases that the zine, the reports and the letters share."""

from collections.abc import Collection

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club, Coach
from united_xl.model.history import Honour
from united_xl.model.notation import SW, Details, Position, write_positions
from united_xl.model.settings import Settings
from united_xl.model.team import TeamSheet
from united_xl.model.words import counted

BANS_WAIT = "Bans and injuries wait for the new season: they do not count in the Super Cup."
CAPPED = "The strongest lines were capped to keep the team's balance (rule 3.3)."
OFFSIDE = "Played the offside trap."
LAST_CHANCE = "One more NMR can cost you your job (rule 7.2)."


def session_name(session: int, is_close_season: bool) -> str:
    return "close season" if is_close_season else f"session {session}"


def coming(briefing: Briefing) -> str:
    """session 4, or: the close season"""
    name = session_name(briefing.session, briefing.is_close_season)
    return f"the {name}" if briefing.is_close_season else name


def deadline(briefing: Briefing) -> str:
    return f"Deadline: {briefing.deadline}" if briefing.deadline else ""


def greeting(club: Club) -> str:
    return f"Dear {club.manager or f'manager of {club.name}'},"


def gk_sw(settings: Settings) -> str:
    weight = settings.balance_gk_sw_weight
    return f"GK/SW counts {'double' if weight == 2 else f'{weight} times'}."


def fielded(sheet: TeamSheet, positions: Collection[Position]) -> str:
    """Harlero 8, Brinek 6 (SW)"""
    return ", ".join(
        f"{player.name} {player.level}" + (" (SW)" if player.position is SW else "")
        for player in sheet.players
        if player.position in positions
    )


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else suffix}"


def offer(lot: Details | Coach) -> str:
    """DF-I-7, or: Coach for DF/MF up to level 11."""
    if isinstance(lot, Details):
        return str(lot)
    vp = f", {lot.vp:g} VP a session" if lot.vp else ""
    return f"Coach for {write_positions(lot.lines)} up to level {lot.cap}{vp}"


def absence(ban: int, injured: bool) -> str:
    """banned for 2 matches, injured"""
    reasons = [f"banned for {counted(ban, 'match', 'matches')}"] if ban else []
    return ", ".join([*reasons, "injured"] if injured else reasons)


def move(old: int, new: int | None) -> str:
    """From one season's division to the next one's. None is a division that is dropped."""
    if new is None:
        return "out of the league"
    if new == old:
        return f"in Division {new} again"
    return f"{'promoted' if new < old else 'relegated'} to Division {new}"


def honour(won: Honour) -> str:
    """Topscorer in Division 2, Kuyt with 9 goals"""
    where = f" in Division {won.division}" if won.division else ""
    who = f", {won.player} with {counted(won.goals, 'goal')}" if won.player else ""
    return f"{won.title}{where}{who}"
