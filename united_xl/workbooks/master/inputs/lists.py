"""The hidden tab that the long dropdowns draw on."""

from itertools import accumulate, zip_longest

from united_xl.model.decisions import ClubValue, PlayerValue
from united_xl.model.league import League
from united_xl.sheets.table import Table
from united_xl.workbooks.master.columns import count, name
from united_xl.workbooks.master.names import LISTS

ADD, REMOVE = "Add player", "Remove player"
EXCUSE, EXCUSE_LAST, WITHDRAW = "Excuse coming NMR", "Excuse last NMR", "Withdraw excuse"
CHANGES = (*ClubValue, *PlayerValue, ADD, REMOVE, EXCUSE, EXCUSE_LAST, WITHDRAW)

CLUB_LIST = f"=OFFSET({LISTS}!$A$1,1,0,COUNTA({LISTS}!$A:$A)-1,1)"
CHANGE_LIST = f"={LISTS}!$E$2:$E${len(CHANGES) + 1}"
# The players of the club in column A of the same row; MATCH would read ~ as an escape.
_CLUB_ROW = f'MATCH(SUBSTITUTE($A2,"~","~~"),{LISTS}!$A:$A,0)'
PLAYER_LIST = (
    f"=OFFSET({LISTS}!$D$1,INDEX({LISTS}!$B:$B,{_CLUB_ROW}),0,INDEX({LISTS}!$C:$C,{_CLUB_ROW}),1)"
)

_COLUMNS = (name("Clubs"), count("First"), count("Count"), name("Players"), name("Changes"))


def table(league: League) -> Table:
    clubs = sorted(league.clubs, key=lambda club: club.name.casefold())
    sizes = [len(club.players) for club in clubs]
    rows = zip_longest(
        (club.name for club in clubs),
        accumulate(sizes[:-1], initial=1),
        sizes,
        (player for club in clubs for player in club.names),
        CHANGES,
    )
    return Table(LISTS, _COLUMNS, list(rows))
