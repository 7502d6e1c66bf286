"""The macro edition of the order form, run by LibreOffice and judged by its effects."""

import pytest

from tests.support.builders import ELEVEN, briefing, lineup
from tests.support.programs.libreoffice import OfficeError, wait_until
from united_xl.model.notation import Slot
from united_xl.model.orders import Orders
from united_xl.sheets.files import open_book
from united_xl.workbooks.form.read.orders import read_orders
from united_xl.workbooks.form.write.workbook import blank_form, write_form

pytestmark = pytest.mark.libreoffice


@pytest.fixture
def form(tmp_path):
    """A legal form for a session with a cup match."""
    path = tmp_path / "form.xlsm"
    orders = Orders(lineups=dict.fromkeys((Slot.FIRST, Slot.SECOND, Slot.CUP), lineup()))
    path.write_bytes(write_form(briefing(cup=True), orders, macros=True))
    return path


def row_of(book, player):
    return book.cells("team_player").index(player)


def test_check_lists_the_faults_and_jumps_to_the_first(office, form):
    with office.open(form) as book:
        book.select("form_club")
        book.run("FormButtons.CheckLineups")
        assert book.selection() == book.address("form_club")
        assert book.run("FormButtons.FaultList").startswith("Ready")

        book.set("match2_hardness", 11, index=3)
        book.set("cup_gpp", 1, index=0)
        book.select("bid_lot")
        book.run("FormButtons.CheckLineups")
        assert book.selection() == book.address("match2_hardness", 3)
        faults = [text for text in book.cells("fault_text") if text]
        assert book.run("FormButtons.FaultList").split("\n\n")[1:] == faults
        assert [fault.partition(".")[0] for fault in faults] == ["Match 2", "Cup"]


def test_a_long_list_of_faults_fits_its_box(office, form):
    with office.open(form) as book:
        for index in range(16):
            book.set("bid_lot", 99, index)
        for index in range(len(ELEVEN)):
            book.set("team_sell", "Yes", index)
        listing = book.run("FormButtons.FaultList")
        *shown, more = listing.split("\n\n")[1:]
        assert len(listing) < 1000
        assert more == f"And {book.get('fault_count') - len(shown)} more."


def test_copy_goes_from_match_to_match_and_leaves_the_extras(office, form):
    with office.open(form, hidden=False) as book:
        book.set("team_match1", "MF", row_of(book, "D4"))
        book.set("team_match1", None, row_of(book, "F1"))
        book.set("match1_offside", "Yes")
        book.set("match1_gpp", 2, index=2)
        first = book.cells("team_match1")
        book.select("form_club")

        book.run("FormButtons.CopyLineup")
        assert (book.cells("team_match2"), book.get("match2_offside")) == (first, "Yes")
        assert book.cells("team_cup") != first
        assert not any(book.cells("match2_gpp"))
        assert not book.get("match2_verdict").startswith("OK")
        book.run("FormButtons.CopyLineup")
        book.save()
    cup = read_orders(open_book(form), briefing(cup=True)).lineups[Slot.CUP]
    assert (len(cup.picks), cup.offside) == (len(ELEVEN) - 1, True)


def test_copy_fills_no_match_that_is_not_played(office, tmp_path):
    path = tmp_path / "form.xlsm"
    orders = Orders(lineups={Slot.FIRST: lineup()})
    path.write_bytes(write_form(briefing(), orders, macros=True))
    with office.open(path) as book:
        book.run("FormButtons.CopyLineup")
        assert book.cells("team_match2") == book.cells("team_match1")
        book.save()
    with office.open(path, hidden=False) as book:
        book.set("team_match1", None)
        book.select("team_match2")
        book.run("FormButtons.CopyLineup")
        assert book.get("team_match2") == "GK"
        assert not any(book.cells("team_cup"))


def test_the_blank_form_has_the_macros_too(office, tmp_path):
    path = tmp_path / "blank.xlsm"
    path.write_bytes(blank_form(macros=True))
    with office.open(path) as book:
        book.run("FormButtons.CheckLineups")
        assert book.selection() == book.address("form_club")


@pytest.mark.screen
def test_a_person_is_warned_on_saving_an_illegal_form(desk, form):
    def save(answer):
        desk.save()
        assert "Save it all the same?" in desk.answer(answer)

    issued = form.read_bytes()
    with desk.open(form) as book:
        book.set("match2_hardness", 11, index=3)
        save("No")
        wait_until(lambda: book.selection() == book.address("match2_hardness", 3), "it jumps")
        assert form.read_bytes() == issued
        save("Yes")
        wait_until(lambda: not book.is_modified(), "the form is saved")

    with desk.open(form) as book:  # LibreOffice's own save must not cost the buttons or the warning
        desk.click_for_question("Check line-ups")
        assert "Match 2" in desk.answer("OK")
        book.set("match2_hardness", 12, index=3)
        save("No")
        with pytest.raises(OfficeError, match="locked"):
            book.set("match1_verdict", "OK")
