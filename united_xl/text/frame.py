"""A whole block, from ORDERS to END, that a manager can change and send back."""

from collections.abc import Iterable, Iterator

from united_xl.model.briefing import Appointment, Briefing
from united_xl.model.club import Coach
from united_xl.model.correspondence.press import LONGEST_PIECE
from united_xl.model.notation import POSITIONS, Position, Slot, write_positions
from united_xl.model.orders import LINEUP_KINDS, LineupOrder, OrderKind, Orders
from united_xl.model.team import Extra
from united_xl.model.words import listed
from united_xl.rules.judge import as_ordered
from united_xl.rules.lineup.matchday import verdicts
from united_xl.rules.lineup.verdict import Verdict
from united_xl.text.check_value import check_value
from united_xl.text.comments import lot_comments, squad_comments
from united_xl.text.printer import Comments, print_lineup, print_order, print_orders
from united_xl.text.syntax import CHECK, END, EXTRAS, KEY, KEYWORDS, NOTE, ORDERS, comment, quoted


def print_block(briefing: Briefing, orders: Orders, *, with_key: bool = True) -> str:
    """These orders, with each line's total and where the extras went as comments."""
    judged = _verdicts(briefing, orders)
    comments = {LINEUP_KINDS[slot]: _totals(verdict) for slot, verdict in judged.items()}
    return _framed(briefing, [print_orders(orders, comments)], with_key)


def block_to_edit(briefing: Briefing) -> str:
    """The end of a results mail: the last line-up, and an empty line for each order that is open.

    It holds the club's key. Its lines are short, but it may be wrapped at any width.
    """
    paragraphs = [
        _before_the_matches(briefing),
        *_matches(briefing),
        _after_the_matches(briefing),
        _in_public(briefing),
    ]
    return _framed(briefing, ("\n".join(lines) for lines in paragraphs), with_key=True)


def _framed(briefing: Briefing, paragraphs: Iterable[str], with_key: bool) -> str:
    head = [
        f"{ORDERS} {quoted(briefing.club.name)}",
        f"Season {briefing.season}, session {briefing.session}",
        f"{KEY}: {briefing.club.key if with_key else ''}".rstrip(),
    ]
    lists = ("\n".join(squad_comments(briefing)), "\n".join(lot_comments(briefing.lots)))
    body = "\n\n".join(filter(None, [*paragraphs, *lists, END]))
    check = check_value("\n".join([*head, body]))
    return "\n".join([*head, f"{CHECK}: {check}", "", body])


def _verdicts(briefing: Briefing, orders: Orders) -> dict[Slot, Verdict]:
    return verdicts(as_ordered(briefing, orders), orders, briefing)


def _totals(verdict: Verdict) -> Comments:
    lines = {at: _total(verdict, at) for at in POSITIONS if at in verdict.lineup.values()}
    return {None: _fixture(verdict.occasion.match), **{at: comment(n) for at, n in lines.items()}}


def _total(verdict: Verdict, at: Position) -> str:
    """7+6+5 = 18, with 2 GPP 20."""
    strength = verdict.strength
    levels = [str(player.level) for player in verdict.players if player.position is at]
    bare = f"{'+'.join(levels)} = {strength.bare.at(at)}" if len(levels) > 1 else levels[0]
    points = {extra: strength.extras.of(extra).at(at) for extra in Extra}
    extras = [f"{number} {extra}" for extra, number in points.items() if number]
    return f"{bare}; {strength.total.at(at)} with {listed(extras)}" if extras else bare


def _fixture(match: Appointment) -> str:
    return comment(f"{match.venue}, against {quoted(match.opponent)}")


def _blank(keyword: str, hint: str) -> str:
    """The hint stands first, so that a manager types at the end of the line."""
    return f"{keyword}: {comment(hint)}"


def _before_the_matches(briefing: Briefing) -> Iterator[str]:
    club = briefing.club
    if not briefing.is_close_season:
        yield _blank(KEYWORDS[OrderKind.DISCOVERY], "name and position")
    support = f", {club.support_vp} support VP" if club.support_vp else ""
    yield _blank(KEYWORDS[OrderKind.COACHING], f"{club.vp:g} VP{support}")
    if briefing.nl_open:
        yield _blank(KEYWORDS[OrderKind.SALE], "to the NL")
    if briefing.fixtures:
        match = briefing.fixtures[0].slot.label.lower()
        yield _blank(KEYWORDS[OrderKind.SCOUT], f"club, {match}, VP or Kfl")
    if briefing.matches:
        yield _blank(KEYWORDS[OrderKind.KICKER], f"now {quoted(club.kicker) or 'the GK'}")


def _matches(briefing: Briefing) -> Iterator[list[str]]:
    standing = briefing.standing_orders.lineups
    for match in briefing.matches:
        first = briefing.matches[0]
        if match is first:
            lineup = standing.get(match.slot, LineupOrder())
            comments: Comments = {None: _fixture(match), **dict.fromkeys(POSITIONS, "")}
            lines = [*print_lineup(LINEUP_KINDS[match.slot], lineup, comments)]
        else:
            lines = [f"{match.slot.label}: same as {first.slot.label.lower()}  {_fixture(match)}"]
        if match.slot is not Slot.SUPER_CUP and briefing.club.gpp:
            lines.append(_blank(EXTRAS[Extra.GPP], f"{briefing.club.gpp} left"))
        lines.append(f"{EXTRAS[Extra.HARDNESS]}:")
        if points := briefing.home_points(match.venue):
            lines.append(_blank(EXTRAS[Extra.HOME], f"place them like MF {points}"))
        yield lines


def _after_the_matches(briefing: Briefing) -> Iterator[str]:
    if briefing.lots:
        what = "coach" if isinstance(briefing.lots[0].offer, Coach) else "player"
        yield _blank(KEYWORDS[OrderKind.BID], f"lot, Kfl, a name for the {what}")
    if briefing.deals_open:
        yield _blank(KEYWORDS[OrderKind.DEAL], "sell X (DF-I-7, 0 DP, coached 0) to Y for 200")
    if len(briefing.topscorers) > 1:
        names = ", ".join(map(quoted, briefing.topscorers))
        yield _blank(KEYWORDS[OrderKind.TOPSCORER], f"one of {names}")
    own = [quoted(a.player) for a in briefing.free_agents if a.club == briefing.club.name]
    others = [agent for agent in briefing.free_agents if agent.club != briefing.club.name]
    if own:
        yield _blank(KEYWORDS[OrderKind.KEEP], f"one of {', '.join(own)}")
    if others:
        yield _blank(KEYWORDS[OrderKind.WISH], "free agents, best first")
    for agent in others:
        positions = write_positions(agent.positions)
        yield comment(f"{positions} {quoted(agent.player)} from {quoted(agent.club)}")


def _in_public(briefing: Briefing) -> Iterator[str]:
    """What the club has public is filled in, since a block that leaves it out withdraws it."""
    standing = briefing.standing_orders
    for offer in standing.offers:
        yield f"{print_order(OrderKind.OFFER, offer)}  {comment('delete to withdraw')}"
    if briefing.offers_open:
        yield _blank(KEYWORDS[OrderKind.OFFER], "player, Kfl; all will see his details")
    if standing.show_address:
        yield print_order(OrderKind.ADDRESS, standing.show_address)
    else:
        yield _blank(KEYWORDS[OrderKind.ADDRESS], "Yes shows it in the zine")
    yield _blank(NOTE, "for the GM")
    yield _blank(KEYWORDS[OrderKind.PRESS], f"for the zine, {LONGEST_PIECE} characters")
