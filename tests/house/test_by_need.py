"""Free agency by need, and live picks as the plain command reads them."""

import pytest

from united_xl.model.findings import Refusal
from united_xl.rules.house.needs import lacking, written
from united_xl.sheets.grid import Book
from united_xl.workbooks.house.free_agency_book import resolve_free_agency_book

TEAMS = [("Team", "Points", "Roster limit"), ("Elms", 1), ("Oaks", 2), ("Firs", 3)]
ROSTERS = [
    ("Team", "Player", "Position", "Rating", "Die"),
    ("Elms", "Ash", "G", "2", 1),
    ("Elms", "Bell", "D", "3", 1),
    ("Oaks", "Cole", "G", "9", 1),
    ("Oaks", "Dunn", "C", "20", 1),
    ("Firs", "Eng", "C", "1", 4),
    ("Unsigned", "Fox", "g", "10"),
]


def resolve(*choices, teams=TEAMS, rosters=ROSTERS, picks=(), **options):
    sheets = {
        "Teams": teams,
        "Rosters": rosters,
        "Choices": [("Team", "Keep", "Wish 1"), *choices],
        "Live picks": [("Team", "Player"), *picks],
        "Options": list(({"Seed": "s", "Sign by need": "Yes"} | options).items()),
    }
    return resolve_free_agency_book(Book.of("league.xlsx", sheets))


def signed(*choices, **sheets):
    return [f"{t.team} {t.agent.name}" for t in resolve(*choices, **sheets).turns if t.agent]


def fault(**sheets):
    with pytest.raises(Refusal) as refusal:
        resolve(**sheets)
    (finding,) = refusal.value.findings
    return f"{finding.place.sheet}!{finding.place.cell}: {finding.message}"


def test_without_wishes_each_team_signs_the_best_for_a_position_that_it_lost():
    # Oaks cannot take back Dunn with its first pick, and Firs has lost nobody.
    assert signed() == ["Elms Fox", "Oaks Ash", "Elms Bell", "Oaks Dunn"]


def test_wishes_go_first_and_a_keep_fills_its_position():
    choices = (("Elms", None, "Dunn"), ("Oaks", "Cole"))
    assert signed(*choices) == ["Oaks Cole", "Elms Dunn", "Elms Fox", "Elms Bell"]


def test_a_team_that_wishes_for_its_own_player_waits_for_him():
    assert signed(("Oaks", None, "Cole")) == ["Elms Fox", "Elms Bell", "Oaks Cole", "Oaks Dunn"]


def test_a_full_team_signs_nobody():
    assert signed(teams=[TEAMS[0], ("Elms", 1, 1), *TEAMS[2:]]) == [
        "Elms Fox",
        "Oaks Ash",
        "Oaks Dunn",
    ]


def test_blind_signs_by_lot_whatever_the_ratings():
    swapped = [ROSTERS[0], *((*row[:3], 50 - int(row[3]), *row[4:]) for row in ROSTERS[1:])]
    firsts = [signed(Blind="Yes", Seed=seed)[0] for seed in range(30)]
    assert firsts == [signed(Blind="Yes", Seed=seed, rosters=swapped)[0] for seed in range(30)]
    assert set(firsts) == {"Elms Cole", "Elms Fox"}


def test_without_positions_a_team_signs_as_many_as_it_lost():
    rosters = [(*row[:2], *row[3:]) for row in ROSTERS]
    assert signed(rosters=rosters) == ["Elms Dunn", "Oaks Fox", "Elms Cole", "Oaks Bell"]


def test_a_player_of_two_positions_fills_whichever_helps():
    assert lacking(["C", "LW", "D"], ["C/LW", "c"]) == ["D"]
    assert (written(["D", "G", "D"]), written(["", ""])) == ("2 D, G", "2 players")


def test_a_rating_that_is_no_number_is_a_fault_only_when_it_would_decide():
    rosters = [*ROSTERS, ("Unsigned", "Gray", "G", "B+")]
    assert fault(rosters=rosters).startswith("Rosters!D8: Rating must be a number")
    assert signed(rosters=rosters, **{"Sign by need": "No"}) == []


def test_live_picks_go_first_and_the_rest_goes_by_need():
    picks = [("Elms", "Ash"), ("Oaks", "Pass"), ("Oaks", "Bell")]
    assert signed(picks=picks) == ["Elms Ash", "Oaks Bell", "Oaks Dunn", "Oaks Fox"]


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ([("Oaks", "Cole"), ("Elms", "Ash")], "A2: It is the turn of Elms here, not of Oaks."),
        ([("Elms", "Cole")], "B2: Elms can keep only one of its own"),
        ([("Elms", "Ash"), ("Oaks", "Pass"), ("Oaks", "Ash")], "B4: Ash has signed for Elms"),
        ([("Elms", "Eng")], "B2: Eng (Firs) is not a free agent"),
        ([("Yews", "Ash"), ("Oaks", "Cole")], "A2: Team: Yews is not on the sheet Teams"),
        (
            [("Elms", "Ash"), ("Oaks", "Cole"), *((t,) for t in ["Firs", "Elms", "Oaks"] * 2)],
            "A8: Free agency is over before this pick.",
        ),
    ],
)
def test_an_impossible_live_pick_is_one_fault_at_its_cell(picks, cause):
    assert fault(picks=picks).startswith(f"Live picks!{cause}")
