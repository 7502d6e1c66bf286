"""Step 10: a session's Kfl and VP (§4.1, §5.1, §5.2)."""

from collections.abc import Iterable

from united_xl.model.club import Club
from united_xl.model.league import Fixture
from united_xl.model.notation import Slot
from united_xl.model.settings import Settings
from united_xl.rules.log import Log


def pay_income(club: Club, results: Iterable[Fixture], settings: Settings, log: Log) -> Club:
    club = log.kfl(club, settings.income_session, "Session income", "5.1")
    club = pay_session_vp(club, settings, log)
    for result in results:
        kfl, vp = bonus(result, club.name, settings)
        verb = "Draw with" if result.score and len(set(result.score)) == 1 else "Win over"
        reason = f"{verb} {result.opponent(club.name)} ({result.slot.label})"
        club = log.kfl(club, kfl, reason, "5.1" if result.slot.is_league else "5.2")
        club = log.vp(club, vp, reason, "4.1" if result.slot.is_league else "5.2")
    return club


def pay_session_vp(club: Club, settings: Settings, log: Log) -> Club:
    club = log.vp(club, settings.vp_session, "Session VP", "4.1")
    return log.vp(club, club.coach.vp, f"Coach {club.coach.name}", "2.2") if club.coach else club


def bonus(result: Fixture, club: str, settings: Settings) -> tuple[int, float]:
    """Kfl and VP for a result. A drawn cup tie pays both clubs, and its replay nobody."""
    if result.score is None or not (result.slot.is_league or result.slot is Slot.CUP):
        return 0, 0
    scored, conceded = result.score if club == result.home else result.score[::-1]
    if scored < conceded:
        return 0, 0
    if result.slot is Slot.CUP:
        if scored > conceded:
            return settings.cup_income_win, settings.cup_vp_win
        return settings.cup_income_draw, settings.cup_vp_draw
    if scored > conceded:
        return settings.income_win, settings.vp_win
    return settings.income_draw, settings.vp_draw
