"""An export holds the whole league, and reads back as exactly that league."""

import dataclasses
import typing
from dataclasses import replace

import pytest

from tests.support import variants
from tests.support.builders import after, played, player
from tests.support.league_books import Typed, read_back
from tests.support.zine_books import from_the_zine
from united_xl.model.club import Came, Coach, Deduction
from united_xl.model.correspondence.arrivals import Code
from united_xl.model.correspondence.press import Comment, Edit
from united_xl.model.decisions import ClubChange, ClubValue, Decisions, PlayerChange, PlayerValue
from united_xl.model.division_plan import DivisionPlan, NewClub, Resize
from united_xl.model.league import (
    Answer,
    Applicant,
    Editorial,
    Excused,
    FreeAgent,
    League,
    Lot,
    VetoReason,
)
from united_xl.model.notation import DF, FW, GK, MF, SW, Slot, parse_details
from united_xl.model.settings import Settings, described
from united_xl.rules.decide import decide
from united_xl.rules.market.deals import pair
from united_xl.rules.session import play_session
from united_xl.workbooks.league import write_league
from united_xl.workbooks.league.layout import FORMAT

HOUSE = {"free_agency": True, "golden_minutes": True}


def again(league):
    return read_back(write_league(league)).league


@pytest.mark.parametrize("sessions", range(12))
def test_an_export_of_any_session_is_the_same_league_and_plays_alike(sessions):
    league, orders, outcome = played(sessions + 1, **HOUSE)[-1]
    founding = read_back(write_league(league))
    assert founding.league == league
    assert founding.assumed == ()
    assert play_session(founding.league, orders) == outcome


def test_an_export_reads_back_through_a_cup_with_byes():
    for sessions in (4, 5, 6):
        league = after(sessions, divisions=1, size=10)
        assert again(league) == league
    assert any(fixture.slot == "Cup" and fixture.winner for fixture in league.fixtures)


def rich_leagues():
    """In a later season and in its close season, with something in every corner."""
    league = after(8, **HOUSE)
    first, second, *rest = league.clubs
    star = player(
        "=1+1", "DF/MF-II-11", dp=14, ban=2, injured=True, coached=3, goals=4, career_goals=9,
        practice={FW: 5}, came=Came.DEAL, former_name="007",
    )  # fmt: skip
    young = player("None", "GK/SW-A-0", practice={SW: 2}, asking=0)
    first = replace(
        first.plus(star).plus(young), kicker=star.name, last_lineup={star.name: MF},
        last_offside=True, coach=Coach((GK, FW), 12, 0.5, "<r>Old</r>"), support_vp=3, nl_sales=1,
        discoveries=9, league_dp=18, nmrs=2, nmrs_in_a_row=2, flagged=True, vp=2.5, manager="-",
        former_name="3. FC Bodø/Glimt", shows_address=True, own_team=True,
        deductions=(Deduction(1, 30), Deduction(2, -1)),
    )  # fmt: skip
    match = next(f for f in league.coming_fixtures if f.slot == "Cup")
    top, *others = league.history.standings
    league = replace(
        league,
        clubs=(first, replace(second, manager="", email="", computer=True), *rest),
        seed="00123456789012345678901234567890",
        settings=league.settings.changed({"movement": "1:6>2, 2:1>1", "red_percent": 1.25}),
        lots=(Lot(2, parse_details("SW-SA-0"), tied=True), Lot(7, parse_details("DF/FW-V-3"))),
        waiting_list=(
            Applicant("Nguyên Lê", "le@example.org"),
            Applicant("1e5", "", False, first.name),
        ),
        leaving=(first.name,),
        deadline="2031-03-04 18:00",
        next_deadline="3-1",
        editorial=Editorial("Two lines,\n\nand a gap.", "=SUM(A1)"),
        last_editorial=Editorial("Before", "Sorry"),
        vetoes=(pair(first.name, second.name),),
        veto_reasons=(VetoReason(pair(first.name, second.name), "=Far too cheap"),),
        history=replace(league.history, standings=(replace(top, points=-2, deducted=20), *others)),
        answers=(Answer(Code("x1", ("x2", "x3")), True), Answer(Code("x4"), False)),
        excused=(second.name, first.name),
        excused_later=(Excused(first.name, league.season + 1, 2),),
        edits=(Edit(2, first.name, "p1", "=1\n2"), Edit(3, second.name, "p2", printed=False)),
        comments=(Comment(2, Slot.FIRST, first.name, "1-0"),),
        hand_scores=(replace(match, score=(1, 1), winner=match.away),),
        division_plan=DivisionPlan(
            Resize.ADD,
            (NewClub("=New", "007", "new@example.org"), *(NewClub(f"{n}.") for n in range(5))),
            computer=True,
            movement="2:6>3, 3:1>2",
        ),
    )
    closing = after(11, **HOUSE)
    club = closing.clubs[0]
    closing = replace(
        closing,
        division_plan=DivisionPlan(Resize.DROP),
        lots=(Lot(1, Coach((GK, DF), 12, 1.5, "Coach")),),
        free_agents=(FreeAgent(club.name, club.players[0].name, club.players[0].positions),),
    )
    return [league, closing, from_the_zine(after(4)).read().league]


