"""The orders that look beyond the club: scout, bids, deals, offers and wishes."""

import re
from contextlib import suppress

from united_xl.model.names import name_key, same_name, tidy
from united_xl.model.notation import Slot, parse_details
from united_xl.model.numerals import parse_whole
from united_xl.model.orders import Asking, Bid, Currency, DealLine, Direction, Scout, Wish
from united_xl.model.words import listed
from united_xl.text.conditions import parse_conditions
from united_xl.text.read.block_reader import BlockReader, name_in
from united_xl.text.syntax import UNKNOWN, is_quoted, masked, parts

_SCOUT = r"""(?P<club>[^,;]+?) \s*[,;]\s* (?P<match>[^,;]+?) \s*[,;]\s*
    (?:[0-9]+\s*)? (?P<pay>VP|Kfl) \.?"""
_BID = r"""(?:lot)? \s* (?P<lot>[0-9]+) \s*[,;]
    (?P<amount> [^,;]+? (?:,[0-9]{3})* (?:,-)? )
    (?: \s*[,;] (?!\s*if\s) (?P<name>[^,;]*?) )?
    (?: (?:\s*[,;]\s*|\s+) if \s (?P<conditions>.+) )? [\s,;]*"""
_DEAL = r"""(?P<direction>buy|sell|\?) \s+ (?P<player>[^(]+?) \s* (?: \( (?P<terms>[^()]*) \) \s* )?
    (?<=[\s)]) (?P<way>to|from|with) \s+ (?P<club>.+?) (?: [\s,;]+ for \s+ (?P<price>\S+?
    (?:\s*[0-9]{3})* (?:\s*Kfl)?) )? \.?"""
_TERMS = r"""(?P<details>[^,;]*)
    (?: [,;] \s* (?P<dp>[^,;]+?) \s* DP \s* )? (?: [,;] \s* coached (?P<coached>[^,;]+) )?"""
_OFFER = r"""(?P<player> (?:[^,;(] | \([^()]*\))+? ) (?: \s*[,;] | \s for \s )
    (?P<price> [^,;]+? (?:,[0-9]{3})* (?:,-)? ) [\s,;]*"""
_WAYS = {"buyfrom": Direction.BUY, "sellto": Direction.SELL, f"{UNKNOWN}with": None}
_SLOTS = {name_key(name): slot for slot in Slot for name in (slot, slot.label)}


def slot_in(reader: BlockReader, typed: str) -> Slot:
    """In the close season the cup is the Super Cup, as on the form."""
    if (slot := _SLOTS.get(name_key(typed))) is None:
        raise ValueError(f"'{typed}' is not match 1, match 2, cup or super cup")
    return Slot.SUPER_CUP if slot is Slot.CUP and reader.briefing.is_close_season else slot


def scout(reader: BlockReader, words: str) -> Scout:
    if not (found := parts(_SCOUT, words)):
        raise ValueError("write the club, the match and how you pay, as in Fenerby, match 1, Kfl")
    pay = Currency.VP if same_name(found["pay"], Currency.VP) else Currency.KFL
    return Scout(_club(reader, found["club"]), slot_in(reader, found["match"]), pay)


def bid(reader: BlockReader, words: str) -> Bid:
    found = parts(_BID, words)
    # Nothing else tells a name's second line from a line that is no order.
    if not found or ("\n" in masked(found["name"]) and not found["conditions"]):
        raise ValueError("write a bid like lot 5, 300, Pele, if lost 3")
    conditions = parse_conditions(tidy(found["conditions"])) if found["conditions"] else ()
    lot, amount = (parse_whole(tidy(found[part])) for part in ("lot", "amount"))
    return Bid(lot, amount, name_in(found["name"]), conditions)


def deal(reader: BlockReader, words: str) -> DealLine:
    found = parts(_DEAL, words)
    terms = found and parts(_TERMS, found["terms"])
    if not found or not terms or (way := name_key(found["direction"] + found["way"])) not in _WAYS:
        raise ValueError(
            "write a deal like sell Freyley (DF-I-7, 4 DP, coached 1) to Fenerby for 200, "
            "or with buy and from"
        )
    club = "" if found["club"] == UNKNOWN else _club(reader, found["club"])
    if not found["price"] and club not in reader.briefing.clubs:
        raise ValueError("end a deal with the other club and the price, as in to Fenerby for 200")
    player = "" if found["player"] == UNKNOWN else name_in(found["player"])
    if player and _WAYS[way] is Direction.SELL:
        with suppress(ValueError):  # the rules say that he is not in the squad
            player = reader.player(found["player"])
    details = None if terms["details"] in ("", UNKNOWN) else parse_details(tidy(terms["details"]))
    counts = map(_count, (terms["dp"], terms["coached"], found["price"]))
    return DealLine(club, _WAYS[way], player, details, *counts)


def void_deal(reader: BlockReader, words: str) -> DealLine | None:
    """For a line that cannot be read but names a club: it voids the whole deal with that club."""
    named = [club for club in reader.briefing.clubs if name_key(club) in name_key(words)]
    others = [club for club in named if club != reader.briefing.club.name]
    for club in sorted(others, key=len, reverse=True):
        if re.search(rf"(?i)(?<!\w){re.escape(club)}(?!\w)", tidy(words)):
            return DealLine(club, None, "", None, None, None, None)
    return None


def offer(reader: BlockReader, words: str) -> Asking:
    if not (found := parts(_OFFER, words)):
        raise ValueError("write one player and his asking price, as in Fenema, 400")
    return Asking(reader.player(found["player"]), parse_whole(tidy(found["price"])))


def wish(reader: BlockReader, words: str) -> Wish:
    found = parts(r"(?P<player>.+?) (?: \s from \s (?P<club>.+) )?", words) or {}
    player, club = name_in(found["player"]), _club(reader, found["club"])
    agents = reader.briefing.agents_called(player)
    last, is_known = (found["club"], club in reader.briefing.clubs) if club else (words, agents)
    if "\n" in last and not is_known and not is_quoted(last):
        raise ValueError(f"there is no free agent {tidy(words)}")
    clubs = [club] if club else [agent.club for agent in agents]
    if len(clubs) > 1:
        raise ValueError(f"{listed(clubs)} each have a free agent {player}, so name the club")
    return Wish(clubs[0] if clubs else "", player)


def _club(reader: BlockReader, typed: str) -> str:
    """A club's present name. The rules speak of one that does not exist."""
    name = name_in(typed)
    return reader.briefing.club_called(name) or name


def _count(typed: str) -> int | None:
    return None if typed == UNKNOWN else parse_whole(tidy(typed) or "0")
