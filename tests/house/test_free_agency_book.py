"""The free-agency workbook: both passes, seeded or typed dice, and its faults by cell."""

import pytest

from united_xl.model.findings import Refusal
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Book
from united_xl.workbooks.house.free_agency_book import resolve_free_agency_book
from united_xl.workbooks.house.free_agency_result import write_free_agency_result

TEAMS = [("Team", "Won", "Drawn", "Lost"), ("Oaks", 9, 0, 1), ("Elms", 1, 0, 9), ("Firs", 4, 2, 4)]
ROSTERS = [
    ("Team", "Player", "Die", "Rating", "Shoots"),
    ("Oaks", "Abel", 1, 91, "left"),
    ("Oaks", "Smith", 1, 92, "left"),
    ("Oaks", "Cole", 2, 93, "right"),
    ("Elms", "Smith", 1, 94, "right"),
    ("Firs", "Dunn", 6, 95, "left"),
]
UNROLLED = [("Team", "Player"), *(("Oaks", f"Player {n}") for n in range(600))]


def resolve(*choices, teams=TEAMS, rosters=ROSTERS, **options):
    sheets = {
        "Teams": teams,
        "Rosters": rosters,
        "Choices": [("Team", "Keep", "Wish 1", "Wish 2"), *choices],
        "Options": list(({"seed": "s"} | options).items()),
    }
    return resolve_free_agency_book(Book.of("league.xlsx", sheets))


def result(signings):
    book = read_book("result.xlsx", write_free_agency_result(signings))
    return {
        grid.sheet: [[v for v in row if v is not None] for row in grid.rows]
        for grid in book.grids()
    }


def faults(*choices, **sheets):
    with pytest.raises(Refusal) as refusal:
        resolve(*choices, **sheets)
    return {f"{f.place.sheet}!{f.place.cell}": f.message for f in refusal.value.findings}


def free(signings):
    return {card.name for card in signings.free}


def test_the_first_pass_lists_free_agents_and_signs_nobody():
    sheets = result(resolve(("Oaks",)))
    assert list(sheets) == ["Free agents", "Signing order", "Rolls", "Help"]
    assert [row[-1] for row in sheets["Free agents"][1:]] == [
        "Abel",
        "Smith (Oaks)",
        "Smith (Elms)",
    ]
    assert [row[1] for row in sheets["Signing order"][1:]] == ["Elms", "Firs", "Oaks"]
    assert [row[2] for row in sheets["Rolls"][1:]] == [1, 1, 2, 1, 6]


def test_the_second_pass_writes_new_rosters_and_every_pick():
    sheets = result(resolve(("oaks", "smith"), ("Firs", None, "Abel"), ("Elms", "-", "Abel")))
    assert sheets["New rosters"][1:] == [
        ["Oaks", "Smith", 92, "left", "Kept"],
        ["Oaks", "Cole", 93, "right"],
        ["Elms", "Abel", 91, "left", "From Oaks"],
        ["Firs", "Dunn", 95, "left"],
        ["Unsigned", "Smith", 94, "right", "Left Elms"],
    ]
    assert sheets["Picks"][1:] == [
        [1, "Keep", "Oaks", "Keeps", "Smith", "Oaks"],
        [2, "First pick", "Elms", "Signs", "Abel", "Oaks"],
        [3, "Next pick", "Firs", "Passes"],
    ]


def test_new_rosters_serve_as_next_seasons_and_a_namesake_gets_a_numeral():
    signings = resolve(("Oaks", "Smith", "Smith (Elms)"))
    rosters = read_book("r.xlsx", write_free_agency_result(signings)).sheet("New rosters").rows
    again = resolve(rosters=rosters, season=2).season
    assert [card.name for card in again.cards if card.team == "Oaks"] == [
        "Smith",
        "Cole",
        "Smith 2",
    ]
    assert again.rating_names == ("Rating", "Shoots")


def test_blind_leaves_out_ratings_and_the_users_own_columns():
    def shown(blind):
        sheets = result(resolve(("Firs", None, "Abel"), blind=blind))
        values = {value for rows in sheets.values() for row in rows for value in row}
        return values & {"Rating", "Shoots", 91, "left"}

    assert (len(shown("No")), shown("Yes")) == (4, set())


def test_a_rookie_is_drafted_without_a_roll():
    signings = resolve(("Firs", None, "Kid"), rosters=[*ROSTERS, ("unsigned", "Kid")], seed=None)
    assert ["Firs", "Kid", "New"] in result(signings)["New rosters"]


