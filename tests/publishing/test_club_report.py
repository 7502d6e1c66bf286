import shutil
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from tests.support.builders import (
    alphabet_wins,
    chronicle,
    club,
    league,
    lineup,
    played,
    player,
    squad,
    with_scores,
)
from tests.support.gm import GM, form, gm_after
from tests.support.master import decided
from tests.support.publishing import at, one_session, report_workbook, sheets
from united_xl.model import decisions as d
from united_xl.model import orders as o
from united_xl.model.events import Account
from united_xl.model.findings import Topic
from united_xl.model.league import FreeAgent, Lot
from united_xl.model.notation import MF, Slot, parse_details
from united_xl.model.outcomes import OrderOutcome
from united_xl.model.settings import Settings
from united_xl.reports.club.gather import club_reports
from united_xl.reports.club.report import Fate
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Unusable
from united_xl.workbooks.form.read.identity import identify

BOTH = {Slot.FIRST: lineup(), Slot.SECOND: lineup()}
SPARE = parse_details("FW-II-7")


def fates(report, topic):
    return [(answer.fate, answer.why) for answer in report.answers if answer.topic is topic]


def report_on(own, start=None, **others):
    start = start or league(club("A", squad(Spare=str(SPARE)), vp=1.5))
    return club_reports(one_session(start, A=own, **others))["A"]


def test_an_order_that_stood_and_one_that_was_void_are_told_apart():
    report = report_on(
        o.Orders(
            coaching=(o.Coaching("G", **at("E5")), o.Coaching("D1", **at("E6"))),
            sales=(o.Named("Spare", **at("F16")), o.Named("F1", **at("F13"))),
            lineups=BOTH,
        )
    )
    assert fates(report, Topic.COACHING) == [
        (Fate.VOID, "Coaching G costs 2 VP, with 1 left (rule 4.1, Orders E5). G is not coached."),
        (Fate.DONE, "He gained 1 level."),
    ]
    sold, unsold = fates(report, Topic.SALES)
    assert sold == (Fate.DONE, "The NL paid 420 Kfl for him, as FW-II-7.")
    assert (unsold[0], "rule 2.3, Orders F13" in unsold[1]) == (Fate.VOID, True)
    assert report.departures == (("Spare", "Sold to the NL"),)
    assert {p.player.name: p.change for p in report.squad if p.change} == {"D1": 1}


def test_a_repaired_line_up_is_shown_as_it_played():
    start = league(club("A", squad(Spare=str(SPARE))))
    report = report_on(o.Orders(lineups=BOTH | {Slot.FIRST: lineup(F3=None)}), start)
    ((fate, why),) = fates(report, Topic.MATCH_1)
    assert (fate, "Spare comes in at FW" in why) == (Fate.CHANGED, True)
    assert [fate for fate, _ in fates(report, Topic.MATCH_2)] == [Fate.DONE]
    forwards = [row for row in sheets(report_workbook(report))["Report"] if row[:1] == ["FW"]]
    assert [(row[2], "Spare 7" in row[-1]) for row in forwards] == [(17, True), (15, False)]


def test_bids_are_answered_without_a_word_of_any_other_losing_bid():
    start = league(lots=tuple(Lot(number, SPARE) for number in range(1, 7)))
    unmet = (o.Condition(o.Clause.LOST, 1),)
    rows = [(300,), (100,), (150,), (120,), (5000,), (10, unmet)]
    ours = tuple(
        o.Bid(n, kfl, "Visser", *rest, **at(f"B{n}")) for n, (kfl, *rest) in enumerate(rows, 1)
    )
    b = o.Orders(
        bids=(o.Bid(1, 299, "x"), o.Bid(2, 222, "x"), o.Bid(3, 150, "x"), o.Bid(4, 177, "x"))
    )
    report = report_on(o.Orders(bids=ours), start, B=b, C=o.Orders(bids=(o.Bid(4, 177, "x"),)))
    won, beaten, tied, under_a_tie, too_dear, idle = fates(report, Topic.BIDS)
    assert won == (Fate.DONE, "Your bid won. He joins as Visser: FW-II-7.")
    assert beaten == (Fate.MISSED, "Your bid was beaten: B paid 222 Kfl.")
    assert (tied[0], "tied" in tied[1]) == (Fate.MISSED, True)
    assert (under_a_tie[0], "177" in under_a_tie[1]) == (Fate.MISSED, False)
    assert (too_dear[0], "700 that the club then had" in too_dear[1]) == (Fate.VOID, True)
    assert idle == (Fate.MISSED, "The condition did not hold, so no bid was made.")


