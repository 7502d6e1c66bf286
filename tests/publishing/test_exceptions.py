"""Who is told what of a deduction, a move and a veto."""

from dataclasses import replace

from tests.support import builders as make
from tests.support.gm import gm_after
from tests.support.master import decided
from tests.support.publishing import all_text, page_of, records, words
from united_xl.demo.run import send_forms
from united_xl.model.decisions import Addition, Adjustment, Balance, Decisions, PlayerMove, Veto
from united_xl.model.orders import DealLine, Direction, Orders
from united_xl.reports.public.gather import public_view
from united_xl.rules.season.standings import tables
from united_xl.workbooks.results import results_workbook


def test_the_zine_and_the_results_have_the_deduction_in_table_and_chart():
    story = make.chronicle(2)
    top = tables(story.league)[1][0]
    entry = Adjustment(top.club, Balance.POINTS, -20, "Bribery")
    story = decided(story, Decisions(adjustments=(entry,)))
    public = public_view(story)
    last = public.divisions[0].table[-1]
    assert (last.standing, last.places[-1]) == (
        replace(top, place=6, points=top.points - 20, deducted=20),
        6,
    )
    assert f"* Points deducted: {top.club} 20." in words(page_of(story))
    row = records(results_workbook(public), "Tables")[5]
    assert (row["Points"], row["Deducted"]) == (top.points - 20, 20)


def test_a_reason_reaches_the_clubs_concerned_and_nobody_else(tmp_path):
    gm = gm_after(0, tmp_path / "league")
    a, b, c, d, e, f = gm.league.clubs
    sold, moved = a.players[-1], next(p for p in c.players if not p.is_gk_or_sw)
    terms = sold.name, sold.details, 0, 0, 1
    for path in gm.inbox.iterdir():
        path.unlink()
    orders = {
        a.name: Orders(deals=(DealLine(b.name, Direction.SELL, *terms),)),
        b.name: Orders(deals=(DealLine(a.name, Direction.BUY, *terms),)),
    }
    send_forms(gm.root, gm.league, orders)
    gm.types(
        additions=(Addition(c.name, "Stand-in", moved.details, "Short"),),
        vetoes=(Veto(a.name, b.name, reason="Giveaway"),),
        moves=(PlayerMove(c.name, moved.name, d.name, "Handshake"),),
        adjustments=(Adjustment(e.name, Balance.POINTS, -2, "Bribery"),),
    )
    gm.does("run", "--force")
    texts = {name: " ".join(all_text(name, data)) for name, data in gm.files(gm.outbox).items()}

    def told(text):
        return {name for name in texts if text in texts[name]}

    def files(*clubs):
        return {path for x in clubs for path in (f"clubs/{x.name}.xlsx", f"mail/{x.name}.eml")}

    assert told("Giveaway") == told("forbidden this deal (Giveaway)") == files(a, b)
    assert told("Handshake") == files(c, d)
    assert told("Bribery") == files(e)
    assert told(f"Points deducted: {e.name} 2.") >= files(f) | {"public/zine.html"}
    assert "public/zine.html" in told(f"The GM moves {moved.name} from {c.name} to {d.name}.")
    gm.does("verify")
