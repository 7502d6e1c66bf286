"""Typed orders as people write them."""

import re
from dataclasses import replace

import pytest

from tests.support.builders import briefing, club, lineup, orders, squad
from tests.support.forms import orders_in
from tests.support.typed import in_a_quote, read_text, wrapped
from united_xl.model import orders as o
from united_xl.model.league import FreeAgent, Lot
from united_xl.model.notation import DF, Slot, parse_details
from united_xl.text.frame import block_to_edit, print_block
from united_xl.text.read.blocks import find_blocks
from united_xl.workbooks.form import write_form
from united_xl.workbooks.form.layout import PLAYER
from united_xl.workbooks.form.write.content import entries

KEY = "K-F804-0981-6AD9-2855"
DETAILS = parse_details("DF-I-7")
EXTRA = {"Van Dam": "DF-I-7", "O'Neil-Ash": "FW-I-1", "Bos, J": "FW-I-1", "Van Dam 2": "FW-I-1"}
BRIEF = replace(
    briefing(club("A", squad(**EXTRA), key=KEY), cup=True),
    clubs=("A", "B", "FC Zell"),
    lots=(Lot(3, DETAILS), Lot(5, DETAILS)),
)
HEAD = f"ORDERS A\nSeason 1, session 1\nKey: {KEY}\n"
BODY = """
Discover: Kid FW, Jan Rask GK/SW
Coach: D1, O'Neil-Ash
Sell: "Bos, J"
Scout: FC Zell, match 1, Kfl
Penalties: M1

Match 1
GK: G
SW: *OFFSIDE*
DF: D1, D2, D3, D4
MF: M1, M2, M3
FW: F1, F2,
    Kid (2e x)
GPP: MF 6, FW 2
Hardness: DF 2
Home: FW 7

Match 2: same as match 1
GPP: DF 1

Bid: lot 3, 450, Cruyff
Bid: lot 5, 300, Pele, if lost 3
Deal: sell Van Dam (DF-I-7, 4 DP, coached 1) to FC Zell for 200
"""
TEXT = f"{HEAD}{BODY}END"
TEAM = {"offside": True, "F3": None, "Kid": "FW"}
MEANT = orders(
    lineup(**TEAM, gpp={"MF": 6, "FW": 2}, hardness={"DF": 2}, home={"FW": 7}),
    lineup(**TEAM, gpp={"DF": 1}),
    discover={"Kid": "FW", "Jan Rask": "GK/SW"},
    coach=["D1", "O'Neil-Ash"],
    sell=["Bos, J"],
    kicker=["M1"],
    scout=o.Scout("FC Zell", Slot.FIRST, o.Currency.KFL),
    bids=(o.Bid(3, 450, "Cruyff"), o.Bid(5, 300, "Pele", (o.Condition(o.Clause.LOST, 3),))),
    deals=(o.DealLine("FC Zell", o.Direction.SELL, "Van Dam", DETAILS, 4, 1, 200),),
)


def read(lines, brief=BRIEF):
    return read_text(f"{HEAD}{lines}\nEND", brief)


def faults(given):
    return [(finding.place.cell, finding.message) for finding in given.unreadable]


def test_text_gives_what_the_form_gives():
    assert read_text(TEXT, BRIEF) == orders_in(write_form(BRIEF, MEANT), BRIEF) == MEANT


def other_case(text):
    new_names = "|".join(["Kid", "Jan Rask", "Cruyff", "Pele"])
    return re.sub(f"({new_names})|.", lambda m: m[1] or m[0].swapcase(), text)


HABITS = {
    "other case": other_case,
    "wide spacing": lambda text: text.replace(" ", " \t\u00a0").replace(",", " ,", 3),
    "tight spacing": lambda text: re.sub(r"([,:]) (?!J)", r"\1", text),
    "no colons": lambda text: text.replace(":", ""),
    "semicolons": lambda text: re.sub(",(?! J)", ";", text),
    "a phone": lambda text: re.sub('"(.*)"', r"“\1”", text).replace("'", "’").replace("-", "–"),
    "comments": lambda text: text.replace("\n", ' # Sell: D1, "or not\n'),
    "empty lines": lambda text: text.replace("\n", "\n\n"),
    "identity last": lambda text: f"orders A\n{BODY}Session 1\nKey {KEY}\nSeason 1\nend",
    "discoveries last": lambda text: re.sub(r"(?s)(Discover.*?\n)(.*)END", r"\2\1END", text),
    "notes": lambda text: text.replace("D2,", "D2 (o.o.p, 3x),").replace("M2,", "M2 5 (oop),"),
    "partly quoted": lambda text: in_a_quote(text, ">> ").replace(">> Coach", "Coach"),
    "extras on the heading": lambda text: text.replace("1\nGPP: DF", "1, GPP DF"),
    "in a letter": lambda text: f"Hello,\norders below.\n\n{text}\nSell: D1\nRegards",
    **{f"{n} wide": lambda text, n=n: wrapped(text, n) for n in (1, 9, 14, 22, 35)},
}