@pytest.mark.parametrize(("offered", "fate"), [(200, Fate.DONE), (987, Fate.VOID)])
def test_a_deal_is_done_or_void_without_the_other_sides_figures(offered, fate):
    sale = o.DealLine("B", o.Direction.SELL, "Spare", SPARE, price=200, **at("B30"))
    purchase = replace(sale, club="A", direction=o.Direction.BUY, price=offered)
    report = report_on(o.Orders(deals=(sale,)), B=o.Orders(deals=(purchase,)))
    assert [found for found, _ in fates(report, Topic.DEALS)] == [fate]
    assert "987" not in str(sheets(report_workbook(report)))


def test_the_scouts_report_has_the_layout_and_figures_of_the_rulebook():
    """The example of §7.1: a GK of level 7 shows as 14."""
    levels = {"D1": "DF-II-3", "M1": "MF-II-8", "F1": "FW-II-8"}
    start = league(club("B", squad(**levels)))
    home = next(fixture for fixture in start.coming_fixtures if fixture.home == "B")
    team = lineup(gpp={"FW": 2}, hardness={"MF": 2}, home={"DF": 2, "FW": 5}, offside=True)
    scout = o.Orders(scout=o.Scout("B", home.slot, o.Currency.KFL))
    report = report_on(scout, start, B=o.Orders(lineups={home.slot: team}))
    rows = sheets(report_workbook(report))["Report"]
    top = rows.index(["B", "Total", "Sub.", "GPP", "HN", "HA"])
    assert rows[top + 1 : top + 6] == [
        ["GK/SW", 14, 14, 0, 0, 0],
        ["DF", 20, 18, 0, 0, 2],
        ["MF", 20, 18, 0, 2, 0],
        ["FW", 25, 18, 2, 0, 5],
        ["Played the offside trap."],
    ]
    assert [home.away, "Total", "Sub.", "GPP", "HN", "HA"] in rows


@pytest.mark.parametrize("sessions", [1, 3, 6, 7])
def test_each_account_runs_from_the_last_balance_to_this_one(sessions):
    before, _, outcome = played(sessions)[-1]
    for name, report in club_reports(chronicle(sessions)).items():
        old, new = before.club(name), outcome.league.club(name)
        assert {s.account: (s.opening, s.closing) for s in report.statements[:3]} == {
            Account.KFL: (old.cash, new.cash),
            Account.VP: (old.vp, new.vp),
            Account.GPP: (old.gpp, new.gpp),
        }
        for progress in report.squad:
            if was := old.player(progress.player.name):
                assert progress.change == progress.player.level - was.level


def test_progress_counts_the_matches_towards_a_level_or_a_position():
    start = league(club("A", squad(D4=player("D4", "DF-II-5", practice={MF: 3}))))
    team = lineup(D4="MF", F3=None, Kid="FW")
    orders = o.Orders((o.Discovery("Kid", SPARE.positions),), lineups=dict.fromkeys(BOTH, team))
    remarks = {p.player.name: p.remarks for p in report_on(orders, start).squad}
    assert "Learning MF: 5 of 6 matches." in remarks["D4"]
    assert "2 of 4 apprentice matches played." in remarks["Kid"]


@pytest.mark.parametrize(("details", "fate"), [("DF-I-5", Fate.DONE), ("DF-V-5", Fate.MISSED)])
def test_a_free_agent_who_is_kept_stays_unless_he_retires(details, fate):
    start = league(
        club("A", squad(Spare=details)),
        session=6,
        settings=Settings(free_agency=True),
        free_agents=(FreeAgent("A", "Spare", SPARE.positions),),
    )
    report = report_on(o.Orders(keep=o.Named("Spare", **at("G16"))), start)
    assert fates(report, Topic.FREE_AGENCY)[0][0] is fate


def wishing():
    """A has one pick and four wishes. F, the last club, picks before it."""
    spares = {"A": "DF-I-5", "B": "DF-V-5", "C": "DF-I-5", "D": "DF-I-6", "E": "DF-I-7"}
    spares["F"] = "DF-I-4"
    start = league(
        *(club(name, squad(**{f"Of{name}": details})) for name, details in spares.items()),
        session=6,
        settings=Settings(free_agency=True),
        free_agents=tuple(FreeAgent(name, f"Of{name}", SPARE.positions) for name in spares),
    )
    wishes = (o.Wish(club=c, player=f"Of{c}", **at(f"B{n}")) for n, c in enumerate("BCEF", 1))
    return one_session(
        with_scores(start, alphabet_wins),
        A=o.Orders(wishes=tuple(wishes)),
        C=o.Orders(keep=o.Named("OfC")),
        D=o.Orders(keep=o.Named("OfD")),
        E=o.Orders(wishes=(o.Wish(club="A", player="OfA"),)),
        F=o.Orders(wishes=(o.Wish(club="E", player="OfE"),)),
    )


