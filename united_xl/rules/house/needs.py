"""A team's needs in free agency: the positions that it has lost, and not filled again."""

import re
from collections import Counter
from collections.abc import Iterable

from united_xl.model.names import name_key
from united_xl.model.words import counted


def fills(position: str, need: str) -> bool:
    """`C/LW` fills either position, and either fills it. No position fills only no position."""
    return bool(_parts(position) & _parts(need))


def lacking(lost: Iterable[str], signed: Iterable[str]) -> list[str]:
    """The lost positions that are still open, when the signed players fill as many as they can."""
    needs, players = list(lost), list(signed)
    filled: dict[int, int] = {}  # each need's player

    def place(player: int, tried: set[int]) -> bool:
        """Give him a need, if necessary one whose player can move to another."""
        for index, need in enumerate(needs):
            if index not in tried and fills(players[player], need):
                tried.add(index)
                if index not in filled or place(filled[index], tried):
                    filled[index] = player
                    return True
        return False

    for player in range(len(players)):
        place(player, set())
    return [need for index, need in enumerate(needs) if index not in filled]


def written(positions: Iterable[str]) -> str:
    """C, 2 D, G. Where the rosters give no positions: 3 players."""
    return ", ".join(
        counted(number, "player") if not position else f"{number} {position}".removeprefix("1 ")
        for position, number in Counter(positions).items()
    )


def _parts(position: str) -> set[str]:
    return set(filter(None, re.split("[/,]", name_key(position)))) or {""}