def model_fields(kind):
    """Every (class, field) that a value of this type can hold."""
    if not dataclasses.is_dataclass(kind):
        return {each for part in typing.get_args(kind) for each in model_fields(part)}
    hints = typing.get_type_hints(kind)
    return {(kind, name) for name in hints}.union(*map(model_fields, hints.values()))


def fields_in_use(value):
    """Every (class, field) that is away from its default somewhere in this value."""
    if isinstance(value, tuple | list):
        return set().union(*map(fields_in_use, value))
    used = set()
    for field in dataclasses.fields(value) if dataclasses.is_dataclass(value) else ():
        made = field.default_factory is not dataclasses.MISSING
        if getattr(value, field.name) != (field.default_factory() if made else field.default):
            used |= {(type(value), field.name)} | fields_in_use(getattr(value, field.name))
    return used


def test_every_field_of_the_model_is_carried():
    """A new field fails here until rich_leagues gives it a value and the export carries it."""
    leagues = rich_leagues()
    made_anew = {(League, "key_secret")}  # the keys themselves are carried
    assert model_fields(League) - made_anew - fields_in_use(leagues) == set()
    assert [again(league) for league in leagues] == leagues


def test_every_setting_is_carried():
    def other(setting):
        if isinstance(setting.default, bool):
            return not setting.default
        if setting.key == "time_zone":
            return "America/New_York"
        if isinstance(setting.default, str):
            return setting.choices[1] if setting.choices else "none"
        return setting.default - 1 if setting.default == 100 else setting.default + 1

    settings = Settings(**{setting.key: other(setting) for setting in described(Settings())})
    assert again(replace(after(0), settings=settings)).settings == settings


def test_an_empty_market_and_an_empty_list_of_free_agents_stay_empty():
    closing = after(5, **HOUSE)
    assert closing.free_agents
    for league in (replace(after(1), lots=()), replace(closing, lots=(), free_agents=())):
        assert again(league) == league


def test_exceptions_of_the_gm_read_back_even_before_the_first_session():
    league = after(0)
    club = league.clubs[0]
    decisions = Decisions(
        player_changes=(PlayerChange(club.name, club.names[0], PlayerValue.LEVEL, 12, "A gift"),),
        club_changes=(ClubChange(club.name, ClubValue.GPP, 77, "A gift"),),
    )
    changed = decide(league, decisions).league
    assert changed.clubs[0].players[0].level == 12
    assert again(changed) == changed


def test_an_ordinary_export_is_still_checked_after_an_edit():
    book = Typed(**variants.values(write_league(after(0))))
    cell = book.set("Players", 2, "Level", 11)
    assert "at most" in book.faults()[cell]


def test_a_newer_format_is_refused_and_nothing_else_is_said():
    book = Typed(**variants.values(write_league(after(0))))
    cell = book.set("League", *book.rows("League", Key="Format"), "Value", FORMAT + 1)
    book.set("Players", 2, "Age", "a new kind")
    assert list(book.faults()) == [cell]


def test_a_given_seed_goes_before_the_workbooks():
    assert read_back(write_league(after(1)), "other").league == replace(after(1), seed="other")


@pytest.mark.parametrize("change", [*variants.RETYPED, *variants.MOVED, *variants.TABLES])
def test_other_spellings_and_layouts_change_nothing(change):
    league = after(3, divisions=1)
    assert read_back(change(write_league(league))).league == league


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_an_export_saved_by_libreoffice_is_the_same_league(office, tmp_path, extension):
    league = rich_leagues()[0]
    data = variants.through_libreoffice(office, write_league(league), extension, tmp_path)
    assert read_back(data).league == league