WISHES = [
    (Fate.MISSED, "He retired at ageing, before free agency."),
    (Fate.MISSED, "He stays at C: he was kept, or you had no pick left."),
    (Fate.MISSED, "F signed him."),
    (Fate.DONE, "He has signed."),
]


def test_each_wish_for_a_free_agent_is_told_where_he_went():
    assert fates(club_reports(wishing())["A"], Topic.FREE_AGENCY) == WISHES


def test_outcomes_follow_later_renames():
    story = wishing()
    for renames in (
        (d.Rename("A", "Visser", "OfF"), d.Rename("F", "Phoenix", override=True)),
        (d.Rename("A", "Ajax", override=True),),
        (d.Rename("Ajax", "Hector", override=True),),
    ):
        story = decided(story, d.Decisions(renames=renames))
    renamed = [*WISHES[:2], (Fate.MISSED, "Phoenix signed him."), WISHES[3]]
    assert fates(club_reports(story)["Hector"], Topic.FREE_AGENCY) == renamed


def test_a_newcomer_is_told_under_the_name_that_he_has_now():
    story = one_session(league(), A=o.Orders((o.Discovery("Kid", SPARE.positions),)))
    story = decided(story, d.Decisions(renames=(d.Rename("A", "Visser", "Kid"),)))
    assert fates(club_reports(story)["A"], Topic.APPRENTICES) == [
        (Fate.DONE, "He has joined the squad as Visser.")
    ]


@pytest.mark.parametrize("names", [("Nobody", "Spare"), ("Spare", "Nobody")])
def test_two_orders_in_one_place_keep_their_own_outcomes(names):
    report = report_on(o.Orders(sales=tuple(o.Named(name, **at("A1")) for name in names)))
    sales = {a.order: a.fate for a in report.answers if a.topic is Topic.SALES}
    assert sales == {"Sell: Nobody": Fate.VOID, "Sell: Spare": Fate.DONE}


def test_each_bid_for_one_lot_has_its_own_answer():
    unmet = (o.Condition(o.Clause.WON, 1),)
    bids = (o.Bid(2, 300, "X", unmet), o.Bid(2, 200, "X"), o.Bid(2, 100, "X"))
    report = report_on(o.Orders(bids=bids), league(lots=(Lot(1, SPARE), Lot(2, SPARE))))
    assert fates(report, Topic.BIDS) == [
        (Fate.MISSED, "The condition did not hold, so no bid was made."),
        (Fate.DONE, "Your bid won. He joins as X: FW-II-7."),
        (Fate.MISSED, "Your earlier bid for this lot was taken instead."),
    ]


def test_a_deal_of_two_lines_is_one_void_order():
    good = o.DealLine("B", o.Direction.SELL, "Spare", SPARE, price=200)
    report = report_on(o.Orders(deals=(good, replace(good, player="Nobody")), lineups=BOTH))
    (deal,) = (answer for answer in report.answers if answer.topic is Topic.DEALS)
    assert (deal.order.count("Deal: sell"), deal.fate, report.faults) == (2, Fate.VOID, 1)
    assert "Nobody is not in the squad" in deal.why


def test_a_session_without_outcomes_has_its_orders_and_faults_and_no_guess():
    own = o.Orders(
        sales=(o.Named("Spare"), o.Named("Nobody")),
        lineups=BOTH | {Slot.FIRST: lineup(F3=None, offside=True, D4="SW")},
    )
    story = one_session(league(club("A", squad(Spare=str(SPARE)))), A=own)
    (session,) = story.chapters
    events = tuple(event for event in session.events if not isinstance(event, OrderOutcome))
    report = club_reports(replace(story, chapters=(replace(session, events=events),)))["A"]
    assert "kept no outcome" in report.answers[0].why
    listed, void = (answer for answer in report.answers if answer.topic is Topic.SALES)
    assert (listed.order, listed.fate) == ("Sell: Spare\nSell: Nobody", Fate.NOTE)
    assert (void.fate, "Nobody is not sold." in void.why) == (Fate.VOID, True)
    assert [fate for fate, _ in fates(report, Topic.MATCH_1)] == [Fate.NOTE, Fate.CHANGED]
    assert (report.faults, report.departures) == (2, (("Spare", "Sold to the NL"),))


