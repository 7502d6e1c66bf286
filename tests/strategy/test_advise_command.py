"""`advise` on real workbooks, with no league folder."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import builders as b
from tests.support.forms import scripted
from tests.support.gm import command
from united_xl.model.club import Came, Coach
from united_xl.model.notation import FW, MF, Slot
from united_xl.model.orders import Orders
from united_xl.model.settings import Settings
from united_xl.rules.briefing import briefings
from united_xl.sheets.files import read_book
from united_xl.strategy.advice import advise, before_match
from united_xl.workbooks.form import write_form
from united_xl.workbooks.form.read.own_briefing import read_briefing
from united_xl.workbooks.form.write.workbook import blank_form

OLD_FORM = Path(__file__).parents[1] / "record/format-1/form.xlsx"


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (path := tmp_path / "form.xlsx").write_bytes(data)
        return path

    return save


def test_a_form_gives_back_all_that_a_line_up_depends_on():
    players = b.squad(
        X=b.player("X", "DF/FW-I-9", dp=12, ban=2, coached=1, practice={MF: 5}, came=Came.DEAL),
        Y=b.player("Y", "GK/SW-A-0", injured=True),
    )
    counters = {"vp": 2.5, "gpp": 13, "nl_sales": 3, "discoveries": 2, "coach": Coach((FW,), 12)}
    own = b.club(players=players, manager="", **counters)
    settings = Settings(points_win=3, keeper_die=12, penalty_percent=7.5, balance_lines="outfield")
    briefing = b.briefing(own, session=4, cup=True, settings=settings)
    read = read_briefing(read_book("form.xlsx", write_form(briefing)))
    assert {p.name: p for p in read.club.players} == {p.name: p for p in players}
    assert replace(read.club, players=players) == own
    assert (read.matches, read.settings, read.session) == (briefing.matches, settings, 4)


def test_the_json_has_its_keys_and_agrees_with_odds(saved):
    form = saved(write_form(b.briefing()))
    found = command("advise", form, "--against", "8-o-16-20-16", "--gpp", 4, "--json").json
    lists = ["totals", "gpp", "hardness", "home"]
    assert list(found) == ["points", "win", "draw", "loss", "lineup", "offside", *lists]
    assert [len(found[key]) for key in lists] == [5] * 4
    assert (found["lineup"]["G"], len(found["lineup"])) == ("GK", 11)
    assert (sum(found["home"]), sum(found["hardness"])) == (7, 0)
    assert sum(found["gpp"]) <= 4
    gk, sw, *field = found["totals"]
    ours = "-".join(map(str, (gk, "o" if found["offside"] else sw, *field)))
    odds = command("odds", ours, "8-o-16-20-16", "--json").json
    assert found["points"] == pytest.approx(2 * odds["win"] + odds["draw"])
    assert found["loss"] == pytest.approx(odds["loss"])


def test_coaching_sales_and_discoveries_on_the_form_count(saved):
    briefing = b.briefing(b.club(players=b.squad(Star="FW-I-10"), vp=2))
    orders = b.orders(coach=["G"], sell=["Star", "D4"], discover={"New": "DF"})
    found = command("advise", saved(write_form(briefing, orders)), "--match", 2, "--json").json
    assert set(found["lineup"]) == {*b.ELEVEN, "New"} - {"D4"}
    assert (found["totals"][0], sum(found["home"])) == (8, 0)


def test_a_void_order_and_too_many_gpp_are_named(saved):
    form = saved(write_form(b.briefing(b.club(gpp=3)), b.orders(coach=["G"])))
    answer = command("advise", form, "--gpp", 10, "--hardness", 1)
    assert answer.status == 0
    assert "G is not coached" in answer.err
    assert "The most GPP for this match is 3." in answer.err
    assert "Match 1 against B (home)" in answer.out


def test_the_super_cup_is_played_after_ageing(saved):
    briefing = next(own for own in briefings(b.after(5)).values() if own.matches)
    found = command("advise", saved(write_form(briefing)), "--match", "cup", "--json").json
    expected = advise(before_match(briefing, Orders(), Slot.SUPER_CUP))
    assert found["points"] == pytest.approx(expected.points)


def test_a_form_of_the_first_release_works_and_says_what_it_lacks():
    answer = command("advise", OLD_FORM, "--json")
    assert len(answer.json["lineup"]) == 11
    assert "only some of the league's settings" in answer.err


def test_a_template_that_was_typed_in_has_its_own_rules(saved):
    positions, ages, levels = zip(
        *(details.split("-") for details in b.ELEVEN.values()), strict=True
    )
    typed = scripted(
        blank_form(),
        form_club="A",
        form_session=1,
        team_player=list(b.ELEVEN),
        team_position=list(positions),
        team_age=list(ages),
        team_level=[int(level) for level in levels],
        match1_venue="home",
        rule_home_points=3,
        record_ban=[None, 1],
    )
    found = command("advise", saved(typed), "--json").json
    assert set(found["lineup"]) == b.ELEVEN.keys() - {"D1"}
    assert sum(found["home"]) == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--match", "Cup"], "no Cup fixture this session, only Match 1 and Match 2"),
        (["--match", "3"], "'3' is not a match"),
        (["--against", "7-20-20"], "'7-20-20' is not a line-up"),
    ],
)
def test_a_faulty_option_is_refused(saved, words, cause):
    answer = command("advise", saved(write_form(b.briefing())), *words)
    assert (answer.status, answer.out) == (2, "")
    assert cause in answer.err


def test_a_file_that_is_no_form_and_a_squad_without_a_legal_team_are_refused(saved, tmp_path):
    assert command("advise", tmp_path / "absent.xlsx").status == 2
    assert command("advise", saved(b"words")).status == 2
    assert command("advise", saved(blank_form())).status == 2
    strong = {name: "GK-I-1" if name == "G" else "MF-I-10" for name in b.ELEVEN}
    answer = command("advise", saved(write_form(b.briefing(b.club(players=b.squad(strong))))))
    assert answer.status == 2
    assert "No line-up of this squad keeps 3:1" in answer.err
