from tests.support.builders import briefing, lineup
from tests.support.gm import form, gm_after
from tests.support.publishing import at
from united_xl.model.findings import Finding, Place
from united_xl.model.notation import Slot
from united_xl.model.orders import Bid, Coaching, DealLine, Direction, Orders
from united_xl.reports.receipt import receipt
from united_xl.rules.judge import judge


def test_a_receipt_says_what_arrived():
    orders = Orders(
        coaching=(Coaching("D1"),),
        lineups={Slot.FIRST: lineup(offside=True, home={"DF": 3, "FW": 4})},
        bids=(Bid(2, 300, "Visser"),),
    )
    lines = receipt(briefing(deadline="Friday"), ["mine.xlsx"], orders, []).splitlines()
    assert {
        "Your orders have arrived, and nothing is wrong with them.",
        "- mine.xlsx",
        "Coach: D1",
        "Match 1  #[home, against B]",
        "SW: *OFFSIDE*",
        "DF: D1, D2, D3, D4  #[5+5+5+5 = 20; 23 with 3 home points]",
        "Home: DF 3, FW 4",
        "Bid: lot 2, 300, Visser",
        "Deadline: Friday",
    } <= set(lines)
    assert lines[-3:] == ["END", "", "Deadline: Friday"]


def test_it_gives_every_finding_with_its_rule_cell_and_consequence():
    own = briefing()
    lopsided = lineup(D3="FW", D4="FW", M3="FW", gpp={"FW": 10})  # 37 against 10
    orders = Orders(
        coaching=(Coaching("Nobody", **at("E9")),),
        lineups={Slot.FIRST: lineup(M1="DF", M2="DF", M3="DF"), Slot.SECOND: lopsided},
    )
    findings = judge(own, orders).findings
    text = receipt(own, ["form.xlsx"], orders, findings)
    assert {"2.3", "3.3", "4.1"} <= {finding.rule for finding in findings}
    assert f"with {sum(finding.is_error for finding in findings)} errors" in text
    assert "cell E9" in text
    for finding in findings:
        assert f"{finding.message.removesuffix('.')}, rule {finding.rule}." in text
        assert finding.action in text


def test_a_form_that_cannot_be_used_is_not_acknowledged():
    stale = Finding("This form is for session 1.", "The file is not used.", Place("old.xlsx"))
    text = receipt(briefing(session=2), ["old.xlsx"], None, [stale])
    assert "Your orders cannot be used" in text
    assert "have arrived" not in text
    assert "old.xlsx: This form is for session 1." in text


def test_a_receipt_is_the_same_whatever_the_other_side_of_a_deal_sends(tmp_path):
    gm = gm_after(0, tmp_path / "league")
    league = gm.league
    buyer, seller = league.clubs[:2]
    who = seller.players[-1]

    def sends(club, other, direction, price):
        orders = Orders(
            deals=(DealLine(other.name, direction, who.name, who.details, price=price),)
        )
        (gm.inbox / f"{club.name}.xlsx").write_bytes(form(league, club, orders))
        gm("check")
        return (gm.outbox / "receipts" / f"{buyer.name}.txt").read_text(encoding="utf-8")

    for file in gm.inbox.iterdir():
        file.unlink()
    alone = sends(buyer, seller, Direction.BUY, 100)
    assert f"buy {who.name} ({who.details}, 0 DP, coached 0) from {seller.name} for 100" in alone
    assert sends(seller, buyer, Direction.SELL, 100) == alone
    assert sends(seller, buyer, Direction.SELL, 200) == alone
