"""Phrases that the zine, the reports and the letters share."""

from united_xl.model.club import Coach
from united_xl.model.notation import Details, write_positions


def session_name(session: int, is_close_season: bool) -> str:
    return "close season" if is_close_season else f"session {session}"


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else suffix}"


def offer(lot: Details | Coach) -> str:
    """DF-I-7, or: Coach for DF/MF up to level 11."""
    if isinstance(lot, Details):
        return str(lot)
    vp = f", {lot.vp:g} VP a session" if lot.vp else ""
    return f"Coach for {write_positions(lot.lines)} up to level {lot.cap}{vp}"
