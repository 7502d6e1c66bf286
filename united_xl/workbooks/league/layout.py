"""The sheets and columns of the league workbook. Their names are released: add, never rename."""

from dataclasses import replace
from functools import partial

from united_xl.model.club import Came
from united_xl.model.history import Title
from united_xl.model.notation import AGES, POSITIONS, Age, Slot
from united_xl.workbooks import cells
from united_xl.workbooks.grid import Value, label_key
from united_xl.workbooks.league.sheets import Blank, Field, Sheet

FORMAT = 1  # goes up when an older version of the program would misread a workbook
COACH = "Coach"  # in the Market's Age column
SMALLEST_DIVISION, LARGEST_DIVISION = 6, 20
NAME_WIDTH = 20  # characters

_POSITIONS = (*POSITIONS, "GK/SW", "DF/MF", "DF/FW", "MF/FW", "SW/MF", "SW/FW", "DF/MF/FW")
_YES_NO = ("Yes", "No")
_FROM_ONE = partial(cells.whole, least=1)
_LEVEL = cells.between(0, 99)


def _halves(value: Value) -> float:
    vp = cells.number(value)
    if vp % 0.5:
        raise ValueError(f"{vp:g} is not in whole or half VP")
    return vp


def _age_or_coach(value: Value) -> Age | str:
    return COACH if label_key(cells.text(value)) == label_key(COACH) else cells.age(value)


def _name(heading: str, attribute: str, hint: str = "", blank: Blank = Blank.FAULT) -> Field:
    return Field(heading, attribute, cells.name, hint, blank, "none", width=NAME_WIDTH)


def _club(heading: str, attribute: str, hint: str = "", blank: Blank = Blank.FAULT) -> Field:
    named = _name(heading, attribute, hint, blank)
    return replace(named, choices="=Clubs!$A$2:$A$1000", names_club=True)


def _count(heading: str, attribute: str, hint: str = "", blank: Blank = Blank.DEFAULT) -> Field:
    return Field(heading, attribute, cells.whole, hint, blank, "0", "0")


def _ordinal(heading: str, attribute: str, hint: str = "", blank: Blank = Blank.FAULT) -> Field:
    return Field(heading, attribute, _FROM_ONE, hint, blank, "1", "0")


def _mark(heading: str, attribute: str, hint: str, blank: Blank = Blank.DEFAULT) -> Field:
    return Field(heading, attribute, cells.yes, hint, blank, "No", choices=_YES_NO)


def _words(heading: str, attribute: str, hint: str) -> Field:
    return Field(heading, attribute, cells.prose, hint, Blank.SILENT)


_POSITION = Field(
    "Position", "positions", cells.positions, "Such as DF, or DF/MF.", choices=_POSITIONS
)
_EMAIL = Field("Email", "email", cells.text, "", Blank.NONE, "none", width=28)
_FORMER = _name("Former name", "former_name", "Left by a rename in this session.", Blank.SILENT)
_COACH_VP = Field(
    "Coach VP", "coach_vp", _halves, "A coach's extra VP a session.", Blank.SILENT, number="0.0"
)

# The rows of the League sheet. The blank workbook leaves out those that only an export needs.
KEYS = (
    _name("Name", "name", "The league's name, as the forms and the zine show it.", Blank.SILENT),
    _ordinal("Season", "season", "1 for a new league.", Blank.DEFAULT),
    _ordinal(
        "Session",
        "session",
        "The coming one. The close season is the number after the last session.",
        Blank.DEFAULT,
    ),
    _words("Deadline", "deadline", "Of the coming session, in any words."),
    Field(
        "Seed",
        "seed",
        cells.text,
        "The secret behind all dice. Leave it empty for a random one.",
        Blank.SILENT,
    ),
    _mark(
        "Check limits",
        "check_limits",
        "No takes starting teams and counters as they are, after an exception to the rules.",
        Blank.SILENT,
    ),
    _mark(
        "Generate market",
        "generate_market",
        "No leaves an empty Market sheet empty.",
        Blank.SILENT,
    ),
    _mark(
        "Roll free agents",
        "roll_free_agents",
        "No leaves an empty Free agents sheet empty, in a close season with free agency.",
        Blank.SILENT,
    ),
)
EXPORT_KEYS = (
    _words("Next deadline", "next_deadline", "Of the session after the coming one."),
    _words("Editorial", "editorial", "For the zine on the coming session."),
    _words("Errata", "errata", "For the zine on the coming session."),
    _words("Last editorial", "last_editorial", "In the zine that is out."),
    _words("Last errata", "last_errata", "In the zine that is out."),
    _ordinal("Format", "format", "The version of this workbook's layout.", Blank.SILENT),
)

