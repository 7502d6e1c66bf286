"""Where everything stands on the form, and what it is called.

Each field has a defined name, which scripts and formulas go by, and a heading, which the reader
goes by. Both are a promise to users. Rows and columns are not, and only this module knows them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from united_xl.model.findings import Topic
from united_xl.model.notation import OUTFIELD, POSITIONS, Slot
from united_xl.model.team import Extra
from united_xl.sheets.span import Span

ORDERS, MARKET, SCOUT, CLOSE_SEASON = "Orders", "Market", "Scout", "Close season"
RECORD, RULES, LISTS, CHECKS = "Record", "Rules", "Lists", "Checks"
PRESS, REPORT, STAMP = "Press", "Report", "Stamp"
FIXTURES, ADVICE, HOW_TO_PLAY = "Fixtures", "Advice", "How to play"
GUIDES = {FIXTURES: 15, ADVICE: 4, HOW_TO_PLAY: 2}  # they only inform, in so many columns

SPARE = "new"  # in place of a number, on the rows where apprentices are discovered
NO_MATCH = "no match"


class Field(NamedTuple):
    """A cell or column of the form. `name` is its defined name."""

    name: str
    heading: str
    column: int
    columns: int = 1  # more than one are merged


class Match(NamedTuple):
    """One of the form's three line-ups. In the close season the third is the Super Cup."""

    key: str
    pick: Field
    level: Field
    slots: tuple[Slot, Slot]  # during the season, and in the close season

    def slot(self, is_close_season: bool) -> Slot:
        return self.slots[is_close_season]

    def topic(self, is_close_season: bool) -> Topic:
        return Topic(self.slot(is_close_season).label)

    def name(self, field: Field | str) -> str:
        return f"{self.key}_{field if isinstance(field, str) else field.name}"


def _match(key: str, column: int, *slots: Slot) -> Match:
    pick = Field(f"team_{key}", slots[0].label, column)
    return Match(key, pick, Field(f"team_{key}_level", "Lvl", column + 1), (slots[0], slots[-1]))


# The Orders sheet: whose form it is, the squad on the left, a panel for each match on the right.
BANNER = Field("form_banner", "", 2, 22)
LABEL_ROW, HEADING_ROW = 1, 3
IDENTITY = CLUB, LEAGUE, SEASON, SESSION, REVISION, KEY = (
    Field("form_club", "Club", 0, 2),
    Field("form_league", "League", 2, 4),
    Field("form_season", "Season", 6, 2),
    Field("form_session", "Session", 8, 2),
    Field("form_revision", "Revision", 10, 2),
    Field("form_key", "Key", 12, 3),
)
BUTTONS = Field("form_buttons", "", 23)  # where the macro edition has them
BUTTON_CAPTIONS = {"CheckLineups": "Check line-ups", "CopyLineup": "Copy line-up"}  # by macro
DEADLINE = Field("form_deadline", "Deadline", 15, 2)
BUDGETS = VP_LEFT, GPP_LEFT, CASH_LEFT = (
    Field("left_vp", "VP left", 17),
    Field("left_gpp", "GPP left", 18, 2),
    Field("left_cash", "Kfl for the market", 20, 3),
)

NUMBER, PLAYER, POSITION, AGE, LEVEL, COACH, SELL, OUTLOOK = (
    Field("team_number", "No.", 0),
    Field("team_player", "Player", 1),
    Field("team_position", "Position", 2),
    Field("team_age", "Age", 3),
    Field("team_level", "Level", 4),
    Field("team_coach", "Coach", 5),
    Field("team_sell", "Sell", 6),
    Field("team_outlook", "NL price", 7),  # in the close season: the player after ageing
)
MATCHES = (
    _match("match1", 8, Slot.FIRST),
    _match("match2", 10, Slot.SECOND),
    _match("cup", 12, Slot.CUP, Slot.SUPER_CUP),
)
PENALTIES, NEXT_SEASON, NOTES = (
    Field("team_penalties", "Penalties", 14),
    Field("team_next_season", "Next season", 15),
    Field("team_notes", "Notes", 16),
)
MARKS = (COACH, SELL, *(match.pick for match in MATCHES), PENALTIES)
TEAM = (
    *(NUMBER, PLAYER, POSITION, AGE, LEVEL, COACH, SELL, OUTLOOK),
    *(field for match in MATCHES for field in (match.pick, match.level)),
    *(PENALTIES, NEXT_SEASON, NOTES),
)

