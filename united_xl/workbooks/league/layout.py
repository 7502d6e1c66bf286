"""The sheets and columns of the league workbook. Their names are released: add, never rename."""

import re
from dataclasses import replace

from united_xl.model.club import Came
from united_xl.model.division_plan import Resize
from united_xl.model.history import Title
from united_xl.model.notation import AGES, POSITIONS, Slot
from united_xl.model.numerals import LARGEST_NUMBER
from united_xl.sheets import cells
from united_xl.sheets.fields import (
    NAME_WIDTH,
    YES_NO,
    Blank,
    Field,
    count_field,
    mark_field,
    name_field,
    ordinal_field,
)
from united_xl.workbooks import market_sheet, settings_sheet
from united_xl.workbooks.league import printed
from united_xl.workbooks.league.goals import SCORED_IN
from united_xl.workbooks.league.sheets import Joined, Sheet
from united_xl.workbooks.market_sheet import COACH_VP, LEVEL, USUAL_POSITIONS

FORMAT = 2  # goes up when an older version of the program would misread a workbook
FORMAT_WITHOUT_TABLE = 1
SMALLEST_DIVISION, LARGEST_DIVISION = 6, 20


def club_field(heading: str, attribute: str, hint: str = "", blank: Blank = Blank.FAULT) -> Field:
    named = name_field(heading, attribute, hint, blank)
    return replace(named, choices="=Clubs!$A$2:$A$1000", names_club=True, strict=False)


_POSITION = Field(
    "Position",
    "positions",
    cells.positions,
    "Such as DF, or DF/MF.",
    choices=USUAL_POSITIONS,
    strict=False,
)
DETAILS = Field(
    "Details",
    "details",
    printed.details,
    "Position, age and level in one cell, such as GK-II-7. It saves typing those three.",
    Blank.SILENT,
    width=13,
)
_GOALS = Field(
    "Goals", "goals", printed.goals, "For and Against in one cell, such as 12-7.", Blank.SILENT
)
_DIVISION = replace(ordinal_field("Division", "division"), parse=printed.division)
_POINTS = replace(  # a deduction can take them below 0
    count_field("Points", "points", blank=Blank.FAULT),
    parse=cells.between(-LARGEST_NUMBER, LARGEST_NUMBER),
)
_EMAIL = Field("Email", "email", cells.text, "", Blank.NONE, "none", width=28)
_FORMER = name_field(
    "Former name", "former_name", "Left by a rename in this session.", Blank.SILENT
)

CLUBS = Sheet(
    "Clubs",
    "Required. A row for each club. All divisions have the same even size, from 6 to 20.",
    (
        name_field("Club", "name"),
        replace(_DIVISION, hint="1 is the highest. An empty cell means the division above."),
        name_field("Manager", "manager", "A club without one plays on NMR orders.", Blank.NONE),
        _EMAIL,
        mark_field("Computer", "computer", "Yes if the computer manages the club.", Blank.SILENT),
        replace(
            count_field("Cash", "cash", "Kfl to spend in the coming session."),
            default="{start_cash}",
        ),
        Field(
            "VP",
            "vp",
            cells.half_vp,
            "To spend in the coming session.",
            Blank.DEFAULT,
            "{vp_session}",
            "0.0",
        ),
        replace(count_field("GPP", "gpp", "Left for this season."), default="{gpp_per_season}"),
        count_field("League DP", "league_dp", "In this season's league matches, for Fair Play."),
        count_field("NL sales", "nl_sales", "Non-league sales this season."),
        count_field("Discoveries", "discoveries", "Apprentices discovered this season."),
        count_field("NMRs", "nmrs", "This season."),
        count_field("NMRs in a row", "nmrs_in_a_row", "Up to now, across seasons too."),
        mark_field("Flagged", "flagged", "Yes if a sacking awaits your decision.", Blank.SILENT),
        name_field("Kicker", "kicker", "The last penalty kicker named.", Blank.NONE),
        mark_field(
            "Offside", "last_offside", "Yes if its last line-up played offside.", Blank.SILENT
        ),
        count_field("Support VP", "support_vp", "Granted for the close season.", Blank.SILENT),
        Field(
            "Coach lines",
            "coach_lines",
            cells.lines,
            "What its special coach trains, such as DF/MF.",
            Blank.NONE,
            "none",
        ),
        Field(
            "Coach cap",
            "coach_cap",
            LEVEL,
            "The level to which he trains them.",
            Blank.SILENT,
            number="0",
        ),
        COACH_VP,
        name_field("Coach name", "coach_name", "", Blank.SILENT),
        count_field(
            "Draw",
            "draw",
            "The last tie-break: the lower is placed higher. Drawn if empty.",
            Blank.SILENT,
        ),
        Field(
            "Form key",
            "key",
            cells.text,
            "The secret on its order forms. Made if empty.",
            Blank.SILENT,
        ),
        _FORMER,
        mark_field("Show address", "shows_address", "Yes if everyone may see it.", Blank.SILENT),
        mark_field("Own team", "own_team", "Yes if he may send a starting team.", Blank.SILENT),
    ),
    spare_rows=100,
    repeated=("division",),
    has_captions=True,
    short_headings={"Team": "Club", "League": "Division", "Div": "Division"},
)

