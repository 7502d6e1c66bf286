"""What a form was made from. It travels with the form, on a hidden sheet.

The reader compares it with the club's briefing of today, so nothing that a manager overtypes on
the visible sheets changes what he is held to have seen. It is made from the briefing alone.
Forms stay in use across releases: add fields with a default, and change none.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from zlib import crc32

from pydantic import BaseModel, ConfigDict

from united_xl.model.briefing import Briefing
from united_xl.model.club import Player
from united_xl.model.names import tidy
from united_xl.model.notation import Details, Position, Slot
from united_xl.model.settings import Settings, described
from united_xl.sheets.grid import Book, Unusable
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.lots import write_offer

_CELL_LENGTH = 8000
_EDGE = "|"  # around each piece, so that no program trims it or takes it for a number


class StampedPlayer(BaseModel):
    details: Details
    origin: str  # his name before the GM renamed him this session
    record: str = ""  # his DP, ban, injury and coaching


class Stamp(BaseModel):
    """The template's has only `sheets` and `words`."""

    model_config = ConfigDict(frozen=True)

    league: str = ""
    club: str = ""
    season: int = 0
    session: int = 0
    players: dict[str, StampedPlayer] = {}
    funds: dict[str, float] = {}
    settings: dict[str, str] = {}  # the rules that differ from the rulebook's
    lots: dict[int, str] = {}
    matches: dict[Slot, str] = {}
    fixtures: str = ""  # a fingerprint of every club's
    clubs: dict[str, str] = {}  # each with its name before the GM renamed it this session
    lineup: dict[str, Position] = {}  # what is filled in for every match
    offside: bool = False
    offers: dict[str, int] = {}  # filled in too: the club's own, each with its price
    address: bool = False  # whether Show address says Yes
    sheets: tuple[str, ...] = ()
    words: str = ""  # a fingerprint of each text that was written on the form


def stamp_of(briefing: Briefing) -> Stamp:
    standing = briefing.standing_orders
    club, origins = briefing.club, {new: old for old, new in briefing.former_names}
    lineup = next(iter(standing.lineups.values()), None)
    fixtures = [
        f"{f.slot} {origins.get(f.home, f.home)} {origins.get(f.away, f.away)}"
        for f in briefing.fixtures
    ]
    return Stamp(
        league=briefing.league,
        club=club.name,
        season=briefing.season,
        session=briefing.session,
        players={player.name: _stamped(player) for player in club.players},
        funds={"Kfl": club.cash, "VP": club.vp, "GPP": club.gpp, "support VP": club.support_vp},
        settings=_house_settings(briefing.settings),
        lots={lot.number: write_offer(lot) for lot in briefing.lots},
        matches={
            match.slot: f"{match.venue} against {match.opponent}" for match in briefing.matches
        },
        fixtures=fingerprint(" ".join(sorted(fixtures))),
        clubs={name: origins.get(name, "") for name in briefing.clubs},
        lineup={pick.player: pick.position for pick in lineup.picks} if lineup else {},
        offside=bool(lineup and lineup.offside),
        offers={offer.player: offer.price for offer in standing.offers},
        address=standing.show_address is not None,
    )


def with_texts(stamp: Stamp, sheets: Iterable[str], texts: Iterable[str]) -> Stamp:
    words = " ".join(sorted(set(map(fingerprint, texts))))
    return stamp.model_copy(update={"sheets": tuple(sheets), "words": words})


@lru_cache(maxsize=4096)
def fingerprint(text: str) -> str:
    """The same however a program stores the text's spaces and line breaks."""
    return f"{crc32(tidy(text).replace(' ', '').encode()):08x}"


def as_cells(stamp: Stamp) -> list[str]:
    """The stamp in ASCII after its checksum, in pieces that any format's cell can hold."""
    text = json.dumps(stamp.model_dump(mode="json", exclude_defaults=True), separators=(",", ":"))
    text = f"{crc32(text.encode()):08x}{text}"
    starts = range(0, len(text), _CELL_LENGTH)
    return [_EDGE + text[start : start + _CELL_LENGTH] + _EDGE for start in starts]


def read_stamp(book: Book) -> Stamp | None:
    """None for a form of release 1.0.0, and where the sheet was deleted or changed."""
    with suppress(Unusable, ValueError):
        grid = book.sheet(form.STAMP)
        values = (value for row in (grid.rows if grid else ()) for value in row)
        text = "".join(v[1:-1] for v in values if isinstance(v, str) and v.startswith(_EDGE))
        if int(text[:8], 16) == crc32(text[8:].encode()):
            return Stamp.model_validate(json.loads(text[8:]))
    return None


def _stamped(player: Player) -> StampedPlayer:
    record = f"{player.dp} {player.ban} {player.injured:d} {player.coached}"
    origin = player.former_name or player.name
    return StampedPlayer(details=player.details, origin=origin, record=record)


@lru_cache(maxsize=4)
def _house_settings(settings: Settings) -> dict[str, str]:
    """A setting without a section of the rulebook is the GM's affair, such as how mail goes out."""
    rules = (setting for setting in described(settings) if setting.rule)
    return {
        setting.key: str(setting.value) for setting in rules if setting.value != setting.default
    }