LINE, TOTAL, BARE = (
    Field("line", "Line", 17),
    Field("total", "Total", 18),
    Field("bare", "Bare", 19),
)
EXTRAS = {
    Extra.GPP: Field("gpp", "GPP", 20),
    Extra.HARDNESS: Field("hardness", "Hardness", 21),
    Extra.HOME: Field("home", "Home", 22),
}
VERDICT = Field("verdict", "Verdict", 23)
PANEL = (LINE, TOTAL, BARE, *EXTRAS.values(), VERDICT)
OFFSIDE = "Offside"  # the last line of a panel; its cell is under Total
PANEL_ROWS = 8  # the title, GK/SW, the five positions, and offside

# Hidden columns that say which cells turn red: Google Sheets colours only by the same sheet.
TEAM_FLAGS, PANEL_FLAGS = Field("team_flags", "", 24), Field("flags", "", 25)

# The Market sheet.
PURSE = Field("market_purse", "", 3, 2)
BIDS = BID_LOT, BID_AMOUNT, BID_NAME, BID_CONDITION = (
    Field("bid_lot", "Lot", 1),
    Field("bid_amount", "Amount", 2),
    Field("bid_name", "Name", 3),
    Field("bid_condition", "Condition", 4),
)
BID_CHECK = Field("bid_check", "Check", 5, 4)
DEALS = DEAL_DIRECTION, DEAL_PRICE, DEAL_PLAYER, DEAL_CLUB, DEAL_DETAILS, DEAL_DP, DEAL_COACHED = (
    Field("deal_direction", "Buy or sell", 1),
    Field("deal_price", "Price", 2),
    Field("deal_player", "Player", 3),
    Field("deal_club", "Other club", 4),
    Field("deal_details", "Details", 5),
    Field("deal_dp", "DP", 6),
    Field("deal_coached", "Coached", 7),
)
DEAL_CHECK = Field("deal_check", "Check", 8)
LOTS = (Field("lot_number", "No.", 10), Field("lot_offer", "On offer", 11))
LOT_FACTS = (
    Field("lot_value", "NL value", 12),
    Field("lot_next_season", "Next season", 13),
    Field("lot_fetched", "Similar players fetched", 14),
)
OFFERS = OFFER_PLAYER, OFFER_PRICE = (
    Field("offer_player", "Player to offer", 1, 2),
    Field("offer_price", "Asking price", 3),
)
OFFER_CHECK = Field("offer_check", "Check", 4, 4)
FOR_SALE = SALE_PLAYER, SALE_ASKING, SALE_CLUB, SALE_DETAILS, SALE_DP, SALE_COACHED, _ = (
    Field("listed_player", "For sale", 1, 2),
    Field("listed_asking", "Asking", 3),
    Field("listed_club", "Seller", 4),
    Field("listed_details", "Details", 5),
    Field("listed_dp", "DP", 6),
    Field("listed_coached", "Coached", 7),
    Field("listed_address", "His manager's address", 8),
)
LINES_TO_SEND = (
    Field("seller_line", "You send", 1, 5),
    Field("buyer_line", "The buyer sends", 6, 3),
)
FIRST_ROW = 4  # of the first table on every sheet but Orders, under a title, a hint and headings

# The Scout sheet.
SCOUTING = SCOUT_CLUB, SCOUT_MATCH, SCOUT_PAY = (
    Field("scout_club", "Club to watch", 1, 3),
    Field("scout_match", "Match", 4),
    Field("scout_pay", "Pay in", 5),
)
SCOUT_CHECK = Field("scout_check", "Check", 6, 7)
WHAT_IF_ROW, FORECAST_ROW, SCOUTED_ROW = 10, 15, 23
THEIRS = tuple(Field(f"their_{at.lower()}", at, 2 + n) for n, at in enumerate(POSITIONS))
THEIR_OFFSIDE, THEIR_HARDNESS = (
    Field("their_offside", "Offside", 7),
    Field("their_hardness", "Hardness", 8),
)
THEIR_GOLDEN, THEIR_REPORT, WHAT_IF_CHECK = (
    Field("their_golden", "Golden minutes", 9),
    Field("their_report", "Start from a report", 10, 3),
    Field("what_if_check", "Check", 13, 5),
)
WHAT_IF = (*THEIRS, THEIR_OFFSIDE, THEIR_HARDNESS, THEIR_GOLDEN, THEIR_REPORT, WHAT_IF_CHECK)
OURS = tuple(Field(f"our_{at.lower()}", f"Your {at}", 2 + n) for n, at in enumerate(POSITIONS))
OUR_OFFSIDE, OUR_HARDNESS, OUR_GOLDEN = (
    Field("our_offside", "Your offside", 7),
    Field("our_hardness", "Your hardness", 8),
    Field("our_golden", "Golden minutes", 9),
)
CHANCES = (
    Field("our_win", "Win", 14),
    Field("our_draw", "Draw", 15),
    Field("our_loss", "Loss", 16),
)
FORECAST = (
    Field("our_shots", "Your shots", 10),
    Field("their_shots", "Their shots", 11),
    Field("our_goals", "Your goals", 12),
    Field("their_goals", "Their goals", 13),
    *CHANCES,
)
ANSWERS = (*OURS, OUR_OFFSIDE, OUR_HARDNESS, OUR_GOLDEN, *FORECAST)
SCOUTED_TEAM, SCOUTED_BACK, SCOUTED_OFFSIDE, SCOUTED_MATCH, SCOUTED_EXTRAS = (
    Field("scouted_team", "Team scouted", 1),
    Field("scouted_back", "GK/SW", 2, 2),
    Field("scouted_offside", "Offside", 7),
    Field("scouted_match", "Seen", 9, 3),
    Field("scouted_extras", "Made up of", 12, 6),
)
SCOUTED_NUMBERS = (
    *(Field(f"scouted_{at.lower()}", at, 4 + n) for n, at in enumerate(OUTFIELD)),
    Field("scouted_hardness", "Hardness", 8),
)
SCOUTED = (
    *(SCOUTED_TEAM, SCOUTED_BACK, *SCOUTED_NUMBERS[:-1], SCOUTED_OFFSIDE, SCOUTED_NUMBERS[-1]),
    *(SCOUTED_MATCH, SCOUTED_EXTRAS),
)
_SCOUTED_TEAMS = 38  # two a session, in the longest season