PLAYERS = Sheet(
    "Players",
    "A row for each player, unless his manager sends a squad sheet. In season 1, session 1, each "
    "squad must be a legal starting team (rule 2.4); later, squads are taken as they are.",
    (
        club_field("Club", "club", "An empty cell means the club above."),
        name_field("Player", "name"),
        _POSITION,
        Field("Age", "age", cells.age, choices=AGES, width=7),
        Field("Level", "level", LEVEL, "0 for an apprentice who has not qualified.", number="0"),
        DETAILS,
        count_field("DP", "dp", "This season's."),
        count_field("Ban", "ban", "Matches still to miss."),
        mark_field("Injured", "injured", "Yes if he misses the coming session's first match."),
        count_field("Coached", "coached", "Levels this season, at any club."),
        count_field("Goals", "goals", "League goals that count for this season's topscorer list."),
        replace(
            count_field("Career goals", "career_goals", "League goals, this season's included."),
            default="the same as Goals",
        ),
        Field(
            "Came",
            "came",
            cells.one_of(Came),
            "Deal or Auction if he was bought this season, else Own.",
            Blank.DEFAULT,
            Came.OWN,
            choices=tuple(Came),
        ),
        *(
            replace(
                count_field(
                    f"Matches at {at}",
                    f"at_{at}",
                    "This season, out of position or as a level-0 apprentice, towards qualifying.",
                    Blank.NONE,
                ),
                default="0",
            )
            for at in POSITIONS
        ),
        Field(
            "Last line-up",
            "last_played",
            cells.position,
            "His place in the last line-up that his manager ordered, which an NMR repeats.",
            Blank.NONE,
            "none",
            choices=POSITIONS,
        ),
        _FORMER,
        SCORED_IN,
        count_field("Asking", "asking", "Kfl, if he is on the transfer list.", Blank.SILENT),
    ),
    spare_rows=1200,
    repeated=("club",),
    joined=Joined(DETAILS, ("positions", "age", "level")),
    has_captions=True,
    name_column="Player",
    short_headings={"Team": "Club", "Name": "Player"},
)

TABLE = Sheet(
    "Table",
    "In mid-season: the tables as the last zine printed them, in place of every score.",
    (
        club_field("Club", "club"),
        count_field("Won", "won", blank=Blank.FAULT),
        count_field("Drawn", "drawn", blank=Blank.FAULT),
        count_field("Lost", "lost", blank=Blank.FAULT),
        count_field("For", "scored", blank=Blank.FAULT),
        count_field("Against", "conceded", blank=Blank.FAULT),
        _GOALS,
        count_field("Played", "played", "May stay empty. It is only checked.", Blank.SILENT),
        replace(_POINTS, hint="May stay empty. It is only checked.", blank=Blank.SILENT),
    ),
    spare_rows=100,
    joined=Joined(_GOALS, ("scored", "conceded")),
    has_captions=True,
    short_headings={
        "Team": "Club",
        "W": "Won",
        "D": "Drawn",
        "L": "Lost",
        "F": "For",
        "GF": "For",
        "A": "Against",
        "GA": "Against",
        "P": "Played",
        "Pld": "Played",
        "Pts": "Points",
    },
)

