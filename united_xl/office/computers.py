"""The orders of a session: those that came, and those that the computer makes at the run."""

from united_xl.model.chronicle import Chapter
from united_xl.model.events import Outcome, ScoutReport
from united_xl.model.orders import Orders
from united_xl.office.inbox.review import Review
from united_xl.office.record.chronicle import chronicle
from united_xl.office.record.journal import Record
from united_xl.office.result import Progress, tracked
from united_xl.reports.renames import restated


def session_orders(
    record: Record, seen: Review, decided: Outcome, progress: Progress
) -> dict[str, Orders]:
    """The orders that came, and the computer's. `decided` has the GM's entries applied."""
    clubs = [club.name for club in seen.left_to_the_computer]
    if not clubs:
        return seen.inbox.orders
    from united_xl.strategy.manager.orders import computer_orders  # numpy is slow to load

    reports = _scout_reports(record, decided)
    made = computer_orders(decided.league, tracked(clubs, "Computer managers", progress), reports)
    return seen.inbox.orders | made


def _scout_reports(record: Record, decided: Outcome) -> list[ScoutReport]:
    """This season's scout reports, under the names that the clubs have now."""
    league = decided.league
    entries = Chapter(league.season, league.session, played=False, events=decided.events)
    chapters = restated([*chronicle(record).chapters, entries])
    this_season = (chapter for chapter in chapters if chapter.season == league.season)
    return [report for chapter in this_season for report in chapter.each(ScoutReport)]
