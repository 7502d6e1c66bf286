"""What the managers are told when their league moves to this program."""

from united_xl.model.chronicle import Chronicle
from united_xl.reports.mail import Attachment, draft

_NEW_WAY = (
    "From now on I run this league with united-xl. Each session you get "
    "the zine and one workbook, with your report and your next order form. The form checks your "
    "orders as you type. Save it and send it back as an attachment. Or answer this mail with "
    "your orders typed into the block at its end."
)
_CHECK = (
    "Your club was carried over, so please check the squad, cash, VP and GPP in your workbook, "
    "and your line in the zine's table. Tell me of any mistake before you send your orders."
)


def new_way(chronicle: Chronicle) -> tuple[str, ...]:
    """Paragraphs for the first mail of a league that was taken over; none for any other."""
    league = chronicle.league
    is_taken_over = chronicle.last_played is None and (league.season, league.session) != (1, 1)
    return (_NEW_WAY, _CHECK) if is_taken_over else ()


def squad_request(league: str, club: str, manager: str, email: str, sheet: Attachment) -> bytes:
    text = (
        f"Dear {manager or f'manager of {club}'},\n\n"
        f"I am moving {league} to a new program, and need your club as it stands now. Please type "
        "your cash, VP, GPP and players in the attached sheet, save it, and send it back to me. "
        "A player takes two cells: his name, and details such as GK-II-7.\n\n"
        "I check each sheet before it counts. Show yours to nobody else."
    )
    return draft(manager, email, f"{league}, {club}: please send me your squad", text, [sheet])