@pytest.mark.parametrize(("vp", "fate"), [(0.5, Fate.VOID), (1.5, Fate.CHANGED)])
def test_coaching_of_several_levels_is_void_where_it_gave_none(vp, fate):
    orders = o.Orders(coaching=(o.Coaching("D1", levels=2, **at("E6")),))
    report = report_on(orders, league(club("A", vp=vp), session=6))
    assert [outcome for outcome, _ in fates(report, Topic.COACHING)] == [fate]


def test_refresh_reports_a_session_that_version_1_0_0_played(tmp_path):
    gm = GM(tmp_path / "league")
    gm.inbox.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "record/format-1/league.db", gm.root)
    gm.does("refresh")
    session = gm.chronicle.last_played
    assert session.orders
    assert not session.each(OrderOutcome)
    for name, orders in session.orders.items():
        rows = sheets((gm.outbox / "clubs" / f"{name}.xlsx").read_bytes())["Report"]
        text = "\n".join(str(value) for row in rows for value in row)
        assert "kept no outcome" in text
        assert all(pick.player in text for pick in orders.lineups[Slot.FIRST].picks)
        for finding in (finding for finding in session.findings if finding.club == name):
            assert finding.message.removesuffix(".") in text


def test_a_manager_who_sent_nothing_is_told_so():
    report = club_reports(one_session(league()))["A"]
    assert "No orders were received" in report.answers[0].why
    assert len(report.matches) == 2


def test_the_gms_exceptions_reach_that_club_alone_and_once():
    addition = d.Addition("A", "Extra", SPARE, "Left off the list")
    reports = club_reports(decided(one_session(league()), d.Decisions(additions=(addition,))))
    assert reports["A"].exceptions == (("Extra", "GM: added (Left off the list)"),)
    assert reports["B"].exceptions == ()


def test_a_club_and_a_player_renamed_after_the_session_keep_their_report():
    orders = o.Orders(coaching=(o.Coaching("D1"),), lineups=BOTH)
    story = one_session(league(club("A", vp=1.5)), A=orders)
    renames = (d.Rename("A", "Visser", "D1"), d.Rename("A", "Phoenix"))
    report = club_reports(decided(story, d.Decisions(renames=renames)))["Phoenix"]
    assert fates(report, Topic.COACHING) == [(Fate.DONE, "He gained 1 level.")]
    assert {p.player.name: p.change for p in report.squad if p.change} == {"Visser": 1}
    assert (len(report.matches), report.statements[0].opening) == (2, 1000)


def test_names_stay_text_and_the_sheet_is_no_order_form(tmp_path):
    start = league(club("A", squad(**{"=1+1": "DF-I-1", "Session": "DF-I-1", "Club": "DF-I-1"})))
    data = report_workbook(report_on(o.Orders(lineups=BOTH), start))
    (tmp_path / "report.xlsx").write_bytes(data)
    cells = [
        cell for row in openpyxl.load_workbook(tmp_path / "report.xlsx").active for cell in row
    ]
    assert "=1+1" in [cell.value for cell in cells]
    assert "f" not in {cell.data_type for cell in cells}
    with pytest.raises(Unusable):
        identify(read_book("report.xlsx", data))


def test_through_a_real_form_each_finding_meets_its_own_order(tmp_path):
    gm = gm_after(0, tmp_path / "league")
    start = gm.league
    own = start.clubs[0]
    weak = [p.name for p in own.players if not p.is_gk_or_sw and p.level < 10][:2]
    orders = o.Orders(coaching=tuple(map(o.Coaching, weak)))  # 1.5 VP pay for the first alone
    (gm.inbox / f"{own.name}.xlsx").write_bytes(form(start, own, orders))
    gm.does("run")
    rows = sheets((gm.outbox / "clubs" / f"{own.name}.xlsx").read_bytes())["Report"]
    told = {row[-3]: row[-2] for row in rows if len(row) > 2 and str(row[-3]).startswith("Coach: ")}
    assert sorted(told.values()) == ["Done", "Void"]
    (coached,) = (name for name in weak if gm.league.club(own.name).player(name).coached)
    assert told[f"Coach: {coached}"] == "Done"
