"""The names of the master's tabs that code must find again."""

from united_xl.workbooks import market_sheet, settings_sheet

DESK = "Desk"
FINDINGS = "Findings"
MESSAGES = "Messages"

ORDERS = "Orders"
MAIL = "Mail"
NOTICE = "Notice"
EDITORIAL = "Editorial"
PRESS = "Press"
COMMENTS = "Comments"
DEALS = "Deals"
MARKET = market_sheet.NAME
MANAGERS = "Managers"
WAITING_LIST = "Waiting list"
STARTING_TEAMS = "Starting teams"
SUPPORT = "Support VP"
DIVISIONS = "Divisions"
RENAMES = "Renames"
EXCEPTIONS = "Exceptions"
HAND_SCORES = "Hand scores"
SETTINGS = settings_sheet.NAME

# Hidden
LISTS = "Lists"
STAMP = "Stamp"
LINKS = "Links"
CONFIG = "xlwings.conf"

INPUT_TABS = (
    ORDERS,
    MAIL,
    NOTICE,
    EDITORIAL,
    PRESS,
    COMMENTS,
    DEALS,
    MARKET,
    MANAGERS,
    WAITING_LIST,
    STARTING_TEAMS,
    SUPPORT,
    DIVISIONS,
    RENAMES,
    EXCEPTIONS,
    HAND_SCORES,
    SETTINGS,
)
INPUT_SHEETS = (DESK, *INPUT_TABS, STAMP)
"""All that `read_stamp` and `read_entries` look at."""

# The last columns of Exceptions hold formulas, which no button writes and no checksum covers.
NOW, BECOMES = "Now", "Becomes"
LIVE_COLUMNS = {EXCEPTIONS: (NOW, BECOMES)}

# The Desk's two input cells are found by the labels beside them.
DEADLINE = "Deadline"
NEXT_DEADLINE = "Next deadline"
