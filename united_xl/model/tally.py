"""What a club's league matches add up to."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0

    @classmethod
    def of(cls, scored: int, conceded: int) -> "Tally":
        """One match."""
        won, drawn, lost = scored > conceded, scored == conceded, scored < conceded
        return cls(int(won), int(drawn), int(lost), scored, conceded)

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    def __add__(self, other: "Tally") -> "Tally":
        return self._with(other, 1)

    def __sub__(self, other: "Tally") -> "Tally":
        return self._with(other, -1)

    def _with(self, other: "Tally", sign: int) -> "Tally":
        return Tally(
            self.won + sign * other.won,
            self.drawn + sign * other.drawn,
            self.lost + sign * other.lost,
            self.scored + sign * other.scored,
            self.conceded + sign * other.conceded,
        )