FIXTURES = Sheet(
    "Fixtures",
    "The league matches to come, or else those played, from which the rest is worked out. Those "
    "played need scores, unless Table has them. Add the cup's coming round. Before session 1, a "
    "division without any matches gets generated ones.",
    (
        ordinal_field("Session", "session", "An empty cell means the session above."),
        Field(
            "Match",
            "slot",
            cells.slot,
            "An empty cell means the match above.",
            choices=(Slot.FIRST, Slot.SECOND, Slot.CUP, Slot.REPLAY),
            width=9,
        ),
        club_field("Home", "home"),
        club_field("Away", "away"),
        count_field("Home goals", "home_goals", "Empty until it is played.", Blank.SILENT),
        count_field("Away goals", "away_goals", "Empty until it is played.", Blank.SILENT),
        club_field("Winner", "winner", "Needed only for a drawn cup tie.", Blank.SILENT),
        count_field("Home shots", "home_shots", "May stay empty.", Blank.SILENT),
        count_field("Away shots", "away_shots", "May stay empty.", Blank.SILENT),
    ),
    spare_rows=750,
    repeated=("session", "slot"),
    has_captions=True,
)

MARKET = Sheet(
    market_sheet.NAME,
    "The coming session's lots. Left empty, a list is generated where one is due. In the close "
    "season the lots are coaches: Age is Coach, Position his lines and Level his cap.",
    market_sheet.FIELDS,
    spare_rows=30,
)

WAITING_LIST = Sheet(
    "Waiting list",
    "Who takes over when a manager goes, first in line on top.",
    (
        name_field("Name", "name"),
        replace(_EMAIL, blank=Blank.SILENT),
        Field("Zine", "zine", cells.yes, "No stops his zine.", Blank.SILENT, choices=YES_NO),
        club_field("Waits for", "waits_for", "The one club that he is to get.", Blank.SILENT),
    ),
    spare_rows=20,
)

_SEASON = ordinal_field("Season", "season")
_OLD_CLUB = name_field("Club", "club", "It need not be in the league any more.")

PAST_TABLES = Sheet(
    "Past tables",
    "The final tables of earlier seasons, for the all-time table.",
    (
        _SEASON,
        _DIVISION,
        replace(ordinal_field("Place", "place"), parse=printed.place),
        _OLD_CLUB,
        count_field("Won", "won", blank=Blank.FAULT),
        count_field("Drawn", "drawn", blank=Blank.FAULT),
        count_field("Lost", "lost", blank=Blank.FAULT),
        count_field("For", "scored", blank=Blank.FAULT),
        count_field("Against", "conceded", blank=Blank.FAULT),
        _POINTS,
        count_field("Deducted", "deducted", "Points has them taken off already.", Blank.SILENT),
    ),
    spare_rows=300,
)

HONOURS = Sheet(
    "Honours",
    "The titles of earlier seasons, for the hall of fame.",
    (
        _SEASON,
        Field("Title", "title", cells.one_of(Title), choices=tuple(Title), width=NAME_WIDTH),
        _OLD_CLUB,
        replace(_DIVISION, hint="For a title that every division has.", blank=Blank.SILENT),
        name_field("Player", "player", "A topscorer.", Blank.SILENT),
        count_field("Goals", "goals", "A topscorer's.", Blank.SILENT),
    ),
    spare_rows=150,
)

FORMER_SCORERS = Sheet(
    "Former scorers",
    "Players who have left the league, for the all-time scorers.",
    (
        name_field("Player", "player"),
        _OLD_CLUB,
        count_field("Goals", "goals", "League goals of his whole career.", Blank.FAULT),
        ordinal_field("Last season", "last_season"),
        SCORED_IN,
    ),
    spare_rows=100,
)

FREE_AGENTS = Sheet(
    "Free agents",
    "Players out of contract, in a close season with free agency.",
    (
        club_field("Club", "club"),
        name_field("Player", "player"),
        replace(_POSITION, blank=Blank.SILENT),
    ),
    spare_rows=60,
)