# The Press sheet.
WORDS = PIECE, NOTE, SHOW_ADDRESS = (
    Field("press", "Piece for the zine", 1),
    Field("note", "Note to the GM", 2),
    Field("show_address", "Show address", 3),
)
WORDS_CHECK = Field("press_check", "Check", 4)

# The Close season sheet.
CHOICES = TOPSCORER, KEEP = (
    Field("topscorer_choice", "Topscorer", 1),
    Field("keep_player", "Keep", 2),
)
CHOICE_CHECK = Field("choice_check", "Check", 3)
WISH_ROW = 9
WISHES = WISH_PLAYER, WISH_CLUB = (
    Field("wish_player", "Free agent", 1),
    Field("wish_club", "His club", 2),
)
WISH_CHECK = Field("wish_check", "Check", 3)
FREE_AGENTS = (
    Field("agent_player", "Player", 5),
    Field("agent_club", "Club", 6),
    Field("agent_position", "Position", 7),
)

# The Record sheet: what the checks need to know. The engine never reads it.
PRACTICE = {at: Field(f"record_{at.lower()}", at, 7 + n) for n, at in enumerate(POSITIONS)}
RECORD_PLAYER = Field("record_player", "Player", 0)
RECORDS = (
    RECORD_PLAYER,
    Field("record_dp", "DP", 1),
    Field("record_ban", "Ban", 2),
    Field("record_injured", "Injured", 3),
    Field("record_coached", "Coached", 4),
    Field("record_came", "Came by", 5),
    Field("record_topscorer", "Topscorer", 6),
    *PRACTICE.values(),
)
FACT_COLUMN = 14
CLUB_FACTS = {
    "club_cash": "Cash (Kfl)",
    "club_vp": "VP",
    "club_gpp": "GPP",
    "club_discoveries": "Discoveries this season",
    "club_nl_sales": "NL sales this season",
    "club_kicker": "Last penalty kicker",
    "club_coach_lines": "Lines that your coach trains",
    "club_coach_cap": "His level cap",
    "club_support_vp": "Support VP (close season)",
    "club_prizes": "Prizes due (close season)",
    "club_close_season": "Is it the close season?",
    "club_offers_open": "Has the next session deals?",
}

# The hidden Lists sheet.
CLUBS = Field("list_clubs", "Clubs", 0)
IN_THE_CUP = Field("list_cup", "In the cup", 1)  # one cell, with a Y or N for each club
STANDING_NOTES = Field("list_notes", "Notes", 2)
NAME_ORDER = Field("list_order", "Order of name", 3)  # every program sorts text its own way
WORDS_COLUMN = 4
# Copies of what the league filled in, a text a row: checks/seal.py.
SEALED_TEAM, SEALED_NAMES, SEALED_LOTS, SEALED_AGENTS, SEALED_FACTS = SEALED = (
    Field("list_team", "Squad", 5),
    Field("list_names", "Names", 6),
    Field("list_lots", "Lots", 7),
    Field("list_agents", "Free agents", 8),
    Field("list_facts", "Facts", 9),
)
SHEET_COUNT = Field("list_sheets", "Sheets", 10)
_SEALED_FACTS = 20


