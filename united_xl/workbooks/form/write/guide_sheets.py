"""The sheets that only inform: Fixtures, Advice and How to play."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from united_xl.model.briefing import Briefing
from united_xl.model.league import Fixture
from united_xl.model.notation import OUTFIELD, Slot
from united_xl.model.settings import Settings
from united_xl.reports.club.how_to_play import how_to_play
from united_xl.reports.club.season import Calendar, ClubSeason
from united_xl.reports.deductions import deducted
from united_xl.sheets import style
from united_xl.sheets.grid import address
from united_xl.sheets.help import write_help
from united_xl.sheets.page import Flow, Page
from united_xl.sheets.ready import Assembly, ReadySheet, prepare
from united_xl.sheets.style import CENTRE, Look
from united_xl.sheets.writer import Plain, Writer
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.write.canvas import CELL, NAME

if TYPE_CHECKING:  # it loads numpy, which few leagues need for their forms
    from united_xl.strategy.lineup.search import Plan

_OWN: Look = {"bg_color": "#CFE3D5", "bold": True}
_FIRST_ROW = 3
# Headings, with their columns' widths. The table stands to the right of the matches.
_MATCHES = {"Session": 8, "Match": 10, "Opponent": 26, "Where": 8, "Score": 7, "Result": 20}
_TABLE = {
    "Place": 6,
    "Team": 26,
    "Played": 7,
    "Won": 6,
    "Drawn": 7,
    "Lost": 6,
    "Goals": 8,
    "Pts": 6,
}
_TABLE_COLUMN = len(_MATCHES) + 1
_ROW_STEP = 8  # cup runs make the lists differ, and lists of one length share their sheet


def add_fixtures(assembly: Assembly, briefing: Briefing, season: ClubSeason) -> None:
    club, division = briefing.club.name, briefing.club.division
    rows = len(season.fixtures) + -len(season.fixtures) % _ROW_STEP
    table = [
        (s.place, s.club, s.played, s.won, s.drawn, s.lost, f"{s.scored}–{s.conceded}", s.points)
        for s in season.table
    ]
    values: dict[tuple[int, int], Plain] = {
        (0, 0): club,
        (1, 0): f"Your matches in season {briefing.season}",
        (1, _TABLE_COLUMN): f"Division {division}",
        (_FIRST_ROW + len(table), _TABLE_COLUMN): deducted(season.table),
    }
    for left, lines in ((0, [_match(f, club) for f in season.fixtures]), (_TABLE_COLUMN, table)):
        for row, line in enumerate(lines, _FIRST_ROW):
            values |= {(row, column): value for column, value in enumerate(line, left)}
    assembly.add(_fixtures(rows, len(table), briefing.session)[form.FIXTURES], values)


def _match(fixture: Fixture, club: str) -> tuple[Plain, ...]:
    at_home = fixture.home == club
    where = ("home" if at_home else "away") if fixture.slot.is_league else "neutral"
    match = fixture.session, fixture.slot.label, fixture.opponent(club), where
    if fixture.score is None:
        return match
    ours, theirs = fixture.score if at_home else fixture.score[::-1]
    result = "won" if ours > theirs else "lost" if ours < theirs else "drawn"
    if ours == theirs and fixture.winner:
        result += ", and won the tie" if fixture.winner == club else ", and lost the tie"
    return *match, f"{ours}–{theirs}", result


@lru_cache(maxsize=8)
def _fixtures(matches: int, clubs: int, session: int) -> dict[str, ReadySheet]:
    return prepare(partial(_draw_fixtures, matches, clubs, session))[0]


def _draw_fixtures(matches: int, clubs: int, session: int, writer: Writer) -> None:
    page = Page(writer, form.FIXTURES, (*_MATCHES.values(), 3, *_TABLE.values()), landscape=True)
    page.sheet.set_zoom(90)
    page.protect()
    page.sheet.set_row(0, 26)
    page.text(0, 0, None, style.TITLE)
    for left, headings, rows in ((0, _MATCHES, matches), (_TABLE_COLUMN, _TABLE, clubs)):
        page.text(1, left, None, style.SUBTITLE)
        for column, heading in enumerate(headings, left):
            look = NAME if heading in ("Match", "Opponent", "Result", "Team") else CENTRE
            page.text(_FIRST_ROW - 1, column, heading, style.HEADING, look)
            for row in range(_FIRST_ROW, _FIRST_ROW + rows):
                page.text(row, column, None, look, CELL if left else {})
    page.text(_FIRST_ROW + clubs, _TABLE_COLUMN, None, style.HINT)
    page.colour(_FIRST_ROW, 0, f"$A{_FIRST_ROW + 1}={session}", _OWN, matches, len(_MATCHES))
    is_own = f"${address(_FIRST_ROW, _TABLE_COLUMN + 1)}=$A$1"
    page.colour(_FIRST_ROW, _TABLE_COLUMN, is_own, _OWN, clubs, len(_TABLE))


_ADVICE_LOOKS: dict[str, Look] = {
    "title": style.TITLE,
    "prose": style.HINT | style.WRAP,
    "heading": style.HEADING,
    "column": style.HEADING | CENTRE,
    "name": CELL | NAME,
    "value": CELL | CENTRE,
}


def draw_advice(writer: Writer, briefing: Briefing, plans: Mapping[Slot, "Plan"]) -> None:
    """The squad in the order of Orders, so that a column can be copied there."""
    page = Page(writer, form.ADVICE, (24, 22, 22, 22))
    page.protect()
    flow = Flow(page, _ADVICE_LOOKS)
    flow.text("A suggested line-up", "title", padding=11)
    flow.text(
        "The most points to expect against ordinary teams as strong as yours, for your squad as it "
        "stands. It places home points, but no GPP or hardness, and does not bring on apprentices. "
        "This is no order: to play it, type it on Orders, where the players are in the same order.",
        "prose",
    )
    slots = [match.slot for match in briefing.matches]

    def row(label: str, values: list[Plain], looks: tuple[str, str] = ("name", "value")) -> None:
        flow.row((label, looks[0], 1), *((value, looks[1], 1) for value in values))

    labels: list[Plain] = [slot.label for slot in slots]
    row("Who", labels, ("heading", "column"))
    for player in briefing.squad:
        row(player.name, [plans[s].lineup.get(player.name) if s in plans else None for s in slots])
    flow.row()
    row("The team", labels, ("heading", "column"))
    summaries = [dict(_summary(plans[slot])) if slot in plans else {} for slot in slots]
    for label in max(summaries, key=len):
        row(label, [summary.get(label) for summary in summaries])
    for slot in slots:
        if slot not in plans:
            flow.text(f"{slot.label}: your squad has no legal line-up as it stands.", "prose")


def _summary(plan: "Plan") -> Iterator[tuple[str, Plain]]:
    strength = plan.strength
    for line in OUTFIELD:
        yield f"Home points on {line}", strength.extras.home.at(line) or None
    yield "Offside trap", strength.offside
    yield "Totals, GK to FW", "-".join(map(str, strength.total))
    yield "Win, draw, loss", f"{plan.win:.0%}, {plan.draw:.0%}, {plan.loss:.0%}"


def draw_how_to_play(writer: Writer, settings: Settings, calendar: Calendar | None) -> None:
    whose = "By your league's own settings" if calendar else "Ask your GM if your league differs"
    topics = {whose: how_to_play(settings, calendar)}
    page = write_help(writer, form.HOW_TO_PLAY, topics, name=form.HOW_TO_PLAY)
    page.sheet.fit_to_pages(1, 1)
    page.protect()