VETOES = Sheet(
    "Vetoes",
    "Pairs of clubs whose deal you have forbidden for the coming session.",
    (
        club_field("Club", "club"),
        club_field("Other club", "other"),
        Field("Reason", "reason", cells.text, "For the two managers.", Blank.SILENT, width=60),
    ),
)
DEDUCTIONS = Sheet(
    "Deductions",
    "Points that have been deducted from clubs this season.",
    (
        club_field("Club", "club"),
        replace(_POINTS, hint="How many, such as 3. Below 0 gives back those of a row above."),
        ordinal_field("Session", "session", "The first whose table has it.", Blank.SILENT),
    ),
    spare_rows=10,
)
EXCUSED = Sheet(
    "Excused", "Clubs whose NMR in the coming session is no strike.", (club_field("Club", "club"),)
)
LEAVING = Sheet(
    "Leaving", "Clubs whose manager goes after the coming session.", (club_field("Club", "club"),)
)
_SESSION = ordinal_field("Session", "session")
EXCUSED_LATER = Sheet(
    "Excused later",
    "Later sessions in which a club's NMR is no strike.",
    (club_field("Club", "club"), ordinal_field("Season", "season"), _SESSION),
)
PRESS_EDITS = Sheet(
    "Press edits",
    "Managers' pieces that you have edited or struck.",
    (
        _SESSION,
        _OLD_CLUB,
        Field("Code", "code", cells.text, "As on the master's Press tab.", width=14),
        Field("Text", "text", cells.prose, "In place of his words.", Blank.SILENT, width=60),
        Field("Print", "printed", cells.yes, "No strikes it.", choices=YES_NO),
    ),
)
COMMENTS = Sheet(
    "Comments",
    "Your words under matches in the zine.",
    (
        _SESSION,
        Field("Match", "slot", cells.one_of(Slot), choices=tuple(Slot)),
        name_field("Home", "home"),
        Field("Comment", "text", cells.prose, width=60),
    ),
)
HAND_SCORES = Sheet(
    "Hand scores", "Matches of the coming session that you rolled yourself.", FIXTURES.fields
)
ANSWERS = Sheet(
    "Accepted orders",
    "Orders for the coming session that you have accepted or turned down in the master.",
    (
        Field("Code", "code", cells.text, "As on the master's Orders tab.", width=20),
        mark_field("Accept", "accepted", "Yes or No.", Blank.SILENT),
    ),
)
DIVISIONS = Sheet(
    "Divisions",
    "What the close season does to the bottom division. With a new one, a row for each club.",
    (
        Field("Next season", "change", cells.one_of(Resize), choices=tuple(Resize), width=25),
        mark_field("Computer", "computer", "Yes gives it the clubs nobody takes.", Blank.SILENT),
        Field("Movement", "movement", cells.text, "That setting from then on.", Blank.SILENT),
        name_field("Club", "name", "A new club.", Blank.SILENT),
        name_field("Manager", "manager", "Empty: from the waiting list.", Blank.SILENT),
        replace(_EMAIL, blank=Blank.SILENT),
    ),
)

LEAGUE = "League"
SETTINGS = settings_sheet.NAME
HELP = "Help"
COPY_MARK = re.compile(r" \(marked(?: [0-9]+)?\)$")  # ends the name of a marked copy
TO_MEND = "To mend"  # of a marked copy
SQUAD_SHEETS = "Squad sheets"  # of a marked copy
BEFORE_SETTINGS = (CLUBS, PLAYERS, TABLE, FIXTURES, MARKET)
AFTER_SETTINGS = (
    WAITING_LIST,
    PAST_TABLES,
    HONOURS,
    FORMER_SCORERS,
    FREE_AGENTS,
    VETOES,
    EXCUSED,
    HAND_SCORES,
    ANSWERS,
    EXCUSED_LATER,
    PRESS_EDITS,
    COMMENTS,
    DEDUCTIONS,
    DIVISIONS,
    LEAVING,
)
SHEETS = BEFORE_SETTINGS + AFTER_SETTINGS
