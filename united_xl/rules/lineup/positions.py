"""Where a player may play, at what level, and what he learns there (§3.6, §4.3)."""

from dataclasses import replace

from united_xl.model.club import Player
from united_xl.model.notation import DF, GK, SW, Position, in_order
from united_xl.model.settings import Settings
from united_xl.rules.lineup.faults import Bar, Ineligible


def position_fault(player: Player, position: Position) -> Ineligible | None:
    """Why he can never play there as he is now (§3.6), or None if he can."""
    if position is GK and GK not in player.positions:
        return Ineligible(player.name, Bar.NOT_A_KEEPER)
    if position is not GK and player.positions == (GK,):
        return Ineligible(player.name, Bar.ONLY_A_KEEPER)
    if player.is_unqualified:
        begun = [at for at in player.positions if player.practice.get(at)]
        if position not in player.positions:
            return Ineligible(player.name, Bar.APPRENTICE_OUT_OF_POSITION)
        if begun and position not in begun:
            return Ineligible(player.name, Bar.APPRENTICE_BEGAN_ELSEWHERE, began_at=begun[0])
    if GK in player.positions and position not in player.positions:  # a GK/SW
        return Ineligible(player.name, Bar.ONLY_A_KEEPER)
    return None


def level_at(player: Player, position: Position, settings: Settings) -> int:
    """His level in a position where he may play (§3.6)."""
    if is_at_home(player, position):
        return player.level
    weakened = max(0, player.level - settings.out_of_position_loss)
    if position is SW:
        level = player.level if DF in player.positions else weakened
        return (2 * level + settings.sweeper_divisor) // (2 * settings.sweeper_divisor)  # nearest
    return weakened


def is_at_home(player: Player, position: Position) -> bool:
    """In a position of his own; a SW loses nothing in DF either."""
    return position in player.positions or (position is DF and SW in player.positions)


def after_playing(player: Player, position: Position, settings: Settings) -> Player:
    """One match nearer to his first levels (§4.3) or to a new position (§3.6)."""
    if not player.is_unqualified and (is_at_home(player, position) or position is SW):
        return player
    matches = player.practice.get(position, 0) + 1
    if player.is_unqualified and matches >= settings.apprentice_matches:
        return replace(player, level=settings.apprentice_level, practice={})
    if not player.is_unqualified and matches >= settings.matches_to_learn:
        others = {at: count for at, count in player.practice.items() if at is not position}
        return replace(player, positions=in_order((*player.positions, position)), practice=others)
    return replace(player, practice=player.practice | {position: matches})
