"""Forms, starting teams, league workbooks and masters: each variant reads as the clean file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO

import openpyxl
import pytest

from tests.support import builders, variants
from united_xl.demo.managers import all_orders
from united_xl.model import decisions as entry
from united_xl.model.league import Applicant
from united_xl.model.notation import Slot, parse_details
from united_xl.model.settings import Settings
from united_xl.rules.briefing import briefings
from united_xl.sheets.files import read_book
from united_xl.workbooks.form import identify, read_orders, write_form
from united_xl.workbooks.league import blank_team, read_league, write_league
from united_xl.workbooks.league.team.read import read_team
from united_xl.workbooks.master.entries import read_entries
from united_xl.workbooks.master.view import MasterView
from united_xl.workbooks.master.write import write_master

ODD_NAMES = ["Warp 9", "007", "None", "Songo'o", "Nguyên Lê", "CON", "=1+1", "<b>", "9"]


@dataclass(frozen=True)
class Kind:
    """A clean file, how it is read, and what was put in it."""

    data: bytes
    read: Callable
    meant: object

    def gives(self, data):
        return self.read(read_book("sent.xlsx", data))


def with_odd_names(league):
    first, *others = league.clubs
    renamed = (replace(p, name=name) for p, name in zip(first.players, ODD_NAMES, strict=False))
    players = (*renamed, *first.players[len(ODD_NAMES) :])
    odd = replace(first, players=players, cash=1200, last_lineup={}, kicker="")
    return replace(league, clubs=(odd, *others))


def unordered(orders):
    """A form lists the picks in the order of the squad, whatever order they were made in."""
    lineups = {
        slot: replace(lineup, picks=frozenset(lineup.picks), boosts=frozenset(lineup.boosts))
        for slot, lineup in orders.lineups.items()
    }
    return replace(orders, lineups=lineups)


def form(league, choose):
    club, orders = choose(all_orders(league).items())
    briefing = briefings(league)[club]

    def read(book):
        said, found = identify(book), read_orders(book, briefing)
        faults = tuple(f for f in found.unreadable if f.is_error or f.place.sheet != "My notes")
        return said.league, said.club, said.session, said.key, unordered(found), faults

    meant = league.name, club, league.session, briefing.club.key, unordered(orders), ()
    return Kind(write_form(briefing, orders), read, meant)


def fullest(orders):
    return max(orders, key=lambda sent: (len(sent[1].deals), len(sent[1].bids)))


@cache
def order_form():
    return form(builders.after(2), fullest)


@cache
def form_with_odd_names():
    league = with_odd_names(builders.after(0))
    return form(league, lambda sent: next(s for s in sent if s[0] == league.clubs[0].name))


@cache
def close_season_form():
    return form(builders.after(5, free_agency=True), fullest)


@cache
def starting_team():
    players = with_odd_names(builders.after(0)).clubs[0].players
    blank = openpyxl.load_workbook(BytesIO(blank_team(Settings())), data_only=True)
    first = {cell.value: cell for row in reversed(list(blank.active)) for cell in reversed(row)}
    first["Club"].offset(column=1).value = "3. FC Bodø/Glimt"
    for row, player in enumerate(players, 1):
        typed = player.name, str(player.positions[0]), str(player.age), player.level
        for column, value in enumerate(typed):
            cell = first["Player"].offset(row, column)
            cell.value, cell.data_type = value, "s" if isinstance(value, str) else "n"

    def read(book):
        team = read_team(book, Settings(), findings := [])
        return team.club, team.players, findings

    return Kind(variants.saved(blank), read, ("3. FC Bodø/Glimt", players, []))


@cache
def league_workbook():
    league = with_odd_names(builders.after(2, divisions=1))
    return Kind(write_league(league), lambda book: read_league(book, None).league, league)


@cache
def master():
    chronicle = builders.chronicle(1, divisions=1)
    one, other = chronicle.league.clubs[:2]
    match = next(f for f in chronicle.league.fixtures if f.session == 2 and f.slot is Slot.FIRST)
    pending = entry.Decisions(
        settings=(entry.SettingChange("start_cash", 1200), entry.SettingChange("vp_win", 1.5)),
        deadline="Friday at noon",
        waiting_list=(Applicant("Nguyên Lê", "le@example.org"),),
        support=(entry.Support(one.name, 2),),
        additions=(entry.Addition(one.name, "007", parse_details("DF-I-7"), "Left out"),),
        club_changes=(entry.ClubChange(other.name, entry.ClubValue.CASH, 1200, "A fine"),),
        hand_scores=(entry.HandScore(match.home, Slot.FIRST, (3, 1), "Rolled by hand"),),
        renames=(entry.Rename(other.name, "3. FC Bodø/Glimt"),),
    )
    data = write_master(MasterView(chronicle, "stamp", pending=pending))

    def read(book):
        return read_entries(book, chronicle.league)

    return Kind(data, read, (pending, []))


KINDS = (order_form, starting_team, league_workbook, master)
MORE_FORMS = (form_with_odd_names, close_season_form)


@pytest.mark.parametrize("kind", KINDS + MORE_FORMS)
def test_the_clean_file(kind):
    assert kind().gives(kind().data) == kind().meant


@pytest.mark.parametrize("variant", variants.SAVED + variants.RETYPED + variants.MOVED)
@pytest.mark.parametrize("kind", KINDS)
def test_a_variant(kind, variant):
    assert kind().gives(variant(kind().data)) == kind().meant


@pytest.mark.parametrize("variant", [*variants.RETYPED, variants.numbers_export])
@pytest.mark.parametrize("kind", MORE_FORMS)
def test_a_variant_of_another_form(kind, variant):
    assert kind().gives(variant(kind().data)) == kind().meant


def test_a_league_workbook_with_its_columns_in_another_order():
    kind = league_workbook()
    assert kind.gives(variants.reordered_columns(kind.data)) == kind.meant


def test_a_master_with_its_columns_in_another_order():
    sheets = variants.values(master().data)
    mirrored = {name: [row[::-1] for row in sheets[name]] for name in sheets if name != "Desk"}
    assert master().gives(variants.workbook(sheets | mirrored)) == master().meant


@pytest.mark.parametrize("extension", ["ods", "xls", "xlsm"])
@pytest.mark.parametrize("kind", KINDS)
def test_saved_by_libreoffice(kind, extension, office, tmp_path):
    data = variants.through_libreoffice(office, kind().data, extension, tmp_path)
    assert kind().gives(data) == kind().meant