CLUBS = Sheet(
    "Clubs",
    "Required. A row for each club. All divisions have the same even size, from 6 to 20.",
    (
        _name("Club", "name"),
        _ordinal("Division", "division", "1 is the highest."),
        _name("Manager", "manager", "A club without one plays on NMR orders.", Blank.NONE),
        _EMAIL,
        replace(
            _count("Cash", "cash", "Kfl to spend in the coming session."), default="{start_cash}"
        ),
        Field(
            "VP",
            "vp",
            _halves,
            "To spend in the coming session.",
            Blank.DEFAULT,
            "{vp_session}",
            "0.0",
        ),
        replace(_count("GPP", "gpp", "Left for this season."), default="{gpp_per_season}"),
        _count("League DP", "league_dp", "In this season's league matches, for Fair Play."),
        _count("NL sales", "nl_sales", "Non-league sales this season."),
        _count("Discoveries", "discoveries", "Apprentices discovered this season."),
        _count("NMRs", "nmrs", "This season."),
        _count("NMRs in a row", "nmrs_in_a_row", "Up to now, across seasons too."),
        _mark("Flagged", "flagged", "Yes if a sacking awaits your decision.", Blank.SILENT),
        _name("Kicker", "kicker", "The last penalty kicker named.", Blank.NONE),
        _mark("Offside", "last_offside", "Yes if its last line-up played offside.", Blank.SILENT),
        _count("Support VP", "support_vp", "Granted for the close season.", Blank.SILENT),
        Field(
            "Coach lines",
            "coach_lines",
            cells.positions,
            "What its special coach trains, such as DF/MF.",
            Blank.NONE,
            "none",
        ),
        Field(
            "Coach cap",
            "coach_cap",
            _LEVEL,
            "The level to which he trains them.",
            Blank.SILENT,
            number="0",
        ),
        _COACH_VP,
        _name("Coach name", "coach_name", "", Blank.SILENT),
        _count(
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
    ),
    spare_rows=100,
)

PLAYERS = Sheet(
    "Players",
    "Required. A row for each player. In season 1, session 1, each squad must be a legal "
    "starting team (rule 2.4); later, squads are taken as they are.",
    (
        _club("Club", "club"),
        _name("Player", "name"),
        _POSITION,
        Field("Age", "age", cells.age, choices=AGES, width=7),
        Field("Level", "level", _LEVEL, "0 for an apprentice who has not qualified.", number="0"),
        _count("DP", "dp", "This season's."),
        _count("Ban", "ban", "Matches still to miss."),
        _mark("Injured", "injured", "Yes if he misses the coming session's first match."),
        _count("Coached", "coached", "Levels this season, at any club."),
        _count("Goals", "goals", "League goals that count for this season's topscorer list."),
        replace(
            _count("Career goals", "career_goals", "League goals, this season's included."),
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
                _count(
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
            "Where he stood in his club's last line-up, which an NMR repeats.",
            Blank.NONE,
            "none",
            choices=POSITIONS,
        ),
        _FORMER,
    ),
    spare_rows=1200,
)

FIXTURES = Sheet(
    "Fixtures",
    "The whole season's league matches, with the results so far, and the cup ties that have "
    "been drawn. Before session 1, a division without any gets generated ones.",
    (
        _ordinal("Session", "session"),
        Field(
            "Match",
            "slot",
            cells.slot,
            choices=(Slot.FIRST, Slot.SECOND, Slot.CUP, Slot.REPLAY),
            width=9,
        ),
        _club("Home", "home"),
        _club("Away", "away"),
        _count("Home goals", "home_goals", "Empty until it is played.", Blank.SILENT),
        _count("Away goals", "away_goals", "Empty until it is played.", Blank.SILENT),
        _club("Winner", "winner", "Needed only for a drawn cup tie.", Blank.SILENT),
        _count("Home shots", "home_shots", "May stay empty.", Blank.SILENT),
        _count("Away shots", "away_shots", "May stay empty.", Blank.SILENT),
    ),
    spare_rows=750,
)

MARKET = Sheet(
    "Market",
    "The coming session's lots. Left empty, a list is generated where one is due. In the close "
    "season the lots are coaches: Age is Coach, Position his lines and Level his cap.",
    (
        _ordinal("Lot", "number", "Lots are sold in this order."),
        _POSITION,
        Field("Age", "age", _age_or_coach, choices=(*AGES, COACH), width=8),
        Field("Level", "level", _LEVEL, number="0"),
        _mark("Tied", "tied", "Yes if it is offered again after equal highest bids."),
        _COACH_VP,
        _name("Coach name", "coach_name", "", Blank.SILENT),
    ),
    spare_rows=30,
)

WAITING_LIST = Sheet(
    "Waiting list",
    "Who takes over after a sacking, first in line on top.",
    (_name("Name", "name"), replace(_EMAIL, blank=Blank.SILENT)),
    spare_rows=20,
)

_SEASON = _ordinal("Season", "season")
_OLD_CLUB = _name("Club", "club", "It need not be in the league any more.")

PAST_TABLES = Sheet(
    "Past tables",
    "The final tables of earlier seasons, for the all-time table.",
    (
        _SEASON,
        _ordinal("Division", "division"),
        _ordinal("Place", "place"),
        _OLD_CLUB,
        _count("Won", "won", blank=Blank.FAULT),
        _count("Drawn", "drawn", blank=Blank.FAULT),
        _count("Lost", "lost", blank=Blank.FAULT),
        _count("For", "scored", blank=Blank.FAULT),
        _count("Against", "conceded", blank=Blank.FAULT),
        _count("Points", "points", blank=Blank.FAULT),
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
        _ordinal("Division", "division", "For a title that every division has.", Blank.SILENT),
        _name("Player", "player", "A topscorer.", Blank.SILENT),
        _count("Goals", "goals", "A topscorer's.", Blank.SILENT),
    ),
    spare_rows=150,
)

FORMER_SCORERS = Sheet(
    "Former scorers",
    "Players who have left the league, for the all-time scorers.",
    (
        _name("Player", "player"),
        _OLD_CLUB,
        _count("Goals", "goals", "League goals of his whole career.", Blank.FAULT),
        _ordinal("Last season", "last_season"),
    ),
    spare_rows=100,
)

FREE_AGENTS = Sheet(
    "Free agents",
    "Players out of contract, in a close season with free agency.",
    (_club("Club", "club"), _name("Player", "player"), replace(_POSITION, blank=Blank.SILENT)),
    spare_rows=60,
)

VETOES = Sheet(
    "Vetoes",
    "Pairs of clubs whose deal you have forbidden for the coming session.",
    (_club("Club", "club"), _club("Other club", "other")),
)
EXCUSED = Sheet(
    "Excused", "Clubs whose NMR in the coming session is no strike.", (_club("Club", "club"),)
)
HAND_SCORES = Sheet(
    "Hand scores", "Matches of the coming session that you rolled yourself.", FIXTURES.fields
)

LEAGUE = "League"
SETTINGS = "Settings"
HELP = "Help"
BEFORE_SETTINGS = (CLUBS, PLAYERS, FIXTURES, MARKET)
AFTER_SETTINGS = (
    WAITING_LIST,
    PAST_TABLES,
    HONOURS,
    FORMER_SCORERS,
    FREE_AGENTS,
    VETOES,
    EXCUSED,
    HAND_SCORES,
)
SHEETS = BEFORE_SETTINGS + AFTER_SETTINGS