def test_a_wish_list_may_run_past_the_headings_until_the_roster_is_full():
    wishes = ("Firs", None, "Abel", "Smith (Oaks)", "Smith (Elms)")
    assert len(resolve(wishes).signed) == 3
    teams = [("Team", "Points", "Roster limit"), ("Oaks", 1), ("Elms", 2), ("Firs", 3, 3)]
    assert len(resolve(wishes, teams=teams).signed) == 2


def test_about_one_in_six_is_free_and_some_are_free_two_years_running():
    first, second = (free(resolve(rosters=UNROLLED, season=n)) for n in (1, 2))
    assert 70 <= len(first) <= 130  # 100, within 3.3 standard deviations
    assert 3 <= len(first & second) <= 30  # 16.7, likewise


def test_rolls_stay_when_choices_are_added_and_rows_move_but_not_with_another_seed():
    first = free(resolve(rosters=UNROLLED))
    moved = [UNROLLED[0], ("Elms", "Late entry"), *UNROLLED[:0:-1]]
    assert free(resolve(("Oaks", min(first)), rosters=moved)) - {"Late entry"} == first
    assert free(resolve(rosters=UNROLLED, seed="t")) != first


def test_points_decide_where_given_and_else_the_share_of_games_won():
    teams = [
        ("Team", "Won", "Drawn", "Lost", "Points"),
        ("Oaks", 3, 0, 1, -2),
        ("Elms", 4, 0, 6, 8),
        ("Firs", 2, 6, 2, 7.5),
    ]
    assert resolve(teams=teams).order == ["Oaks", "Firs", "Elms"]
    assert resolve(teams=[row[:4] for row in teams]).order == ["Elms", "Firs", "Oaks"]


def test_typed_cap_money_needs_no_record_and_a_tie_asks_for_another_roll():
    teams = [("Team", "Dice"), ("Oaks", "12 5"), ("Elms", 7), ("Firs", "12 9")]
    options = {"signing_order": "cap money", "seed": None}
    assert result(resolve(teams=teams, **options))["Signing order"][1:] == [
        [1, "Firs", "12 million", "9"],
        [2, "Oaks", "12 million", "5"],
        [3, "Elms", "7 million"],
    ]
    found = faults(teams=[*teams[:3], ("Firs", 12)], **options)
    assert found == {"Teams!B4": "Firs needs a total of three dice to break a tie."}


def test_seeded_cap_money_is_three_dice():
    teams = [*TEAMS, *((f"Team {n}",) for n in range(600))]
    throws = resolve(teams=teams, signing_order="Cap money").team_throws
    totals = [rolls[0].total for rolls in throws.values()]
    assert 3 <= min(totals) <= 4
    assert 17 <= max(totals) <= 18
    assert sum(9 <= total <= 12 for total in totals) / 603 == pytest.approx(104 / 216, abs=0.07)


def test_without_a_seed_a_missing_die_is_named_and_no_dice_at_all_is_one_fault():
    assert list(faults(rosters=[*ROSTERS, ("Firs", "Eddy")], seed=None)) == ["Rosters!C7"]
    assert list(faults(rosters=UNROLLED, seed=None)) == ["Options!B1"]


def test_every_impossible_entry_is_named_by_its_cell_at_once():
    found = faults(
        ("Firs", "Abel", "Cole", "Smith"),
        ("Elms", None, "Able"),
        ("Elms",),
        ("Yews", "Abel"),
        teams=[*TEAMS, ("OAKS", 1), ("Ashes",), ("Limes", "many"), ("Unsigned", 1)],
        rosters=[*ROSTERS, ("Oak", "Eddy"), ("Oaks", "abel"), ("Firs", "Finn", 7)],
        blind="perhaps",
    )
    causes = {
        "Teams!A5": "OAKS is in row 2 already",
        "Teams!B6": "no record",
        "Teams!B7": "'many'",
        "Teams!A8": "stands for no team",
        "Rosters!A7": "did you mean Oaks?",
        "Rosters!B8": "abel is in row 2 already",
        "Rosters!C9": "more than 6",
        "Choices!B2": "only one of its own",
        "Choices!C2": "not a free agent: his die shows 2",
        "Choices!D2": "Smith (Oaks) or Smith (Elms)",
        "Choices!C3": "did you mean Abel?",
        "Choices!A4": "has a row already",
        "Choices!A5": "not on the sheet Teams",
        "Options!B2": "neither Yes nor No",
    }
    assert list(found) == list(causes)
    assert [cell for cell, cause in causes.items() if cause not in found[cell]] == []
