"""A lot as the form words it, and back."""

import re

from united_xl.model.club import Coach
from united_xl.model.league import Lot
from united_xl.model.notation import parse_details, write_positions
from united_xl.sheets import cells

_AGAIN = " (again)"
_COACH = re.compile(r"Coach: (\S+) to level (\d+)(?:, \+([\d.]+) VP)?")


def write_offer(lot: Lot) -> str:
    offer = lot.offer
    words = str(offer)
    if isinstance(offer, Coach):
        words = f"Coach: {write_positions(offer.lines)} to level {offer.cap}"
        words += f", +{offer.vp:g} VP" if offer.vp else ""
    return words + _AGAIN if lot.tied else words


def parse_lot(number: int, words: str) -> Lot:
    """Raises ValueError."""
    offer, tied = words.removesuffix(_AGAIN), words.endswith(_AGAIN)
    if coach := _COACH.fullmatch(offer):
        return Lot(number, Coach(cells.lines(coach[1]), int(coach[2]), float(coach[3] or 0)), tied)
    return Lot(number, parse_details(offer), tied)
