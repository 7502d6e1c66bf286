"""A league workbook may be typed as a zine prints it."""

import pytest

from tests.support.league_books import CLUBS, STARTERS, new_league, running_league

TWELVE = (*CLUBS, *(f"{club} Town" for club in CLUBS))


@pytest.mark.parametrize(
    "name", ["League 2", "division 2", "Div. 2", "2nd League", "2. Liga", "Second Division"]
)
def test_a_division_as_a_zine_names_it(name):
    book = new_league(TWELVE)
    for row in range(8, 14):
        book.set("Clubs", row, "Division", name if row == 8 else None)
    assert book.read().league == new_league(TWELVE).read().league


def test_a_division_may_be_a_caption_above_its_clubs():
    book = new_league(TWELVE)
    book.sheets["Clubs"] = [
        *(["League 1"], ["Team", "Manager"], *([club] for club in TWELVE[:6])),
        *([], ["League 2"], ["Team", "Manager"], *([club] for club in TWELVE[6:])),
    ]
    assert book.read().league == new_league(TWELVE).read().league


def squads(layout):
    book = new_league()
    men = [[name, f"{at}-{age}-{level}"] for name, at, age, level in STARTERS]
    book.sheets["Players"] = [["Club", "Player", "Details"][layout == "no column" :]]
    for club in CLUBS:
        book.sheets["Players"] += {
            "beside the first": [[club, *men[0]], *([None, *man] for man in men[1:])],
            "own row": [[club, None, None], *([None, *man] for man in men)],
            "no column": [[club], *men],
        }[layout]
    return book


@pytest.mark.parametrize("layout", ["beside the first", "own row", "no column"])
def test_a_club_is_named_once_and_a_player_takes_two_cells(layout):
    assert squads(layout).read().league == new_league().read().league


@pytest.mark.parametrize(
    ("row", "heading", "value", "words"),
    [
        (13, "Club", "Birsh", "did you mean Birch?"),
        (2, "Club", None, "Club is not filled in"),
        (3, "Details", "FW-6", "such as DF-I-7"),
        (3, "Details", None, "Details is not filled in"),
        (3, "Level", 5, "Level and Details disagree"),
        (5, "Details", "DF-II-9", "level 8 at most"),
    ],
)
def test_a_slip_is_named_once_at_its_cell(row, heading, value, words):
    book = squads("beside the first")
    cell = book.set("Players", row, heading, value)
    faults = book.faults()
    assert words in faults[cell]
    assert [where for where in faults if words in faults[where]] == [cell]


def test_a_forgotten_club_name_does_not_hand_its_squad_to_the_club_above():
    book = squads("own row")
    book.set("League", 3, "Value", 2)
    for row in range(15, 26):
        book.set("Players", row, "Player", f"Other {row}")
    book.drop("Players", [14])
    assert book.faults() == {"Clubs!A3": "Birch has no players."}


@pytest.mark.parametrize("sessions", [0, 2])
def test_a_workbook_of_1_0_0_may_have_a_table_and_details_of_the_gms_own(sessions):
    book = running_league(sessions)
    league = book.read().league
    book.set("Players", 2, "Details", "Bought from Ann")
    book.sheets["Table"] = [["Team", "Points"], ["Whoever", 12]]
    assert book.read().league == league
    assert any(line.startswith("Table: not read") for line in book.read().assumed)
