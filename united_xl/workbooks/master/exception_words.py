"""The GM's exceptions to squads and values in words, each beside the value that it replaces."""

from collections.abc import Iterator

from united_xl.model.decisions import Balance, Decisions, PlayerChange
from united_xl.model.league import League
from united_xl.rules.gm.balances import in_order
from united_xl.rules.gm.exceptions import player_value
from united_xl.workbooks.master.inputs.changes import club_values, spoken


def described_squads(d: Decisions, league: League) -> Iterator[str]:
    yield from (f"{a.club} gains {a.player}, {a.details} ({a.reason})." for a in d.additions)
    yield from (f"{m.player} moves from {m.club} to {m.to} ({m.reason})." for m in d.moves)
    for p in d.player_changes:
        new = f"{spoken(p.value)}{_instead(p, league)}"
        yield f"{p.player} of {p.club}: {p.what} becomes {new} ({p.reason})."
    yield from (f"{r.club} loses {r.player} ({r.reason})." for r in d.removals)


def _instead(change: PlayerChange, league: League) -> str:
    club = league.club(change.club)
    player = club and club.player(change.player)
    return f" instead of {spoken(player_value(player, change.what))}" if player else ""


def described_values(d: Decisions, league: League) -> Iterator[str]:
    """In the order in which they are taken in, so that each starts where the last one ended."""
    values = club_values(league) if d.club_changes or d.adjustments else {}
    for c in d.club_changes:
        own = values.get(c.club, {})  # a stale master may name a club that is no more
        old = f" instead of {spoken(own[c.what])}" if own else ""
        yield f"{c.club}: {c.what} becomes {spoken(c.value)}{old} ({c.reason})."
        if own:
            own[c.what] = c.value
    for a in in_order(d.adjustments):
        goes = "go" if a.what is Balance.POINTS else "goes"
        text = f"{a.what} {goes} {'up' if a.amount > 0 else 'down'} by {spoken(abs(a.amount))}"
        if own := values.get(a.club, {}):
            before = own[a.what]
            own[a.what] = float(before) + a.amount
            text += f", from {spoken(before)} to {spoken(own[a.what])}"
        yield f"{a.club}: {text} ({a.reason})."
