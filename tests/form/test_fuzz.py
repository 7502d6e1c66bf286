"""Whatever a form's cells hold, only orders and findings come out."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import builders
from tests.support.forms import Calculated, sheets_of
from tests.support.random_forms import random_form
from united_xl.model.league import Lot
from united_xl.model.notation import parse_details
from united_xl.model.orders import Clause, Condition
from united_xl.rules.judge import judge
from united_xl.sheets.grid import Book, Unreadable, Unusable
from united_xl.text.conditions import write_conditions
from united_xl.workbooks.form import identify, read_orders, write_form
from united_xl.workbooks.form.conditions import read_conditions

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

WORDS = ["Player", "Match 1", "Cup", "Line", "Lot", "Club", "GK", "DF/MF", "Yes", "new", "A", "*"]
VALUES = st.one_of(
    st.none(),
    st.sampled_from([*WORDS, "DF-I-7", "won 1", "Sell", "Player 1", Unreadable("it shows #REF!")]),
    st.text(max_size=70),
    st.integers(-3, 12),
    st.integers(),
    st.floats(),
    st.booleans(),
    st.datetimes(),
    st.times(),
)
CONDITIONS = st.lists(
    st.builds(Condition, st.sampled_from(Clause), st.integers(0, 999)), max_size=4
)
PIECES = [
    "won",
    "Lost",
    "bought at most",
    "cash at least",
    "and",
    "AND",
    "or",
    " ",
    " ",
    "1",
    "2",
    "0",
    "#",
    "<",
    ",",
]
NEARLY_CONDITIONS = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=7).map("".join),
    st.tuples(CONDITIONS.map(write_conditions), st.sampled_from(["", "", *PIECES])).map("".join),
)


@seeded
@given(CONDITIONS)
def test_a_condition_reads_back_as_it_was_written(conditions):
    assert read_conditions(write_conditions(conditions)) == tuple(conditions)


@seeded
@given(VALUES | NEARLY_CONDITIONS)
def test_a_condition_is_understood_in_full_or_refused(value):
    try:
        conditions = read_conditions(value)
    except ValueError:
        return
    letters = "".join(filter(str.isalpha, str(value or "").lower()))
    assert letters == "".join(filter(str.isalpha, write_conditions(conditions)))


@pytest.mark.parametrize(
    "text",
    ["won", "won 1 or", "won 1 2", "won 1 and", "2 more than Peter", "won -1", "won ٢"],
)
def test_5_4_3_a_condition_is_never_guessed_at(text):
    with pytest.raises(ValueError, match="is not a condition"):
        read_conditions(text)


@cache
def market():
    return Calculated(write_form(builders.briefing(lots=(Lot(1, parse_details("DF-I-5")),))))


@settings(seeded, max_examples=15)
@given(st.lists(NEARLY_CONDITIONS, min_size=16, max_size=16))
def test_the_form_calls_unreadable_the_conditions_that_the_reader_refuses(texts):
    form = market().fill(
        bid_lot=[1] * 16, bid_amount=[1] * 16, bid_name=["X"] * 16, bid_condition=texts
    )
    for text, said in zip(texts, form["bid_check"], strict=True):
        readable = False
        with suppress(ValueError):
            readable = read_conditions(text) is not None
        assert ("joined by and" not in said) == readable, text


@cache
def forms():
    """One in the season and one in the close season."""
    found = {briefing.is_close_season: (briefing, o) for briefing, o in map(random_form, range(9))}
    return [(briefing, write_form(briefing, orders)) for briefing, orders in found.values()]


@seeded
@given(
    st.integers(0, 1),
    st.lists(
        st.tuples(
            st.sampled_from(["Orders", "Orders", "Market", "Scout", "Close season"]),
            st.sampled_from(["type"] * 8 + ["lose row", "copy row", "lose column", "fill column"]),
            st.integers(0, 27),
            st.integers(0, 22),
            VALUES,
        ),
        max_size=25,
    ),
)
def test_a_mangled_form_gives_orders_that_can_be_judged_or_is_refused(which, edits):
    briefing, data = forms()[which]
    sheets = sheets_of(data)
    for sheet, edit, row, column, value in edits:
        rows = sheets[sheet]
        if edit == "lose row":
            del rows[row]
        elif edit == "copy row":
            rows.insert(column, list(rows[row]))
        elif edit == "lose column":
            sheets[sheet] = [[*cells[:column], *cells[column + 1 :], None] for cells in rows]
        else:
            for cells in rows[row : row + (9 if edit == "fill column" else 1)]:
                cells[column] = value
    book = Book.of("form.xlsx", sheets)
    try:
        identify(book)
    except Unusable:
        return
    for finding in judge(briefing, read_orders(book, briefing)).findings:
        assert finding.club == briefing.club.name
        assert finding.action
