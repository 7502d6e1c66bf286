"""Live games: where they are saved, what can go wrong meanwhile, and the dialogues."""

import errno
from io import StringIO
from pathlib import Path

import openpyxl
import pytest
from rich.console import Console
from rich.text import Text

from united_xl.cli import prompts
from united_xl.cli.house import screen
from united_xl.cli.house.dialogues import (
    free_agency_dialogue,
    golden_minutes_dialogue,
    race_dialogue,
)
from united_xl.cli.house.race_keys import Cars
from united_xl.office.result import Unfinished
from united_xl.rules.house.laps_down import Crew, Driver, Stack
from united_xl.rules.house.race_log import Event

pytestmark = pytest.mark.usefixtures("table")

AMES, BOONE, COBB = "Wade Ames", "Rita Boone", "Cal Cobb"


def logged(file, sheet="Log", column="C"):
    return [c.value for c in openpyxl.load_workbook(file)[sheet][column][1:] if c.value]


def edit(file, sheet, **cells):
    book = openpyxl.load_workbook(file)
    for cell, value in cells.items():
        book[sheet][cell] = value
    book.save(file)


@pytest.fixture
def race(answers):
    def play(*lines, file="race.xlsx"):
        answers(*lines)
        race_dialogue(Path(file))

    return play