@pytest.mark.parametrize("habit", HABITS)
def test_habits_of_writing_change_nothing(habit):
    text = HABITS[habit](TEXT)
    (block,) = find_blocks(text)
    given = read_text(text, BRIEF)
    assert (faults(given), given) == ([], MEANT)
    assert (block.key.upper(), block.seasons, block.sessions) == (KEY, {1}, {1})


@pytest.mark.parametrize("nonsense", ["Coahc: D2, D3", "Caoch D2, D3", "good luck to you", "what"])
def test_a_line_that_cannot_be_read_is_quoted_and_costs_no_order(nonsense):
    lines = TEXT.split("\n")
    for at in range(1, len(lines)):
        if not lines[at - 1].endswith(","):
            given = read_text("\n".join([*lines[:at], nonsense, *lines[at:]]), BRIEF)
            message = f"'{nonsense}': this line cannot be read as an order."
            assert (faults(given), given) == ([(f"line {at + 1}", message)], MEANT)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Sell: Van Dan", "Van Dan is not in the squad (did you mean Van Dam?)"),
        ("Sell: 40", "40 is not in the squad"),
        ("Sell: 3 4", "3 4 is not in the squad"),
        ("Sell: D1 (if I win)", "is not in the squad"),
        ('Sell: "D1', "is not in the squad"),
        ("Discover: Kid", "his position"),
        ("Discover: Kid FW Tot MF", "his position"),
        ("Scout: B, match 3, VP", "'match 3' is not match 1"),
        ("Scout: B, match 1", "how you pay"),
        ("Bid: lot 3, 45O, Pele", "'45O' is not a number"),
        ("Bid: lot 3, 450.5, Pele", "not a whole number"),
        ("Bid: lot 3, 450,50, Pele", "write a bid like"),
        ("Bid: lot 3, 450, Pele, if cheap", "not a condition"),
        ("Bid: lot 5, 450, Pele, if lost 3\nand bougt at most 1", "not a condition"),
        ("Bid: lot 5, 450, Pele\nunless won 3", "write a bid like"),
        ("Keep: D1", "for the close season"),
        ("GK: G", "no heading"),
        ("Cup: same as match 2", "no such line-up"),
        ("Cup: same as cup", "no such line-up"),
    ],
)
def test_nothing_is_guessed(line, cause):
    given = read(f"{line}\nPenalties: M1")
    ((place, message),) = faults(given)
    assert (place, given) == ("line 4", orders(kicker=["M1"]))
    assert message.startswith(f"'{' '.join(line.split())}': ")
    assert cause in message


def test_a_faulty_name_leaves_the_rest_of_its_line():
    given = read("Coach: D1, Nobody,\n  Noone, D2")
    assert given == orders(coach=["D1", "D2"])
    assert [place for place, _ in faults(given)] == ["line 4", "line 5"]
    assert str(given.unreadable[0]).startswith("Coaching, orders.txt, line 4: 'Coach: D1, Nobody,'")


def test_the_list_of_a_misspelt_keyword_is_not_added_to_the_line_above():
    assert read("Sell:\nCaoch D1, D2") == read("Sell: Nobody\nCaoch D1, D2") == o.Orders()


@pytest.mark.parametrize("heading", ["Mach 2", "Match 3", "Second game"])
def test_a_misspelt_heading_does_not_spoil_the_match_above(heading):
    given = read(f"Match 1\nGK: G\nDF: D1\n{heading}\nGK: G\nMF: M1")
    assert [pick.player for pick in given.lineups[Slot.FIRST].picks] == ["G", "D1"]
    assert [place for place, _ in faults(given)] == ["line 7", "line 8", "line 9"]


def test_a_line_after_same_as_replaces_that_line():
    given = read_text(TEXT.replace("GPP: DF 1", "SW: D4\nFW: F3"), BRIEF)
    assert given.lineups[Slot.SECOND] == lineup(D4="SW", F1=None, F2=None)


def test_a_deal_line_that_cannot_be_read_voids_the_whole_deal():
    (line,) = read("Deal: sell D1 (DF-I-5) to FC Zell for lots").deals
    assert (line.club, line.price) == ("FC Zell", None)


@pytest.mark.parametrize("amount", ["1200", "1,200", "1.200", "1 200 Kfl", "1200,-"])
def test_sums_are_spelt_as_on_the_form(amount):
    assert read(f"Bid: 3, {amount}, Pele").bids == (o.Bid(3, 1200, "Pele"),)


