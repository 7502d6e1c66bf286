"""Fill the zine's templates. Every value is escaped, so a name is never taken for markup."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from united_xl.model.events import Happening, Incident, Route
from united_xl.model.history import Title
from united_xl.model.notation import write_positions
from united_xl.model.words import counted, listed
from united_xl.reports.public.view import Edition, PublicView, Scorer
from united_xl.reports.wording import BANS_WAIT, absence, ordinal
from united_xl.reports.zine.cards import cards
from united_xl.reports.zine.chart import places_chart
from united_xl.reports.zine.stories import stories

_SCORERS = 8

# A CSS class, which draws the mark, and the words that go with it.
_MARKS = {
    Happening.GOAL: ("go", ""),
    Happening.PENALTY_GOAL: ("go", "pen."),
    Happening.PENALTY_MISSED: ("pm", "pen. missed"),
    Happening.YELLOW: ("yc", "yellow card"),
    Happening.RED: ("rc", "red card"),
    Happening.INJURY: ("in", "injured"),
}


def zine(public: PublicView) -> str:
    rows = [row for division in public.divisions for row in division.table]
    page = (
        _environment()
        .get_template("zine.html")
        .render(
            zine=public,
            stories=stories(public),
            cards=cards(public),
            place_of={row.standing.club: row.standing.place for row in rows},
        )
    )
    # The templates' indentation would otherwise go out with every manager's mail.
    return re.sub(r"\n\s+", "\n", page)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(Edition=Edition, Route=Route, Title=Title, chart_of=places_chart)
    environment.globals.update(absence=absence, BANS_WAIT=BANS_WAIT)
    environment.filters.update(
        counted=counted,
        listed=listed,
        ordinal=ordinal,
        positions=write_positions,
        paragraphs=_paragraphs,
        by_player=_by_player,
        leading=_leading,
        percent=_percent,
        signed=_signed,
    )
    return environment


def _paragraphs(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"\n\s*\n", text) if part.strip()]


def _by_player(incidents: Iterable[Incident]) -> list[tuple[str, str, str]]:
    """(mark, player, minutes): goals first, with all of a scorer's on one line."""
    minutes: dict[tuple[str, str], list[str]] = {}
    for incident in sorted(incidents, key=lambda i: (_MARKS[i.what][0] != "go", i.minute)):
        mark, words = _MARKS[incident.what]
        when = f"{incident.minute}′ {words}".rstrip()
        minutes.setdefault((mark, incident.player), []).append(when)
    return [(mark, player, ", ".join(times)) for (mark, player), times in minutes.items()]


def _leading(scorers: Sequence[Scorer]) -> list[Scorer]:
    """The top of a list, cut between two places: early on, half a division has one goal."""
    first_left_out = scorers[_SCORERS].place if len(scorers) > _SCORERS else _SCORERS + 1
    return [scorer for scorer in scorers if scorer.place < max(2, first_left_out)]


def _percent(chance: float) -> str:
    """Never 0% or 100% for what was merely unlikely or likely."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def _signed(number: float, digits: int = 0) -> str:
    if not round(number, digits):
        return f"{0:.{digits}f}"
    return f"{number:+.{digits}f}".replace("-", "−")
