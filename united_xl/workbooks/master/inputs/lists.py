"""The hidden tab that the long dropdowns draw on, and the present values on Exceptions."""

from itertools import accumulate, zip_longest

from united_xl.model.league import League
from united_xl.sheets.table import Table
from united_xl.workbooks.master.columns import count, name
from united_xl.workbooks.master.inputs import changes
from united_xl.workbooks.master.inputs.changes import CHANGES, OF_CLUB, OF_PLAYER, RELATIVE
from united_xl.workbooks.master.names import LISTS

CLUB_LIST = f"=OFFSET({LISTS}!$A$1,1,0,COUNTA({LISTS}!$A:$A)-1,1)"
CHANGE_LIST = f"={LISTS}!$E$2:$E${len(CHANGES) + 1}"
# The players of the club in column A of the same row; MATCH would read ~ as an escape.
_CLUB_ROW = f'MATCH(SUBSTITUTE($A2,"~","~~"),{LISTS}!$A:$A,0)'
PLAYER_LIST = (
    f"=OFFSET({LISTS}!$D$1,INDEX({LISTS}!$B:$B,{_CLUB_ROW}),0,INDEX({LISTS}!$C:$C,{_CLUB_ROW}),1)"
)
BETWEEN = "|"

# A master keeps the formulas that it was written with, so this layout may only grow to the right.
COLUMNS = (
    name("Clubs"),
    count("First"),  # of the club's players
    count("Count"),
    name("Players"),
    name("Changes"),
    count("Field"),  # the change's place among a club's values; below 0, among a player's
    count("Sign"),  # of its Amount, or 0
    name("Club values"),  # a run for each club
    name("Player values"),  # all in one cell, which spares a button thousands
)


def table(league: League) -> Table:
    clubs = sorted(league.clubs, key=lambda club: club.name.casefold())
    sizes = [len(club.players) for club in clubs]
    players = [player for club in clubs for player in club.players]
    values = changes.club_values(league)
    rows = zip_longest(
        (club.name for club in clubs),
        accumulate(sizes[:-1], initial=1),
        sizes,
        (player.name for player in players),
        CHANGES,
        map(_field, CHANGES),
        (RELATIVE[change][1] if change in RELATIVE else 0 for change in CHANGES),
        (value for club in clubs for value in values[club.name].values()),
        (BETWEEN.join(changes.player_values(player).values()) for player in players),
    )
    return Table(LISTS, COLUMNS, list(rows))


def _field(change: str) -> int:
    subject = changes.subject(change)
    if subject in OF_CLUB:
        return OF_CLUB.index(subject) + 1
    return -OF_PLAYER.index(subject) - 1 if subject in OF_PLAYER else 0
