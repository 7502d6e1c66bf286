"""Sales to the NL (§5.4.1)."""

import pytest

from tests.support.builders import briefing, club, errors, orders, player, squad
from united_xl.model.club import Came
from united_xl.model.settings import Settings
from united_xl.rules.log import Log
from united_xl.rules.market.non_league import price, sell

RESERVES = {"X": "FW-II-7", "Y": "DF-III-2", "Z": "MF-IV-1"}


def sold(*names, session=1, nl_sales=0, **changes):
    own, log = club(players=squad(**RESERVES | changes), nl_sales=nl_sales, cash=0), Log()
    after = sell(own, orders(sell=names), briefing(own, session), log)
    return [name for name in own.names if name not in after.names], after.cash, errors(log)


@pytest.mark.parametrize(
    ("details", "dp", "kfl"),
    [
        ("FW-II-7", 0, 420),
        ("GK-II-7", 4, 832),
        ("DF/MF-I-6", 0, 600),
        ("DF/MF/FW-III-6", 14, 332),
        ("GK/SW-I-8", 0, 1600),
        ("SW-III-4", 0, 320),
        ("MF/FW-V-1", 0, 13),
        ("DF-V-1", 8, 0),
        ("DF-A-3", 0, 300),
        ("DF-IV-3", 0, 60),
    ],
)
def test_5_4_1_the_price(details, dp, kfl):
    assert price(player("X", details, dp=dp), Settings()) == kfl


def test_5_4_1_the_first_two_valid_sales_of_a_session_stand():
    assert sold("Nobody", "X", "Y", "Z") == (["X", "Y"], 420 + 80, ["5.4.1", "5.4.1"])


def test_5_4_1_ten_sales_a_season():
    assert sold("X", "Y", nl_sales=9) == (["X"], 420, ["5.4.1"])


@pytest.mark.parametrize(("session", "gone"), [(7, ["X"]), (8, [])])
def test_5_6_the_last_sales_are_in_session_7(session, gone):
    assert sold("X", session=session)[0] == gone


@pytest.mark.parametrize(("came", "gone"), [(Came.AUCTION, ["X"]), (Came.DEAL, [])])
def test_5_4_a_player_from_the_market_may_go_but_not_one_from_another_club(came, gone):
    assert sold("X", X=player("X", "FW-II-7", came=came))[0] == gone


def test_5_4_1_the_nl_takes_no_super_apprentice():
    assert sold("X", X="FW-SA-3") == ([], 0, ["5.4.1"])


def test_2_3_no_sale_leaves_fewer_than_11():
    assert sold("X", "D1", Y=None, Z=None) == (["X"], 420, ["2.3"])


def test_2_3_the_last_keeper_who_can_play_is_not_sold():
    assert sold("G", X="GK-SA-3")[2] == ["2.3"]
    assert sold("G", X="GK/SW-A-0")[0] == ["G"]


def test_2_3_an_apprentice_who_began_as_a_sweeper_is_no_spare_keeper():
    assert sold("G", X=player("X", "GK/SW-A-0", practice={"SW": 1}))[2] == ["2.3"]
