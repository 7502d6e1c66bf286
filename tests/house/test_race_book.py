"""The race workbook: a log replayed, with seeded or typed dice, and its faults by cell."""

import pytest

from united_xl.model.findings import Refusal
from united_xl.rules.house.laps_down import Stack
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Book
from united_xl.workbooks.house.race_book import replay_race_book
from united_xl.workbooks.house.race_result import write_race_result

DRIVERS = [
    ("Driver", "Pit crew", "Group"),
    *((crew, crew, "Top") for crew in "ABCDE"),
    ("Mid", "B", "Middle"),
    ("Tail", "c", " bottom"),
]


def replay(*log, seed="s", option="No", lucky="No", drivers=DRIVERS):
    sheets = {
        "Drivers": drivers,
        "Log": [("Event", "Driver", "Against", "Turn", "Dice"), *log],
        "Options": [
            ("Seed", seed),
            ("Only A and B challenge again", option),
            ("Crew E can be Lucky Dog", lucky),
        ],
    }
    return replay_race_book(Book.of("race.xlsx", sheets))


def faults(*log, **options):
    with pytest.raises(Refusal) as refusal:
        replay(*log, **options)
    return {f"{f.place.sheet}!{f.place.cell}": f.message for f in refusal.value.findings}


def repaired(names):
    return [("Trouble and repair", name) for name in names]


def names(drivers):
    return [driver.name for driver in drivers]


def yellow(dice=None):
    return ("Yellow flag", None, None, None, dice)


def test_who_challenges_next_follows_the_turn():
    log = [("won", "A"), ("won", "D"), ("lost", "Tail"), ("won", "A", "Mid")]
    waiting = [names(replay(*repaired("AED"), *log[:n]).next_challengers) for n in range(5)]
    assert waiting == [
        ["A", "D", "Tail"],
        ["D", "Tail", "A"],  # A has his second chance
        ["Tail", "A"],
        ["A"],
        ["D", "Tail", "Mid"],  # the turn is over, and Mid starts the next in the bottom group
    ]


@pytest.mark.parametrize(("option", "waiting"), [("No", ["Tail", "C"]), ("Yes", ["Tail"])])
def test_crew_c_has_a_second_challenge_unless_the_option_is_on(option, waiting):
    assert names(replay(*repaired("C"), ("won", "C"), option=option).next_challengers) == waiting


def test_with_the_option_crew_c_must_wait_for_the_next_turn():
    log = [*repaired("C"), ("won", "C", None, 1)]
    assert "only crews A and B" in faults(*log, ("won", "C", "Mid"), option="Yes")["Log!B4"]
    race = replay(*log, ("won", "C", "Mid", 2), option="Yes").race
    assert names(race.stacks[Stack.MIDDLE]) == ["C"]


def test_laps_down_after_the_lead_lap_is_a_fault_in_one_turn_and_else_a_new_turn():
    assert "before" in faults(*repaired("A"), ("lost", "Tail", None, 1), ("won", "A"))["Log!B4"]
    unnumbered = replay(*repaired("A"), ("lost", "Tail"), ("won", "A"))
    assert names(unnumbered.still_to_challenge) == ["Tail", "A"]


def test_a_turn_may_stand_on_a_row_of_its_own():
    assert replay((None, None, None, 7), *repaired("A")).turn == 7


@pytest.mark.parametrize("dice", ["3 5", "3, 5", "3;5", 3.5])
def test_typed_dice_go_in_running_order_to_those_who_roll(dice):
    race = replay(*repaired("EDBA"), yellow(dice), seed=None).race
    assert names(race.stacks[Stack.LEAD_LAP]) == ["Tail", "D", "B"]
    assert names(race.stacks[Stack.LAPS_DOWN]) == ["E", "A"]


def dice_of(race):
    return {driver.name: throw.total for driver, throw in race.flags[0].throws.items()}


def test_seeded_dice_depend_on_the_seed_and_not_on_other_rows_or_dice():
    log = repaired("ABCD")
    seeded = dice_of(replay(*log, yellow()))
    assert dice_of(replay(("Retired", "Tail"), *log, yellow(), yellow())) == seeded
    assert dice_of(replay(*log, yellow(6))) == seeded | {"B": 6}
    assert {dice_of(replay(*log, yellow(), seed=n))["B"] for n in range(40)} == {1, 2, 3, 4, 5, 6}


