"""Typed orders, and what mail programs do to them."""

import textwrap
from dataclasses import replace

from united_xl.text.read.blocks import find_blocks
from united_xl.text.read.orders import read_block


def read_text(text, briefing):
    (block,) = find_blocks(text)
    return read_block(block, briefing, "orders.txt")


def in_form_order(orders, briefing):
    """The orders as either reader gives them: players come in the order of the form's rows."""
    rows = [*(p.name for p in briefing.squad), *(d.name for d in orders.discoveries)]

    def ordered(given):
        return tuple(sorted(given, key=lambda order: rows.index(order.player)))

    return replace(
        orders,
        coaching=ordered(orders.coaching),
        sales=ordered(orders.sales),
        kickers=ordered(orders.kickers),
        lineups={s: replace(one, picks=ordered(one.picks)) for s, one in orders.lineups.items()},
    )


def wrapped(text, width):
    """Each line broken at its spaces."""
    options = {"break_long_words": False, "break_on_hyphens": False}
    return "\n".join(textwrap.fill(line, width, **options) for line in text.split("\n"))


def reflowed(text, width):
    """Each paragraph's lines joined, and broken afresh."""
    return wrapped("\n\n".join(part.replace("\n", " ") for part in text.split("\n\n")), width)


def in_a_quote(text, marks="> "):
    return "\n".join(marks + line for line in text.split("\n"))
