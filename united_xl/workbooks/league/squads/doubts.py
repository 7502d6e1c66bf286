"""What the GM should look at in a squad sheet: differences from his own figures, and odd values."""

from collections.abc import Iterator, Sequence
from statistics import median

from united_xl.model.club import Player
from united_xl.model.names import name_key, suggestion
from united_xl.model.notation import AGES, GK, Age
from united_xl.model.settings import Settings
from united_xl.model.words import counted
from united_xl.sheets.fields import Field, ParsedRow, row_of
from united_xl.workbooks.league.clubs import player_of
from united_xl.workbooks.league.squads.returned import has_details
from united_xl.workbooks.league.squads.sheet import CLUB_FIELDS, PLAYER_FIELDS, SquadSheet

_RICH, _STRONG = 4, 1.4  # times the middle club's
_FEWEST_TO_COMPARE = 5


def differences(sheet: SquadSheet, club: ParsedRow, squad: Sequence[ParsedRow]) -> Iterator[str]:
    """Where the squad sheet differs from the GM's own rows for that club."""
    if sheet.club_row:
        yield from _differing(sheet.club_row, club, CLUB_FIELDS)
    mine = {name_key(row.values["name"]): row for row in squad}
    is_whole = bool(squad) and all(map(has_details, squad))
    sent = [row.values["name"] for row in sheet.players]
    for name, row in zip(sent, sheet.players, strict=True):
        if own := mine.pop(name_key(name), None):
            yield from (f"{name}: {text}" for text in _differing(row, own, PLAYER_FIELDS))
        elif is_whole:
            yield f"{name} is not among your players."
    for name in (row.values["name"] for row in mine.values()):
        yield f"Your {name} is not on the sheet{suggestion(name, sent)}."


def _differing(sent: ParsedRow, own: ParsedRow, fields: Sequence[Field]) -> Iterator[str]:
    for field in fields:
        key = field.attribute
        if key != "name" and key in sent.values and key in own.values:
            his, mine = (shown(field, row) for row in (sent, own))
            if name_key(his) != name_key(mine):
                yield f"{field.heading} is {his}, and you have {mine}."


def shown(field: Field, row: ParsedRow) -> str:
    (value,) = row_of([field], row.values)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _squad_of(sheet: SquadSheet) -> list[Player]:
    return [player_of(row) for row in sheet.players if row.sound]


def oddities(sheet: SquadSheet, settings: Settings) -> Iterator[str]:
    """Values that play seldom or never leads to."""
    players = _squad_of(sheet)
    if not settings.squad_minimum <= len(sheet.players) <= settings.squad_maximum:
        yield f"It has {counted(len(sheet.players), 'player')} (rule 2.3)."
    if players and not any(GK in player.positions for player in players):
        yield "It has no GK."
    for player in players:
        if player.level > (most := _highest_level(player, settings)):
            yield f"{player.name} is {player.details}; coaching gives {most} at most at that age."
    own = sheet.club_row.values if sheet.club_row else {}
    earned = settings.vp_session + 2 * settings.vp_win + settings.cup_vp_win
    if own.get("vp", 0) > (most_vp := earned + own.get("coach_vp", 0) + 0.5):  # a half is saved
        yield f"VP is {own['vp']:g}; three wins give {most_vp:g} at most (rule 4.1)."
    if "coach_lines" in own:
        yield "It has a special coach (rule 2.2): check him against the last auction."
    if own.get("gpp", 0) > (most := settings.gpp_per_season + settings.gpp_carried):
        yield f"GPP is {own['gpp']}; a club has {most} at most (rule 3.8)."


def _highest_level(player: Player, settings: Settings) -> int:
    """The most that a player can have: the best level at age I, coached in full ever since."""
    level = settings.max_level
    for age in AGES[Age.I.years : player.age.years]:
        left = level - settings.ageing_loss(age, player.is_gk_or_sw)
        level = min(settings.max_level, left + settings.coaching_per_season)
    return level


def outliers(sheets: Sequence[SquadSheet], settings: Settings) -> dict[str, list[str]]:
    """Remarks on the sheets that stand far above the other clubs, by each sheet's code."""
    found: dict[str, list[str]] = {sheet.code: [] for sheet in sheets}
    if len(sheets) < _FEWEST_TO_COMPARE:
        return found
    cash = {s.code: s.club_row.values.get("cash", 0) if s.club_row else 0 for s in sheets}
    strength = {
        s.code: sum(sorted(player.level for player in _squad_of(s))[-settings.team_size :])
        for s in sheets
    }
    usual_cash, usual_strength = median(cash.values()), median(strength.values())
    for code, said in found.items():
        if cash[code] > _RICH * max(usual_cash, settings.start_cash / 2):
            said.append(f"Cash is {cash[code]}, and the middle club has {usual_cash:.0f}.")
        if strength[code] > _STRONG * usual_strength:
            said.append(
                f"Its best team has {strength[code]} levels, and the middle club's "
                f"{usual_strength:.0f}."
            )
    return found
