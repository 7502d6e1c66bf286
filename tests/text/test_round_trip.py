"""Any orders, printed and read again, are the same orders: whatever the names and the mail did."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.builders import briefing, club, played, player
from tests.support.forms import orders_in
from tests.support.typed import in_a_quote, in_form_order, read_text, reflowed, wrapped
from united_xl.model import orders as o
from united_xl.model.club import Coach
from united_xl.model.league import FreeAgent, Lot
from united_xl.model.names import name_key
from united_xl.model.notation import DF, GK, MF, POSITIONS, SW, Slot, parse_details
from united_xl.model.team import Extra
from united_xl.rules.briefing import briefings
from united_xl.rules.session import play_session
from united_xl.text.frame import block_to_edit, print_block
from united_xl.text.read.blocks import find_blocks
from united_xl.text.read.orders import read_block
from united_xl.workbooks.form import write_form

KEY = "K-F804-0981-6AD9-2855"
PIECES = [
    *("Smith", "van", "'t", "O’Neil", "Söletti", "Иванов", "李明", "محمد", "Jean-Paul", "ß", "İ"),
    *(",", ";", "#", "#[", "]", '"', '""', "“a”", "(", ")", "(o.o.p)", "(7)", "+2", "?", ">", ":"),
    *("-", "--", "*", "_", "\\", ".", "9", "007", "2", "1,200", "DF-I-7", "4 DP", "Kfl", "none"),
    *("from", "to", "for", "with", "if", "and", "or", "lot 3", "if lost 3", "sell", "wrote:"),
    *("END", "End.", "ORDERS", "same as match 1", "Match 2", "Cup", "Super", "Session 4", "Key:"),
    *("Coach", "Coach:", "GK", "FW", "GK/SW", "Home", "Check", "*OFFSIDE*", "offside", "Lot"),
]
DETAILS = [parse_details(text) for text in ("DF-I-7", "GK/SW-SA-0", "MF/FW-III-10")]


def awkward_names(dice, count):
    names = {}
    while len(names) < count:
        name = dice.choice([" ", " ", ""]).join(dice.choices(PIECES, k=dice.choice([1, 1, 2, 3])))
        names.setdefault(name_key(name), name)
    return list(names.values())


def awkward_case(seed):
    """A briefing and orders, legal or not, of every kind."""
    dice = Random(seed)
    names = awkward_names(dice, 24)
    own, new, clubs, others = names[:13], names[13:16], names[16:19], names[19:]
    players = [player(name, f"{dice.choice(POSITIONS)}-I-{dice.randint(1, 9)}") for name in own]
    agents = tuple(FreeAgent(dice.choice(clubs[1:]), name, (DF,)) for name in others)
    lots = (Lot(1, dice.choice(DETAILS), tied=True), Lot(2, Coach((GK, MF), 11, 0.5)))
    is_close = dice.random() < 0.3
    brief = briefing(club(clubs[0], players, key=KEY, kicker=own[0]), cup=not is_close)
    brief = replace(brief, clubs=tuple(clubs), lots=lots, is_close_season=is_close)
    brief = replace(brief, free_agents=agents, topscorers=tuple(own[:2]))

    def some(make, names):
        return tuple(map(make, dice.sample(names, dice.randint(0, 3))))

    def count():
        return dice.choice([0, 1, 12, 450, 1200, None])

    def deal(name):
        way = dice.choice([*o.Direction, *o.Direction, None])
        details = dice.choice([*DETAILS, None])
        return o.DealLine(dice.choice(names), way, name, details, count(), count(), count())

    def bid(name):
        conditions = some(lambda clause: o.Condition(clause, dice.randint(0, 9)), list(o.Clause))
        return o.Bid(dice.randint(0, 12), dice.choice([0, 7, 450, 1200]), name, conditions)

    found = some(lambda name: o.Discovery(name, dice.choice([(DF,), (GK,), (GK, SW)])), new)
    everyone = [*own, *(discovery.name for discovery in found)]

    def lineup():
        picks = [o.Pick(name, dice.choice(POSITIONS)) for name in dice.sample(everyone, 11)]
        spots = [(extra, at) for extra in Extra for at in POSITIONS if dice.random() < 0.2]
        boosts = tuple(o.Boost(*spot, dice.randint(1, 12)) for spot in spots)
        return o.LineupOrder(tuple(picks), boosts, dice.random() < 0.5)

    slots = [Slot.FIRST, Slot.SECOND, Slot.SUPER_CUP if is_close else Slot.CUP]
    orders = o.Orders(
        discoveries=found,
        coaching=some(lambda name: o.Coaching(name, dice.choice([1, 1, 2])), everyone),
        sales=some(o.Named, everyone),
        scout=o.Scout(dice.choice(names), dice.choice(slots), dice.choice(list(o.Currency))),
        lineups={slot: lineup() for slot in slots if dice.random() < 0.8},
        kickers=some(o.Named, everyone),
        deals=some(deal, [*names, ""]),
        bids=some(bid, [*names, ""]),
    )
    if is_close:
        wishes = some(lambda agent: o.Wish(agent.club, agent.player), agents)
        orders = replace(orders, topscorer=o.Named(own[1]), keep=o.Named(own[2]), wishes=wishes)
    last = {pick.player: pick.position for pick in lineup().picks if pick.player in own}
    words = (" ".join(dice.choices(PIECES, k=dice.randint(1, 30))) for _ in range(2))
    orders = replace(
        orders,
        offers=some(lambda name: o.Asking(name, dice.choice([0, 7, 1200])), everyone),
        show_address=dice.choice([None, o.ShowAddress()]),
        press=dice.choice([None, o.Piece(next(words)), o.Piece("\n".join(words) + " Press: x")]),
    )
    return replace(brief, club=replace(brief.club, last_lineup=last)), in_form_order(orders, brief)


def as_mailed(text, dice):
    yield text
    yield in_a_quote(wrapped(text, 1))
    yield in_a_quote(wrapped(in_a_quote(text), dice.randint(2, 80)), ">").replace("\n", "\r\n")
    yield f"Thanks!\n\nOn Friday the GM wrote:\n{in_a_quote(reflowed(text, dice.randint(2, 99)))}"


@pytest.mark.parametrize("seed", range(40))
def test_awkward_names_survive_printing_quoting_and_wrapping(seed):
    brief, orders = awkward_case(seed)
    standing = in_form_order(brief.standing_orders, brief)
    for printed, given in ((print_block(brief, orders), orders), (block_to_edit(brief), standing)):
        for text in as_mailed(printed, Random(seed)):
            (block,) = find_blocks(text)
            read = read_block(block, brief)
            assert (read.unreadable, read, read.lots_shown) == ((), given, brief.lots), text
            identity = (block.clubs[0], block.seasons, block.sessions, block.key, block.is_ours)
            assert identity == (brief.club.name, {1}, {1}, KEY, True), text


@pytest.mark.parametrize("session", [0, 2, 5])
def test_the_same_orders_as_text_and_as_a_form_play_the_same_session(session):
    league, sent, _ = played(6, divisions=1, free_agency=True)[session]
    briefs = briefings(league)
    forms = {c: orders_in(write_form(briefs[c], own), briefs[c]) for c, own in sent.items()}
    texts = {c: read_text(print_block(briefs[c], own), briefs[c]) for c, own in sent.items()}
    assert texts == forms
    by_text, by_form = play_session(league, texts), play_session(league, forms)
    assert by_text.league == by_form.league != league


@pytest.mark.parametrize("seed", range(25))
def test_only_findings_come_out_of_a_mangled_block(seed):
    dice = Random(seed)
    brief, orders = awkward_case(seed)
    for _ in range(8):
        text = print_block(brief, orders)
        for _ in range(dice.choice([1, 5, 40])):
            at, noise = dice.randrange(len(text)), dice.choice([*PIECES, KEY, "\n", "\0", "²", "٣"])
            text = (
                text[:at] + noise * dice.choice([0, 1, 1, 1, 90]) + text[at + dice.randrange(9) :]
            )
        for block in find_blocks(text):
            read = read_block(block, brief, "orders.txt")
            print_block(brief, read)  # which judges them too
            for finding in read.unreadable:
                line = int(finding.place.cell.removeprefix("line "))
                assert block.first_line <= line <= block.last_line
                assert KEY not in str(finding)
