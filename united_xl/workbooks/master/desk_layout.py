"""Where things are on the Desk, counted from 0. Scripts and older masters rely on these places."""

from united_xl.sheets.wrapping import line_count, row_height

TITLE_ROW, BUTTON_ROW, MESSAGE_ROW, STEP_ROW, FACTS_ROW = range(5)
DEADLINE_ROW, TALLY_ROW, CLUBS_ROW = 6, 8, 10

FORMER_INDEX_COLUMN = 0  # in a master that has no tab Links
LABEL_COLUMN, VALUE_COLUMN, DIVISION_COLUMN, ORDERS_COLUMN = range(2, 6)
AGENDA_COLUMN, LINK_COLUMN = 7, 8
INDEX_COLUMNS = range(10, 13)

# The macros' `Say` has the same numbers.
_MESSAGE_LINE, _FEWEST_LINES, _MOST_LINES, _PADDING = 175, 2, 15, 6


def message_height(message: str) -> float:
    """The points that the message's row needs. A merged cell does not grow by itself."""
    lines = line_count(message, _MESSAGE_LINE)
    return row_height(min(max(lines, _FEWEST_LINES), _MOST_LINES), _PADDING)