@pytest.fixture
def disk(monkeypatch):
    """`disk(True)` is a step that fills the current folder's disk in the middle of each write."""
    write = Path.write_bytes

    def fail(path, data):
        if path.parent != Path():
            return write(path, data)
        write(path, data[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda is_full: (
        lambda: monkeypatch.setattr(Path, "write_bytes", fail if is_full else write)
    )


def test_every_event_and_every_undo_is_saved_at_once(race):
    seen = []

    def look():
        seen.append(logged("race-live.xlsx"))

    race("4t", look, "27t", look, "u", look, "u", look, "u", look)
    assert seen == [[AMES], [AMES, BOONE], [AMES], [], []]


def test_a_new_start_keeps_the_earlier_game(race):
    race("4t")
    race("s", "27t")
    assert (logged("race-live.xlsx"), logged("race-live-2.xlsx")) == ([AMES], [BOONE])
    race("", "9t")
    assert logged("race-live-2.xlsx") == [BOONE, COBB]


def test_a_live_copy_can_be_named_itself(race):
    race("4t")
    race("27t", file="race-live.xlsx")
    assert logged("race-live.xlsx") == [AMES, BOONE]


def test_an_own_workbook_that_is_named_like_a_live_copy_is_left_alone(race, samples):
    Path("race.xlsx").rename("race-live.xlsx")
    race("4t", file="race-live.xlsx")
    assert Path("race-live.xlsx").read_bytes() == samples["house/race-start.xlsx"]
    assert logged("race-live-2.xlsx") == [AMES]


def test_a_live_copy_that_the_user_saved_is_his_own_and_can_be_continued(race):
    race("4t")
    edit("race-live.xlsx", "Log", B3="Retired", C3=BOONE)
    his = Path("race-live.xlsx").read_bytes()
    race("", "9t")
    assert Path("race-live.xlsx").read_bytes() == his
    assert logged("race-live-2.xlsx") == [AMES, BOONE, COBB]


def test_after_a_change_to_the_own_workbook_enter_decides_nothing(race, capsys):
    race("4t")
    edit("race.xlsx", "Drivers", C2="E")
    race("", "g", "27t")
    shown = capsys.readouterr().out
    assert "It differs from race.xlsx" in shown
    assert "Type g or s." in shown
    assert logged("race-live.xlsx") == [AMES, BOONE]


def test_a_damaged_live_copy_is_named_and_kept(race, capsys):
    Path("race-live.xlsx").write_text("damaged")
    race("y", "4t")
    assert "race-live.xlsx cannot be continued" in capsys.readouterr().out
    assert Path("race-live.xlsx").read_text() == "damaged"
    assert logged("race-live-2.xlsx") == [AMES]


@pytest.mark.parametrize("lock", ["~$race-live.xlsx", ".~lock.race-live.xlsx#"])
def test_while_the_live_copy_is_open_the_game_goes_on_in_the_next(race, lock):
    race("4t", Path(lock).touch, "27t", "9t")
    assert logged("race-live.xlsx") == [AMES]
    assert logged("race-live-2.xlsx") == [AMES, BOONE, COBB]


def test_a_live_copy_that_cannot_be_replaced_is_followed_by_the_next(race, monkeypatch):
    replace = Path.replace

    def as_windows_does(path, target):
        if target.name == "race-live.xlsx" and target.exists():
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_windows_does)
    race("4t", "27t")
    assert logged("race-live-2.xlsx") == [AMES, BOONE]


def test_two_games_at_once_do_not_write_over_each_other(race, samples):
    race("27t", "9t")
    other = Path("race-live.xlsx").read_bytes()
    Path("race-live.xlsx").unlink()
    race("4t", lambda: Path("race-live.xlsx").write_bytes(other), "27o")
    assert (logged("race-live.xlsx"), logged("race-live-2.xlsx")) == ([BOONE, COBB], [AMES, BOONE])


def test_on_a_full_disk_the_game_goes_on_and_is_saved_when_there_is_room(race, disk, capsys):
    race("4t", disk(True), "27t", "9t", "q", "", disk(False), "")
    assert "NOT SAVED: No space left on device" in capsys.readouterr().out
    assert logged("race-live.xlsx") == [AMES, BOONE, COBB]
    assert len(list(Path().iterdir())) == 4  # with the two own workbooks and the result


def test_from_a_full_disk_the_game_can_be_saved_in_another_folder(race, disk):
    Path("stick").mkdir()
    race(disk(True), "4t", "q", "nowhere", "stick")
    assert logged("stick/race-live.xlsx") == [AMES]


def test_a_game_that_cannot_be_saved_at_all_is_left_on_the_screen(race, disk, capsys):
    with pytest.raises(Unfinished, match="was not saved"):
        race("4t", disk(True), "27o")
    assert capsys.readouterr().out.endswith(f"Trouble and repair, {AMES}\nRetired, {BOONE}\n")
    assert logged("race-live.xlsx") == [AMES]


def test_undo_does_not_change_the_dice_that_the_seed_rolls(race, capsys):
    race("4t", "27t", "9t", "y", "", "u", "y", "")
    first, second = (s for s in capsys.readouterr().out.splitlines() if "flag, dice" in s)
    assert first == second


def test_without_a_seed_the_dice_must_be_typed(race, capsys):
    edit("race.xlsx", "Options", B3=None)
    race("4t", "27t", "y", "", "u", "y 4")
    assert "Type 1 die from 1 to 6, for Rita Boone." in capsys.readouterr().out
    assert logged("race-live.xlsx", column="E") == ["4"]


def test_every_car_can_be_typed_whatever_its_number():
    numbers = ("9", "09", "007", "", "4", "4", "4T", "#12")
    field = [Driver(f"D{n}", Crew.A, Stack.TOP, car) for n, car in enumerate(numbers)]
    cars = Cars(field)
    assert list(cars.numbers.values()) == ["9", "09", "007", "1", "2", "3", "4t", "12"]
    typed = ("9o", "09o", "7 o", "1O", "2o", "3o", "4to", "#12 o")
    assert [cars.event(keys).driver for keys in typed] == field
    entry = cars.event("09w4t")
    assert (entry.event, entry.driver, entry.rival) == (Event.WON, field[1], field[6])


def test_free_agency_is_resumed_and_has_no_result_before_its_end(answers):
    answers("5", "3")
    free_agency_dialogue(Path("league.xlsx"))
    assert not Path("league-live-result.xlsx").exists()
    answers("", "u", "4", "a", "q")
    free_agency_dialogue(Path("league.xlsx"))
    assert logged("league-live-result.xlsx", "Picks", "E")[:2] == ["Thibert", "Kowal"]


def test_blind_shows_no_rating(answers, capsys):
    edit("league.xlsx", "Rosters", D2=987)
    answers()
    free_agency_dialogue(Path("league.xlsx"))
    assert "987" in capsys.readouterr().out
    edit("league.xlsx", "Options", B6="Yes")
    answers("l", "", "a")
    free_agency_dialogue(Path("league.xlsx"))
    assert "987" not in capsys.readouterr().out


def test_a_dialogue_makes_a_blank_and_waits_until_it_is_filled_in(race, capsys):
    def fill():
        edit("new.xlsx", "Drivers", A2="[red]Ann", B2=3, C2="A", D2="Top")

    race("", fill, "", "3t", file="new.xlsx")
    shown = capsys.readouterr().out
    assert "No driver is filled in yet" in shown
    assert "3 [red]Ann" in shown
    assert logged("new-live.xlsx") == ["[red]Ann"]


def test_the_golden_minutes_dialogue_keeps_a_workbook_that_has_its_name(answers, samples, capsys):
    answers("12/11", "90%", "0", "30")
    golden_minutes_dialogue(Path("race.xlsx"))
    shown = capsys.readouterr().out
    for words in ("is above 1", "from 1 to 1000", "Golden minutes: 10, 20, 30\n", "race-2.xlsx"):
        assert words in shown
    assert Path("race.xlsx").read_bytes() == samples["house/race-start.xlsx"]


def test_prompts_hint_take_a_default_and_stop_at_the_end_of_input(answers, capsys):
    answers("c", "B", "", "maybe", "YES")
    choices = {"a": "Apples", "b": "Beans"}
    assert (prompts.choose("Which?", choices), prompts.choose("Which?", choices, "a")) == ("b", "a")
    assert prompts.confirm("Sure?", default=False)
    with pytest.raises(prompts.Stopped):
        prompts.confirm("Sure?", default=True)
    shown = capsys.readouterr().out
    assert "Type a or b." in shown
    assert "Type y or n." in shown


def test_an_old_windows_console_has_the_last_screen_scrolled_away(monkeypatch):
    shown = StringIO()
    console = Console(file=shown, force_terminal=True, legacy_windows=True, height=24, width=80)
    monkeypatch.setattr(screen, "Console", lambda: console)
    screen.Screen().draw([Text("Board")])
    assert shown.getvalue() == "\n" * 24 + "Board\n"
