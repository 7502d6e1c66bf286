"""The geometry of a division's chart of places. The template draws it."""

from dataclasses import dataclass

from united_xl.reports.public.view import Division

WIDTH = 400
_LEFT, _RIGHT, _TOP, _STEP = 26, 262, 14, 22
_LABEL_LETTERS = 19


@dataclass(frozen=True, slots=True)
class Line:
    place: int
    club: str
    label: str
    points: str  # as SVG wants them
    x: int  # of its last point
    y: int


@dataclass(frozen=True, slots=True)
class Chart:
    height: int
    lines: tuple[Line, ...]  # the leader's last, so that it is drawn on top
    sessions: tuple[tuple[int, int], ...]  # (number, x)
    width: int = WIDTH


def places_chart(division: Division) -> Chart | None:
    """Each club's place after each session; None until there are two sessions to join."""
    played = len(division.table[0].places)
    if played < 2:
        return None
    xs = [_LEFT + (_RIGHT - _LEFT) * index // (played - 1) for index in range(played)]
    lines = (
        Line(
            row.standing.place,
            row.standing.club,
            _shortened(row.standing.club),
            " ".join(f"{x},{_y(place)}" for x, place in zip(xs, row.places, strict=True)),
            _RIGHT,
            _y(row.places[-1]),
        )
        for row in reversed(division.table)
    )
    sessions = tuple(enumerate(xs, division.places_from))
    return Chart(_y(len(division.table)) + 30, tuple(lines), sessions)


def _y(place: int) -> int:
    return _TOP + _STEP * (place - 1)


def _shortened(name: str) -> str:
    return name if len(name) <= _LABEL_LETTERS else name[: _LABEL_LETTERS - 1].rstrip() + "…"
