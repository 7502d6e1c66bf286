"""released/ has workbooks that version 1.0.0 wrote, with the results that it gave. All made up."""

from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from united_xl.cli.house import app

RELEASED = Path(__file__).with_name("released")


def results(path):
    return [(s.title, list(s.values)) for s in openpyxl.load_workbook(path) if s.title != "Help"]


@pytest.mark.parametrize("command", ["free-agency", "race"])
@pytest.mark.parametrize("is_live", [False, True])
def test_a_workbook_of_1_0_0_gives_the_result_that_it_gave(command, is_live, tmp_path):
    own, out = tmp_path / "own.xlsx", tmp_path / "out.xlsx"
    own.write_bytes((RELEASED / f"{command}.xlsx").read_bytes())
    if is_live:  # a move and its undo leave a live copy that holds the same
        move = "p" if command == "free-agency" else "4o"
        CliRunner().invoke(app, [command, str(own), "--live"], f"{move}\nu\nq\n")
        own = tmp_path / "own-live.xlsx"
        assert own.exists()
    assert CliRunner().invoke(app, [command, str(own), "--out", str(out)]).exit_code == 0
    assert results(out) == results(RELEASED / f"{command}-result.xlsx")
