"""Press, Note, Offer and Show address in typed orders."""

import pytest

from tests.support.builders import briefing, club, player, squad
from tests.support.typed import read_text, reflowed, wrapped
from united_xl.model import orders as o
from united_xl.text.frame import block_to_edit
from united_xl.text.keys import without_keys

KEY = "K-F804-0981-6AD9-2855"
BRIEFING = briefing(club(key=KEY))
BOAST = "We are #1, and we will never sell D1 or coach him; match 1 is the end. Orders are orders."


def read(lines, mailed=str):
    return read_text(mailed(f"ORDERS A\nSession 1\nKey: {KEY}\n{lines}\n\nEND"), BRIEFING)


@pytest.mark.parametrize("width", range(22, 60, 3))
@pytest.mark.parametrize("mailed", [wrapped, reflowed])
def test_no_word_of_a_piece_or_a_note_becomes_an_order(mailed, width):
    lines = f"Note: {BOAST}\nPress: {BOAST}\nCoach: F1"
    orders = read(lines, lambda text: mailed(text, width))
    assert orders == o.Orders(coaching=(o.Coaching("F1"),), press=o.Piece(BOAST))
    assert [note.text for note in orders.remarks] == [BOAST]
    assert not any(finding.is_error for finding in orders.unreadable)


def test_a_block_without_colons_keeps_its_bid_out_of_the_zine():
    orders = read("Press We deny it\nBid lot 1, 450, Pele\nOffer D1, 400\nShow address yes")
    assert orders == o.Orders(
        bids=(o.Bid(1, 450, "Pele"),),
        offers=(o.Asking("D1", 400),),
        show_address=o.ShowAddress(),
        press=o.Piece("We deny it"),
    )


def test_a_line_in_a_piece_that_looks_like_an_order_is_pointed_out():
    [warning] = read("Press: We deny it\nBid lot 1, 450, Pele").unreadable
    assert (warning.place.cell, warning.is_error) == ("line 5", False)


def test_a_piece_ends_at_a_line_up():
    orders = read("Press: We deny it\nMatch 1\nGK: G")
    assert (orders.press.text, len(orders.lineups)) == ("We deny it", 1)


@pytest.mark.parametrize(
    "line", ["Offer: D1", "Offer: D1, D2", "Offer: X, 4", "Show address: maybe"]
)
def test_a_faulty_line_makes_nothing_public(line):
    orders = read(line)
    assert orders == o.Orders()
    assert [finding.is_error for finding in orders.unreadable] == [True]


@pytest.mark.parametrize("empty_line", ["\n\n", "\n"])
def test_words_typed_after_the_hints_are_read_without_the_squad_below(empty_line):
    own = briefing(club(players=squad(Ace=player("No. #1: Ace", "GK-I-9")), key=KEY))
    text = block_to_edit(own).replace("GM]", "GM] Away").replace("characters]", "characters] Hi")
    orders = read_text(text.replace("\n\n", empty_line), own)
    assert (orders.press, orders.remarks) == (o.Piece("Hi"), (o.Remark("Away"),))


@pytest.mark.parametrize(
    "spelt",
    ["k f804 0981 6ad9 2855", "F804.0981.6AD9.2855", " ".join(KEY), "KF8040981\u200b6AD92855"],
)
def test_a_key_is_known_however_it_is_spelt(spelt):
    assert without_keys(f"It is{spelt}!", "K-0000-0000-0000-0001", KEY) == "It is[key]!"
