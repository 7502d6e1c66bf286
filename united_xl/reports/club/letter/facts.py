"""All that a letter is made from. None of it holds another club's secrets."""

from dataclasses import dataclass

from united_xl.model.briefing import Briefing
from united_xl.reports.club.report import ClubReport
from united_xl.reports.club.season import Calendar
from united_xl.reports.public.view import PublicView

# The attachments, as the letter names them.
WORKBOOK, ZINE, RESULTS = "your workbook", "the zine", "results.xlsx"


@dataclass(frozen=True, slots=True)
class Facts:
    briefing: Briefing
    report: ClubReport
    public: PublicView
    is_welcome: bool = False  # its reader is new to the club
    calendar: Calendar | None = None  # for a welcome's account of the game
