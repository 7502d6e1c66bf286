"""The three commands as their users run them, on real files."""

import json
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from united_xl.cli.house import app
from united_xl.model.findings import Refusal

COMMANDS = ("free-agency", "race")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, samples):
    monkeypatch.chdir(tmp_path)
    for command in COMMANDS:
        Path(f"{command}.xlsx").write_bytes(samples[f"house/{command}.xlsx"])


def house(*words):
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def refused(*words):
    """The whole message, once it is sure that no file changed."""
    before = files()
    with pytest.raises(Refusal) as refusal:
        house(*words)
    assert files() == before
    return " ".join(map(str, (refusal.value, *refusal.value.findings)))


def type_in(file, **sheets):
    book = openpyxl.load_workbook(file)
    for sheet, rows in sheets.items():
        for row, values in enumerate(rows, 2):
            for column, value in enumerate(values, 1):
                book[sheet].cell(row, column, value)
    book.save(file)


def column(file, sheet, letter):
    return [cell.value for cell in openpyxl.load_workbook(file)[sheet][letter][1:]]


def test_golden_minutes_in_words_and_as_json():
    assert house("golden-minutes", "5.5/6").splitlines() == [
        "A ratio of 11/12 gives 8 golden minutes in 96, affecting 3 match-ups on average.",
        "Golden minutes: 12, 24, 36, 48, 60, 72, 84, 96",
    ]
    answer = house("golden-minutes", "90%", "--length", "30", "--json", "--out", "sheet.xlsx")
    assert json.loads(answer) == {
        "ratio": "9/10",
        "length": 30,
        "minutes": [10, 20, 30],
        "match_ups": 1.125,
    }
    sheets = openpyxl.load_workbook("sheet.xlsx")
    assert [s.title for s in sheets if s.sheet_state == "visible"] == ["Match sheet", "Help"]


def test_a_ratio_outside_0_to_1_is_refused():
    assert "'-0.5' is not a ratio from 0 to 1" in refused("golden-minutes", "-0.5")
    assert "'12/11' is above 1" in refused("golden-minutes", "12/11", "--out", "sheet.xlsx")


@pytest.mark.parametrize(("command", "lacking"), [("free-agency", "team"), ("race", "driver")])
def test_a_blank_has_a_seed_of_its_own_and_must_be_filled_in(command, lacking):
    house(command, "one.xlsx")
    house(command, "more/two.xlsx")
    assert column("one.xlsx", "Options", "B") != column("more/two.xlsx", "Options", "B")
    assert f"No {lacking} is filled in yet" in refused(command, "one.xlsx")


def test_free_agency_from_a_blank_through_both_passes():
    house("free-agency", "mine.xlsx")
    players = [("Oaks", "=1+1", "G", 3, 1), *(("Oaks", f"P{n}") for n in range(30))]
    type_in("mine.xlsx", Teams=[("Oaks", 2, 0, 1), ("Elms", 1, 0, 2)], Rosters=players)
    book = openpyxl.load_workbook("mine.xlsx")
    book["Rosters"]["B2"].data_type = "s"
    book["Choices"]["A2"] = "Elms"
    book.save("mine.xlsx")
    assert "fill in the sheet Choices of mine.xlsx" in house("free-agency", "mine.xlsx")
    rolls = column("mine-result.xlsx", "Rolls", "C")

    book["Choices"]["C2"] = "=1+1"
    book["Choices"]["C2"].data_type = "s"
    book.save("mine.xlsx")
    assert "1 kept or signed" in house("free-agency", "mine.xlsx")
    assert column("mine-result.xlsx", "Rolls", "C") == rolls
    pick = openpyxl.load_workbook("mine-result.xlsx")["Picks"]["E3"]
    assert (pick.value, pick.data_type) == ("=1+1", "s")


def test_a_race_from_a_blank():
    house("race", "mine.xlsx")
    drivers = [("007", 7, "A", "Top"), ("Bo", 8, "B", "Middle"), ("Cy", 9, "C", "Bottom")]
    type_in("mine.xlsx", Drivers=drivers, Log=[(1, "Trouble and repair", "007")])
    assert "Next to challenge: 007 and Cy." in house("race", "mine.xlsx")
    assert column("mine-result.xlsx", "Running order", "C") == ["Bo", "Cy", "007"]


@pytest.mark.parametrize("command", COMMANDS)
def test_running_twice_leaves_the_workbook_alone_and_one_result(command, samples):
    before = files()
    house(command, f"{command}.xlsx")
    house(command, f"{command}.xlsx")
    assert files() == before | {f"{command}-result.xlsx": samples[f"house/{command}-result.xlsx"]}


def test_a_result_that_the_user_saved_is_his_own():
    house("race", "race.xlsx")
    type_in("race-result.xlsx", Help=[("My notes",)])
    assert "race-result-2.xlsx" in house("race", "race.xlsx")
    assert column("race-result.xlsx", "Help", "A")[0] == "My notes"


def test_a_workbook_saved_by_libreoffice_gives_the_same_result(office, samples):
    house("race", str(office.convert(Path("race.xlsx").resolve(), "ods")), "--out", "ods.xlsx")
    assert files()["ods.xlsx"] == samples["house/race-result.xlsx"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("race race.xlsx --out race.xlsx", "exists already"),
        ("race race.xlsx --out notes.xlsx", "exists already"),
        ("golden-minutes 0.9 --out race.xlsx", "exists already"),
        ("golden-minutes 0.9 --out sheet.pdf", "must end in .xlsx"),
        ("race notes.xlsx/new.xlsx", "cannot be written"),
        ("race new", "must end in .xlsx"),
        ("race notes.xlsx", "cannot be used"),
        ("race .", "cannot be used"),
        ("race free-agency.xlsx", "is not a race workbook"),
        ("free-agency race.xlsx", "There is no sheet Teams"),
    ],
)
def test_a_wrong_file_is_refused_and_nothing_changes(words, cause):
    Path("notes.xlsx").write_text("not a workbook")
    assert cause in refused(*words.split())
