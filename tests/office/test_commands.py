"""The command line itself: files that it writes, what it prints, and what it refuses."""

import os
import subprocess
import sys
from dataclasses import replace

import openpyxl
import pytest

from tests.support.gm import GM, command, form, small_league
from united_xl import __version__
from united_xl.model.decisions import Decisions, Rename
from united_xl.office.founding import found
from united_xl.rules.decide import decide
from united_xl.workbooks.league import write_league


def python(*words, **variables):
    words = [sys.executable, *map(str, words)]
    return subprocess.run(words, capture_output=True, env=os.environ | variables, check=True)


def test_help_lists_every_command_and_loads_no_heavy_library():
    done = python("-X", "importtime", "-m", "united_xl", "--help")
    promised = "demo new template status check run undo refresh export verify doctor odds house"
    assert all(f"\n  {name} " in done.stdout.decode() for name in promised.split())
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "typer" in loaded
    assert not loaded & {"openpyxl", "pandas", "pydantic", "xlsxwriter", "jinja2", "rich"}


def test_version():
    assert command("--version").out == f"united-xl {__version__}\n"


@pytest.mark.parametrize(
    ("a", "b", "shots", "chances"),
    [
        ("5-0-18-10-22", "10-0-17-16-7", [8, 3], (0.445702, 0.255359, 0.298939)),
        ("5-0-18-10-22", "10-O-17-16-7", [6, 3], (0.291986, 0.270757, 0.437258)),
        ("7–5–20–15–30", "6 8 14 20 19", [9, 3], (0.712533, 0.181448, 0.106018)),
    ],
)
def test_odds(a, b, shots, chances):
    answer = command("odds", a, b, "--json").json
    assert answer["shots"] == shots
    assert (answer["win"], answer["draw"], answer["loss"]) == pytest.approx(chances, abs=1e-6)
    assert f"{chances[0]:.1%} to win" in command("odds", a, b).out


def test_hardness_adds_only_the_penalties_that_it_causes():
    level = "6-0-20-20-20"  # no shots; a point is a 10% chance of a penalty, scored 70% of times
    answer = command("odds", level, level, "--hardness", 2, 0, "--json").json
    assert (answer["shots"], answer["win"]) == ([0, 0], 0)
    assert answer["loss"] == pytest.approx(1 - 0.93**2)


@pytest.mark.parametrize(
    "words",
    [
        ["5-0-18-10"],
        ["o-0-18-10-22"],
        ["5-0-18-10-2.5"],
        ["5-0-18-10-99999"],
        [""],
        ["5-0-18-10-22", "--hardness", 11, 0],
    ],
)
def test_odds_refuses_what_is_no_line_up(words):
    answer = command("odds", "5-0-18-10-22", *words)
    assert (answer.status, answer.out, bool(answer.err)) == (2, "", True)


def test_the_most_lopsided_odds_still_add_up():
    answer = command("odds", "0-0-300-300-300", "1-o-0-0-0", "--json").json
    assert answer["win"] + answer["draw"] + answer["loss"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "flags", "has"),
    [
        ("form.xlsx", [], lambda book: "form_club" in book.defined_names),
        (
            "form.xlsm",
            ["--macros"],
            lambda book: "form_club" in book.defined_names,
        ),
        ("league.xlsx", ["--league"], lambda book: "Players" in book),
        ("new folder/team.xlsx", ["--team"], lambda book: "Players" not in book),
    ],
)
def test_template(tmp_path, name, flags, has):
    for _ in range(2):
        assert command("template", tmp_path / name, *flags).status == 0
    assert has(openpyxl.load_workbook(tmp_path / name))
    assert (b"xl/vbaProject.bin" in (tmp_path / name).read_bytes()) == ("--macros" in flags)


@pytest.mark.parametrize(
    "words", [["a.xlsx", "--macros"], ["a.xlsm"], ["a"], ["a.xlsx", "--team", "--league"]]
)
def test_template_refuses_a_file_that_excel_would_not_open(tmp_path, words):
    assert command("template", tmp_path / words[0], *words[1:]).status == 2
    assert list(tmp_path.iterdir()) == []


def test_export_and_template_overwrite_nobodys_work(gm):
    file = gm.root / "league.xlsx"
    gm.does("export", file)
    gm.does("export", file)
    assert command("template", file, "--league").status == 2
    openpyxl.load_workbook(file).save(file)
    assert "may hold your own work" in gm.is_refused("export", file)
    for own in (gm.master, gm.folder.record, gm.inbox):
        gm.is_refused("export", own, "--force")
    gm.does("export", file, "--force")


def test_new_takes_the_seed_given_over_the_workbooks(tmp_path):
    (tmp_path / "league.xlsx").write_bytes(write_league(small_league()))
    gm = GM(tmp_path)
    assert (
        "Made a league of 6 clubs"
        in gm.does("new", "--from", tmp_path / "league.xlsx", "--seed", 5).out
    )
    assert gm.league.seed == "5"
    assert sorted(path.name for path in tmp_path.glob("[!.]*")) == [
        "inbox",
        "league.db",
        "league.xlsx",
        "master.xlsx",
        "outbox",
    ]
    assert "already" in gm.is_refused("new", "--from", tmp_path / "league.xlsx")


@pytest.mark.parametrize(
    "source", ["blank.xlsx", "form.xlsx", "letter.pdf", "absent.xlsx", "empty"]
)
def test_nothing_is_created_from_a_faulty_source(tmp_path, source):
    command("template", tmp_path / "blank.xlsx", "--league")
    command("template", tmp_path / "form.xlsx")
    (tmp_path / "letter.pdf").write_bytes(b"%PDF-1.7")
    (tmp_path / "empty").mkdir()
    assert source in GM(tmp_path / "league").is_refused("new", "--from", tmp_path / source)
    assert not (tmp_path / "league").exists()


def test_new_leaves_a_masters_folder_alone_even_without_its_record(gm):
    gm.does("export", gm.root / "league.xlsx")
    gm.folder.record.unlink()
    assert "in the way" in gm.is_refused("new", "--from", gm.root / "league.xlsx")


def test_status_says_whose_orders_are_in(gm):
    league = gm.league
    for path in gm.inbox.iterdir():
        path.unlink()
    (gm.inbox / "a.xlsx").write_bytes(form(league, league.clubs[0]))
    said = gm.does("status").out
    assert "season 1, session 1 is next" in said
    assert f"In (1): {league.clubs[0].name}\n" in said
    assert f"Missing (5): {league.clubs[1].name}, " in said


def test_users_text_stays_text_in_any_terminal(tmp_path):
    league = replace(small_league(), name="[red]Liga[/]", deadline="\x1b[2J\x07soon")
    league = decide(league, Decisions(renames=(Rename(league.clubs[0].name, "Łódź 北"),))).league
    found(tmp_path, league)
    said = python("-m", "united_xl", "status", tmp_path, PYTHONIOENCODING="cp1252").stdout
    assert said.startswith(b"[red]Liga[/]: ")
    assert "?ód? ?".encode("cp1252") in said
    assert not {0x1B, 0x07} & set(said)


def test_check_names_a_file_that_is_not_there(gm):
    answer = gm("check", gm.root / "absent.xlsx", "--json")
    assert answer.status == 1
    assert [(f["file"], f["club"], f["rule"]) for f in answer.json] == [("absent.xlsx", None, None)]