def test_a_level_after_a_name_is_ignored_unless_it_is_part_of_the_name():
    assert read("Sell: Van Dam 7, Van Dam 2") == orders(sell=["Van Dam", "Van Dam 2"])


def test_a_discovery_with_a_name_that_is_taken_gets_a_numeral():
    given = read("Discover: G FW\nPenalties: G 2")
    assert given == orders(discover={"G 2": "FW"}, kicker=["G 2"])
    assert not given.unreadable[0].is_error


def test_a_wish_needs_its_club_only_where_two_have_that_name():
    agents = [FreeAgent(*names, (DF,)) for names in (("B", "X"), ("B", "Y"), ("FC Zell", "Y"))]
    given = read(
        "Wish: X, Y, Y from fc zell", replace(BRIEF, is_close_season=True, free_agents=agents)
    )
    assert given.wishes == (o.Wish("B", "X"), o.Wish("FC Zell", "Y"))
    assert "name the club" in faults(given)[0][1]


def test_squad_numbers_are_those_of_the_form():
    # The keeper is 1; the strongest DF is 2.
    assert read("Coach: 1, 2") == orders(coach=["G", "Van Dam"])
    assert "#[2 Van Dam, DF-I-7]" in block_to_edit(BRIEF)
    rows = entries(BRIEF, o.Orders())[PLAYER.name]
    assert [read(f"Sell: {n}").sales[0].player for n in range(1, len(rows) + 1)] == rows


def test_a_squad_number_means_what_the_block_showed():
    text = block_to_edit(BRIEF).replace("\nSell:", "\nSell: 2")
    later = replace(BRIEF, club=club("A", squad(**EXTRA, Keeper="GK-I-1")))
    assert read_text(text, later).sales == (o.Named("Van Dam"),)
    assert "numbers change" in faults(read_text(re.sub(r"#\[2 .*", "", text), later))[0][1]
    gone = replace(BRIEF, club=club("A"))
    assert "no longer in the squad" in faults(read_text(text, gone))[0][1]


def test_digits_that_are_one_players_name_and_anothers_number_need_quotes():
    brief = briefing(club("A", squad(**{"1": "FW-I-1"})))
    assert read("Sell: 1", brief).sales == ()
    assert read('Sell: "1"', brief).sales == (o.Named("1"),)


def test_the_lots_shown_are_those_in_the_comments():
    changed = replace(BRIEF, lots=(Lot(3, parse_details("GK-V-1")),))
    assert read_text(block_to_edit(BRIEF), changed).lots_shown == BRIEF.lots
    assert read_text(TEXT, changed).lots_shown is None


@pytest.mark.parametrize(
    "after",
    [
        "",
        "-- \nSell: D1",
        "Sent from my phone",
        "> Sell: D1",
        "-----Original Message-----\nSell: D1",
    ],
)
def test_without_end_a_block_stops_with_the_mail_or_at_its_signature(after):
    given = read_text(f"{HEAD}{BODY}{after}", BRIEF)
    (warning,) = given.unreadable
    assert (given, warning.message, warning.is_error) == (MEANT, "The block has no END.", False)


@pytest.mark.parametrize("line", ["Kye: {}", "Sell: {}", "Bid: lot 3, 5, {}", "Scout: {}, 1, VP"])
def test_the_key_is_repeated_in_no_finding_and_no_order(line):
    for key in (KEY, KEY.lower(), KEY.replace("-", "-\n", 2), KEY.replace("-", "")):
        assert "6ad9" not in repr(read(line.format(key))).lower()


def test_each_line_has_its_total_and_says_where_the_extras_went():
    brief = briefing(club("A", squad(G="GK-I-6", F1="FW-I-8", F2="FW-I-7", F3="DF-I-4")))
    text = print_block(brief, orders(lineup(gpp={"GK": 2, "FW": 2}, home={"FW": 7})))
    assert "Match 1  #[home, against B]\nGK: G  #[6; 7 with 2 GPP]\n" in text
    assert "FW: F1, F2, F3  #[8+7+3 = 18; 27 with 2 GPP and 7 home points]\n" in text


@pytest.mark.parametrize(
    ("old", "new"),
    [("450", "451"), ("Pele", "pele"), ("Sell", "# Sell"), ("Check", "# Check"), ("n 1", "n 2")],
)
def test_a_block_is_ours_until_anything_in_it_is_changed(old, new):
    text = print_block(BRIEF, MEANT)
    same = in_a_quote(wrapped(text, 30)).replace("*", "").replace("'", "’")
    assert [block.is_ours for block in find_blocks(f"{text.replace(old, new)}\n{same}")] == [
        False,
        True,
    ]


def test_prose_is_no_block():
    assert find_blocks("Orders for\nsession 4 follow.\nCoach: is ill\n\nORDERS\nto END") == []
