"""Forms opened and filled in in LibreOffice, as a manager would. Nothing forces a recalculation."""

import os

import pytest

from tests.support import builders
from tests.support.forms import gist
from tests.support.gm import gm_after
from tests.support.random_forms import random_form
from united_xl.model.events import Match
from united_xl.model.notation import MF, SW, Slot
from united_xl.model.orders import Discovery, LineupOrder, Orders, Pick
from united_xl.rules.briefing import briefings
from united_xl.rules.lineup import repair
from united_xl.rules.lineup.selection import selection
from united_xl.sheets.files import open_book
from united_xl.workbooks.form import identify, read_orders, write_form
from united_xl.workbooks.form.checks import checks_for, wording
from united_xl.workbooks.form.stamp import read_stamp
from united_xl.workbooks.form.write import content
from united_xl.workbooks.form.write.workbook import contents

SAMPLE = int(os.environ.get("UNITED_XL_FORMS", "120")) // 40


def type_in(book, entries):
    for name, values in entries.items():
        for index, before in enumerate(book.cells(name)):
            value = values[index] if index < len(values) else None
            if (None if value == "" else value) != before:
                book.type(name, "" if value is None else str(value), index)


@pytest.mark.parametrize("seed", range(SAMPLE))
def test_libreoffice_shows_what_the_engine_finds_as_the_orders_are_typed(office, tmp_path, seed):
    briefing, orders = random_form(seed)
    layout, expected = contents(briefing, orders)
    shown = [name for name in checks_for(layout).shown if not name.endswith("_flags")]
    # It comes with other line-ups in place, so that there are stored results to go stale.
    path = tmp_path / "form.xlsx"
    picks = tuple(Pick(player.name, player.positions[0]) for player in briefing.club.players[:11])
    before = Orders(lineups={match.slot: LineupOrder(picks) for match in briefing.matches})
    path.write_bytes(write_form(briefing, before))
    with office.open(path) as book:
        type_in(book, content.entries(briefing, orders))
        seen = gist({name: book.cells(name) for name in shown})
    assert seen == gist({name: expected.get(name, ()) for name in shown})


def test_a_form_filled_in_and_saved_by_libreoffice_goes_through_run(office, tmp_path):
    gm = gm_after(0, tmp_path / "league")
    for form in gm.inbox.iterdir():
        form.unlink()
    league = gm.league
    club = league.clubs[0]
    (issued,) = (
        path
        for path in (gm.outbox / "clubs").iterdir()
        if identify(open_book(path)).club == club.name
    )
    briefing = briefings(league)[club.name]
    places = strongest(briefing)
    picks = tuple(Pick(*pick) for pick in places.items())
    lineup = LineupOrder(picks, offside=SW not in places.values())
    orders = Orders(
        discoveries=(Discovery("007", (MF,)),),
        lineups={match.slot: lineup for match in briefing.matches},
    )
    with office.open(issued) as book:
        type_in(book, content.entries(briefing, orders))
        assert book.get("match1_verdict").startswith("OK")
        totals = book.cells("match1_total")
        book.save(gm.inbox / "my orders.xlsx")

    gm.does("run", "--force")
    assert gm.league.club(club.name).player("007").positions == (MF,)
    (team,) = (
        side.sheet
        for match in gm.chronicle.chapters[-1].each(Match)
        for side in (match.home, match.away)
        if side.sheet.club == club.name and match.fixture.slot is Slot.FIRST
    )
    assert {player.name for player in team.players} == {pick.player for pick in picks}
    assert team.strength.offside == lineup.offside
    assert sum(team.strength.total) >= sum(totals) > 0  # unspent VP may add a level


def strongest(briefing):
    choice = selection(briefing.club, {}, briefing.settings)
    return repair.balanced(repair.strongest_lineup(choice), choice)


@pytest.mark.parametrize("extension", ["xlsx", "ods", "xls"])
def test_a_form_that_is_only_saved_stays_untouched_with_its_remarks(office, tmp_path, extension):
    def annotated(writer):
        sheet = writer.sheet("Report")
        sheet.write_comment("B2", "Why?")
        sheet.insert_textbox("D4", "Good luck")

    briefing = next(iter(briefings(builders.after(2)).values()))
    path = tmp_path / "sent.xlsx"
    path.write_bytes(write_form(briefing, report=annotated))
    with office.open(path) as book:
        book.call("recalculate")
        assert book.get("form_banner") != wording.DAMAGED
        saved = open_book(book.save(tmp_path / f"saved.{extension}"))
    orders = read_orders(saved, briefing)
    assert read_stamp(saved) == read_stamp(open_book(path))
    assert (orders.untouched, orders.unreadable, orders.lots_shown) == (True, (), briefing.lots)
    remarks = {remark.text: remark.place.cell for remark in orders.remarks}
    assert remarks == {"Why?": "B2"} | ({} if extension == "xls" else {"Good luck": None})
