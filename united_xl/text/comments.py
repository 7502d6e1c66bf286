"""The squad and the lots as a block's comments: printed for the manager, and read back.

They tell what he meant by a squad number or a lot's number, whatever the GM has changed since.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from united_xl.model.briefing import Briefing
from united_xl.model.club import Coach, Player
from united_xl.model.league import Lot
from united_xl.model.notation import Position, in_order, parse_details, write_positions
from united_xl.model.words import counted
from united_xl.text.syntax import comment, parts, quoted, unquoted

_DETAILS = r"[A-Z/]+ [-–—]\s* [A-Z]+ [-–—]\s* [0-9]+"
_PLAYER = rf"(?P<number>[0-9]{{1,3}}) \s (?P<name>[^,]+), \s {_DETAILS} (?:,.*)?"
_LOT = rf"""lot \s (?P<number>[0-9]{{1,4}}), \s
    (?: (?P<details>{_DETAILS})
      | coach \s of \s (?P<lines>[A-Z/]+) \s to \s level \s (?P<cap>[0-9]+)
        (?: \s with \s (?P<vp>[0-9.]+) \s VP)? )
    (?P<again>, \s again)?"""


def squad_comments(briefing: Briefing) -> Iterator[str]:
    for number, player in enumerate(briefing.squad, 1):
        yield comment(", ".join([f"{number} {quoted(player.name)}", *_facts(player)]))


def lot_comments(lots: Iterable[Lot]) -> Iterator[str]:
    for lot in lots:
        offer, words = lot.offer, str(lot.offer)
        if isinstance(offer, Coach):
            words = f"coach of {write_positions(offer.lines)} to level {offer.cap}"
            words += f" with {offer.vp:g} VP" if offer.vp else ""
        yield comment(f"Lot {lot.number}, {words}{', again' if lot.tied else ''}")


def numbers_shown(comments: Iterable[str]) -> dict[int, str]:
    """The name that stands at each squad number."""
    players = filter(None, (parts(_PLAYER, words) for words in comments))
    return {int(player["number"]): unquoted(player["name"]) for player in players}


def lots_shown(comments: Iterable[str]) -> Iterator[Lot]:
    for lot in filter(None, (parts(_LOT, words) for words in comments)):
        with suppress(ValueError):  # the manager has made another comment of it
            offer = parse_details(lot["details"]) if lot["details"] else _coach(lot)
            yield Lot(int(lot["number"]), offer, bool(lot["again"]))


def _coach(lot: dict[str, str]) -> Coach:
    lines = in_order(map(Position, re.findall("[A-Z]+", lot["lines"].upper())))
    return Coach(lines, int(lot["cap"]), float(lot["vp"] or 0))


def _facts(player: Player) -> Iterator[str]:
    """What is needed to pick him, and to name him in a deal (§5.4.2)."""
    yield str(player.details)
    if player.dp:
        yield f"{player.dp} DP"
    if player.coached:
        yield f"coached {player.coached}"
    if player.ban:
        yield f"banned for {counted(player.ban, 'match', 'matches')}"
    if player.injured:
        yield "injured"