@dataclass(frozen=True)
class Layout:
    """How many rows each list of a form has. Forms of one layout share their formulas."""

    team: int
    bids: int
    deals: int
    offers: int
    for_sale: int
    wishes: int
    lots: int
    clubs: int
    free_agents: int
    is_close_season: bool

    @property
    def deal_row(self) -> int:
        return FIRST_ROW + self.bids + 4

    @property
    def offer_row(self) -> int:
        return self.deal_row + self.deals + 4

    @property
    def for_sale_row(self) -> int:
        return self.offer_row + self.offers + 4

    def panel_row(self, match: Match) -> int:
        """The row of a panel's title. The Super Cup, as the only match, comes first."""
        place = (MATCHES.index(match) + self.is_close_season) % len(MATCHES)
        return HEADING_ROW + 1 + place * PANEL_ROWS

    @cached_property
    def spans(self) -> dict[str, Span]:
        """Every defined name of the visible sheets and the lists."""
        tables = (
            (ORDERS, 0, 1, (BANNER,)),
            (ORDERS, LABEL_ROW, 1, (BUTTONS,)),
            (ORDERS, LABEL_ROW + 1, 1, (*IDENTITY, DEADLINE, *BUDGETS)),
            (ORDERS, HEADING_ROW + 1, self.team, (*TEAM, TEAM_FLAGS)),
            (MARKET, 0, 1, (PURSE,)),
            (MARKET, FIRST_ROW, self.bids, (*BIDS, BID_CHECK)),
            (MARKET, self.deal_row, self.deals, (*DEALS, DEAL_CHECK)),
            (MARKET, FIRST_ROW, self.lots, (*LOTS, *LOT_FACTS)),
            (MARKET, self.offer_row, self.offers, (*OFFERS, OFFER_CHECK)),
            (MARKET, self.for_sale_row, self.for_sale, FOR_SALE),
            (MARKET, self.for_sale_row + self.for_sale + 4, self.team, LINES_TO_SEND),
            (PRESS, FIRST_ROW, 1, (*WORDS, WORDS_CHECK)),
            (SCOUT, FIRST_ROW, 1, (*SCOUTING, SCOUT_CHECK)),
            (SCOUT, WHAT_IF_ROW, len(MATCHES), WHAT_IF),
            (SCOUT, FORECAST_ROW, len(MATCHES), ANSWERS),
            (SCOUT, SCOUTED_ROW, _SCOUTED_TEAMS, SCOUTED),
            (CLOSE_SEASON, FIRST_ROW, 1, (*CHOICES, CHOICE_CHECK)),
            (CLOSE_SEASON, WISH_ROW, self.wishes, (*WISHES, WISH_CHECK)),
            (CLOSE_SEASON, FIRST_ROW, self.free_agents, FREE_AGENTS),
            (RECORD, FIRST_ROW, self.team, RECORDS),
            (LISTS, 1, self.clubs, (CLUBS,)),
            (LISTS, 1, 1, (IN_THE_CUP, SHEET_COUNT)),
            (LISTS, 1, self.team, (STANDING_NOTES, NAME_ORDER, SEALED_TEAM, SEALED_NAMES)),
            (LISTS, 1, self.lots, (SEALED_LOTS,)),
            (LISTS, 1, self.free_agents, (SEALED_AGENTS,)),
            (LISTS, 1, _SEALED_FACTS, (SEALED_FACTS,)),
        )
        spans = {
            field.name: Span(sheet, row, field.column, rows)
            for sheet, row, rows, fields in tables
            for field in fields
        }
        for index, name in enumerate(CLUB_FACTS):
            spans[name] = Span(RECORD, FIRST_ROW + index, FACT_COLUMN)
        for match in MATCHES:
            spans |= {match.name(part): span for part, span in _panel(self.panel_row(match))}
        return spans


def _panel(top: int) -> Iterator[tuple[str, Span]]:
    last = top + PANEL_ROWS - 1
    yield "venue", Span(ORDERS, top, TOTAL.column)
    yield "opponent", Span(ORDERS, top, BARE.column + 1)
    for field in (TOTAL, BARE, *EXTRAS.values()):
        yield f"back_{field.name}", Span(ORDERS, top + 1, field.column)
    for field in (TOTAL, BARE, *EXTRAS.values()):
        yield field.name, Span(ORDERS, top + 2, field.column, len(POSITIONS))
    yield "offside", Span(ORDERS, last, TOTAL.column)
    for field in EXTRAS.values():
        yield f"{field.name}_left", Span(ORDERS, last, field.column)
    yield VERDICT.name, Span(ORDERS, top + 1, VERDICT.column)
    yield "risk", Span(ORDERS, last, VERDICT.column)
    yield PANEL_FLAGS.name, Span(ORDERS, top + 2, PANEL_FLAGS.column, len(POSITIONS))