def test_clearing_a_row_undoes_it():
    before, after = repaired("AB"), [yellow(), ("won", "Tail", "Mid")]
    never = replay(*before, *after).race.stacks
    assert replay(*before, ("Retired", "A"), *after).race.stacks != never
    assert replay(*before, (None, " "), *after).race.stacks == never


def test_without_a_seed_the_drivers_who_must_roll_are_named():
    found = faults(*repaired("ABC"), yellow(2), seed=None)
    assert found == {"Log!E5": "This yellow flag takes 2 dice (B and C), not 1."}


def test_every_impossible_entry_is_named_by_its_cell_at_once():
    found = faults(
        ("Retired", "Tial", None, 3),
        ("Crash", "A"),
        ("Retired", "A", None, 2),
        ("Trouble and repair", "A"),
        ("Challenge won", "Tail", "B"),
        yellow(7),
        yellow(1),
        ("Retired", None),
        ("Retired", "B", "C", None, 4),
    )
    causes = {
        "Log!B2": "did you mean Tail?",
        "Log!A3": "'Crash' is not Trouble and repair",
        "Log!D4": "Turn 2 cannot follow turn 3",
        "Log!B5": "A has retired",
        "Log!C6": "B is in the top group",
        "Log!E7": "from 1 to 6",
        "Log!E8": "takes 0 dice",
        "Log!B9": "not filled in",
        "Log!C10": "Only a challenge or a move",
        "Log!E10": "Only a yellow flag",
    }
    assert found.keys() == causes.keys()
    assert [cell for cell, cause in causes.items() if cause not in found[cell]] == []


def test_faults_of_the_field_come_with_those_of_the_log():
    drivers = [*DRIVERS[:2], ("a", "A", "Top"), ("X", "F", "Laps down")]
    found = faults(("Retired", "X"), ("Retired", "Y"), drivers=drivers)
    assert list(found) == ["Drivers!A3", "Drivers!B4", "Drivers!C4", "Log!B3"]


def test_the_result_ranks_every_car_and_shows_every_roll():
    log = [*repaired("EABD"), ("Retired", "C"), ("Retired", "Mid"), yellow("3 2")]
    book = read_book("result.xlsx", write_race_result(replay(*log)))
    assert [tuple(row[:3]) for row in book.sheet("Running order").rows[1:]] == [
        (1, "Bottom, lead lap", "Tail"),
        (2, "Bottom, lead lap", "A"),
        (3, "Bottom, lead lap", "B"),
        (4, "Bottom, laps down", "E"),
        (5, "Bottom, laps down", "D"),
        (6, "Retired", "Mid"),
        (7, "Retired", "C"),
    ]
    assert [(row[2], *row[4:6], row[7]) for row in book.sheet("Yellow flags").rows[1:]] == [
        ("E", None, None, "Cannot return"),
        ("A", None, None, "Lucky Dog"),
        ("B", 3, 3, "Waved around"),
        ("D", 1, 2, "Stays laps down"),
    ]
    assert [row[2] for row in book.sheet("Next challenges").rows[1:]] == ["D", "Tail", "A", "B"]


@pytest.mark.parametrize(
    ("lucky", "dice", "back", "down"),
    [("No", "4", ["A"], ["E", "B"]), ("Yes", "5 3", ["E", "B"], ["A"])],
)
def test_crew_e_is_the_lucky_dog_only_with_the_option(lucky, dice, back, down):
    race = replay(*repaired("EAB"), yellow(dice), lucky=lucky).race
    assert names(race.stacks[Stack.LEAD_LAP]) == ["Tail", *back]
    assert names(race.stacks[Stack.LAPS_DOWN]) == down


def test_with_the_option_crew_e_still_neither_rolls_nor_wins_its_way_out():
    race = replay(*repaired("AE"), ("won", "E"), yellow(), seed="", lucky="Yes").race
    assert names(race.stacks[Stack.LAPS_DOWN]) == ["E"]
