"""A dispute page as a browser lays it out."""

from dataclasses import replace

import pytest

from tests.publishing.test_in_chromium import WIDTHS, awkward, browser, overhang, read, violations
from tests.support import builders as make
from tests.support.disputes import page_for, past_of
from united_xl.demo.managers import all_orders
from united_xl.model.correspondence.arrivals import Listed, Status

__all__ = ["browser", "read"]  # fixtures

pytestmark = pytest.mark.chromium


def test_it_loads_nothing_and_fits_a_phone_and_a_sheet_of_paper(read):
    league = awkward(3).league
    past = past_of(league, all_orders(league))
    for club in (league.clubs[1], league.clubs[-1]):
        page = read(page_for(past, club.name))
        assert page.title().startswith(club.name)
        assert {width: overhang(page, width) for width in WIDTHS} == dict.fromkeys(WIDTHS, 0)
        page.emulate_media(media="print", color_scheme="dark")
        assert overhang(page, 703) == 0
        assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
        assert page.asked == []


@pytest.mark.axe
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault(read, scheme):
    boosted = make.lineup(D4="MF", gpp={"GK": 2}, hardness={"DF": 12})
    past = past_of(make.league(), {"A": make.orders(boosted, sell=["Nobody"])})
    came = tuple(Listed("A", "orders.xlsx", "", status) for status in Status)
    page = read(page_for(replace(past, came=came)))
    page.emulate_media(color_scheme=scheme)
    assert violations(page) == set()
