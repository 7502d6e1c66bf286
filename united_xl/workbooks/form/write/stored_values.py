"""The stored results of the form's visible formulas, from the engine.

Protected View and phone previews calculate nothing, and show only these. The form's cells are
read back as any form is, so the results belong to what it holds, in the order of its rows.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from united_xl.model.briefing import Appointment, Briefing, Venue
from united_xl.model.club import Club
from united_xl.model.findings import Finding, Topic
from united_xl.model.notation import POSITIONS, Age, Slot
from united_xl.model.orders import LineupOrder, Orders
from united_xl.rules.judge import NEVER_COUNTS, Judgement, as_ordered, judge
from united_xl.rules.lineup.matchday import verdicts
from united_xl.rules.lineup.verdict import TOPIC
from united_xl.rules.market.non_league import price
from united_xl.rules.press import piece_in
from united_xl.sheets.grid import Book, Value
from united_xl.sheets.writer import Plain
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording as words
from united_xl.workbooks.form.layout import Field, Layout
from united_xl.workbooks.form.read.orders import read_inputs
from united_xl.workbooks.form.write.canvas import Values
from united_xl.workbooks.form.write.lot_facts import next_season
from united_xl.workbooks.form.write.scout_sheet import own_totals
from united_xl.workbooks.form.write.stored_match_values import match_results

_TABLES = {
    form.SCOUT_CHECK: form.SCOUTING,
    form.DEAL_CHECK: form.DEALS,
    form.BID_CHECK: form.BIDS,
    form.CHOICE_CHECK: form.CHOICES,
    form.WISH_CHECK: form.WISHES,
    form.OFFER_CHECK: form.OFFERS,
    form.WORDS_CHECK: form.WORDS,
}
_ROW_DOUBTS = {
    form.NOTES: words.NUMERAL,
    form.BID_CHECK: words.TOO_DEAR,
    form.CHOICE_CHECK: words.KEEP_RETIRES,
    form.WISH_CHECK: words.WISHES_LAPSE,
    form.WORDS_CHECK: words.CUT,
}
_SQUAD_INPUTS = (form.PLAYER, form.POSITION, form.COACH, form.SELL, form.PENALTIES)


def results(briefing: Briefing, layout: Layout, values: Values) -> Values:
    """The words on a row at fault are the engine's own; all else is what the formulas give."""
    orders = read_inputs(as_book(layout, values), briefing)
    # The form shows orders as given, so no VP are spent on the manager's behalf.
    settings = briefing.settings.model_copy(update={"unspent_vp": "forfeit"})
    judgement = judge(replace(briefing, settings=settings), orders)
    names = _names_by_row(briefing, layout, values, orders)
    club = judgement.club
    lineups = [verdict for verdict in judgement.verdicts.values() if verdict.players]
    gpp = 0 if briefing.is_close_season else sum(sum(v.strength.extras.gpp) for v in lineups)
    vp, gpp_left, cash = (field.name for field in form.BUDGETS)
    purse = words.CLOSE_PURSE if briefing.is_close_season else words.PURSE
    stored: Values = {
        form.BANNER.name: [_banner(briefing, orders, judgement)],
        vp: [club.vp + _support(briefing, club)],
        gpp_left: [club.gpp - gpp],
        cash: [club.cash],
        form.PURSE.name: [purse.format(cash=club.cash)],
        form.RECORD_PLAYER.name: values[form.PLAYER.name],
        **_outlooks(briefing, orders, club, names),
        **_own_totals(briefing, judgement),
    }
    for match in form.MATCHES:
        stored |= match_results(match, briefing, orders, judgement, names)
    notes = _notes(orders, values, stored[form.NEXT_SEASON.name])
    return stored | _row_words(layout, values, notes, judgement.findings)


def blank_results(briefing: Briefing) -> Values:
    """The template's: it awaits its club's name, and takes both league matches to be at home."""
    matches = tuple(Appointment(slot, "", Venue.HOME) for slot in (Slot.FIRST, Slot.SECOND))
    briefing, club = replace(briefing, matches=matches), briefing.club
    judgement = Judgement((), club, verdicts(club, Orders(), briefing))
    stored: Values = {form.BANNER.name: [words.NOT_READY.format(faults=words.WHOSE)]}
    for field, budget in zip(form.BUDGETS, (club.vp, club.gpp, club.cash), strict=True):
        stored[field.name] = [budget]
    stored[form.PURSE.name] = [words.PURSE.format(cash=club.cash)]
    for match in form.MATCHES:
        stored |= match_results(match, briefing, Orders(), judgement, [])
    return stored | _own_totals(briefing, judgement)


def as_book(layout: Layout, values: Values) -> Book:
    """The form's inputs under their headings, as a reader would find them in the file."""
    cells: dict[str, dict[tuple[int, int], Value]] = {}
    tables = (form.TEAM, form.FOR_SALE, form.THEIRS, *_TABLES.values())
    for field in (field for fields in tables for field in fields):
        span = layout.spans[field.name]
        cells.setdefault(span.sheet, {})[span.row - 1, span.column] = field.heading
    orders = cells[form.ORDERS]
    orders |= {(form.HEADING_ROW, field.column): field.heading for field in form.PANEL}
    for match in form.MATCHES:
        labels = (match.pick.heading, None, *POSITIONS, form.OFFSIDE)
        rows = enumerate(labels, layout.panel_row(match))
        orders |= {(row, form.LINE.column): label for row, label in rows}
    for name, column in values.items():
        if (span := layout.spans[name]).sheet in cells:
            cells[span.sheet] |= {(row, span.column): v for row, v in enumerate(column, span.row)}
    return Book.of("", {sheet: _rows(own) for sheet, own in cells.items()})


def _rows(cells: dict[tuple[int, int], Value]) -> list[list[Value]]:
    height, width = (max(sizes) + 1 for sizes in zip(*cells, strict=True))
    rows: list[list[Value]] = [[None] * width for _ in range(height)]
    for (row, column), value in cells.items():
        rows[row][column] = value
    return rows


def _names_by_row(briefing: Briefing, layout: Layout, values: Values, orders: Orders) -> list[str]:
    span = layout.spans[form.PLAYER.name]
    squad = values[form.PLAYER.name][: len(briefing.club.players)]
    found = {discovery.place.cell: discovery.name for discovery in orders.discoveries}
    return [*map(str, squad), *(found.get(span.cell(n), "") for n in range(len(squad), span.rows))]


def _support(briefing: Briefing, club: Club) -> int:
    return club.support_vp if briefing.is_close_season else 0


def _outlooks(briefing: Briefing, orders: Orders, club: Club, names: list[str]) -> Values:
    """Each player's level next season, and his NL price or in the close season his new details."""
    if orders.sales:
        club = as_ordered(briefing, replace(orders, sales=()))
    players, settings = {player.name: player for player in club.players}, briefing.settings
    if briefing.is_close_season:
        squad = [players.get(name) for name in names[: len(briefing.club.players)]]
        return {
            form.OUTLOOK.name: [str(p.details) if p else words.RETIRES for p in squad],
            form.NEXT_SEASON.name: [p.level if p else words.RETIRES for p in squad],
        }
    rows = [players.get(name) for name in names]
    return {
        form.OUTLOOK.name: [
            price(p, settings) if p and p.age is not Age.SA else None for p in rows
        ],
        form.NEXT_SEASON.name: [next_season(p, settings) if p else None for p in rows],
    }


def _own_totals(briefing: Briefing, judgement: Judgement) -> Values:
    slots = (match.slot(briefing.is_close_season) for match in form.MATCHES)
    return own_totals([v.strength if v else None for v in map(judgement.verdicts.get, slots)])


def _notes(orders: Orders, values: Values, levels: list[Plain]) -> list[Plain]:
    """For rows without a fault: the standing note, unless the player is coached in vain."""
    coached = {order.player for order in orders.coaching} - {sale.player for sale in orders.sales}
    in_vain = words.ROW_DOUBT.format(doubt=words.STILL_RETIRES)
    names = values[form.PLAYER.name]
    rows = zip_longest(names, levels[: len(names)], values[form.STANDING_NOTES.name])
    return [
        in_vain if name in coached and isinstance(level, str) else note
        for name, level, note in rows
    ]


def _row_words(
    layout: Layout, values: Values, notes: list[Plain], findings: tuple[Finding, ...]
) -> Values:
    """The Notes of the squad list, and the Check column of every other table."""
    by_cell: dict[tuple[str | None, str | None], Finding] = {}
    for finding in sorted(findings, key=lambda finding: not finding.is_error):
        if finding.is_error or finding.topic is not Topic.KICKER:
            by_cell.setdefault((finding.place.sheet, finding.place.cell), finding)

    def worst_on(fields: tuple[Field, ...], index: int) -> Finding | None:
        spans = (layout.spans[field.name] for field in fields)
        found = (by_cell.get((span.sheet, span.cell(index))) for span in spans)
        return min(filter(None, found), key=lambda finding: not finding.is_error, default=None)

    def said(check: Field, fields: tuple[Field, ...], index: int) -> str:
        if (worst := worst_on(fields, index)) is None:
            return ""
        if worst.action == NEVER_COUNTS:
            return words.ROW_DOUBT.format(doubt=words.NEVER)
        if not worst.is_error:
            return words.ROW_DOUBT.format(doubt=_ROW_DOUBTS.get(check, worst.message))
        return f"Rule {worst.rule}: {worst.message}" if worst.rule else f"Void: {worst.message}"

    stored: Values = {
        form.NOTES.name: [
            said(form.NOTES, _SQUAD_INPUTS, n) or note for n, note in enumerate(notes)
        ]
    }
    for check, fields in _TABLES.items():
        rows = enumerate(zip(*(values[field.name] for field in fields), strict=True))
        stored[check.name] = [
            said(check, fields, n) or (words.ROW_OK if any(row) else "") for n, row in rows
        ]
    is_open = any(f.topic is Topic.TOPSCORER and not f.is_error for f in findings)
    choice = worst_on(form.CHOICES, 0)
    if is_open and not (choice and choice.is_error and not choice.rule):
        stored[form.CHOICE_CHECK.name] = [words.ROW_DOUBT.format(doubt=words.TIED_SCORERS)]
    return stored


def _banner(briefing: Briefing, orders: Orders, judgement: Judgement) -> str:
    # A repair may bring faults of its own to a later match. The form judges them as given.
    matches = {match.topic(briefing.is_close_season) for match in form.MATCHES}
    errors = [
        *orders.unreadable,
        *(finding for finding in judgement.findings if finding.topic not in matches),
    ]
    topics = {finding.topic or Topic.APPRENTICES for finding in errors if finding.is_error}
    topics |= {TOPIC[slot] for slot, verdict in judgement.verdicts.items() if verdict.errors}
    if topics:
        parts = (words.NAMES if t is Topic.APPRENTICES else t for t in Topic if t in topics)
        return words.NOT_READY.format(faults=", ".join(parts))
    doubts = ", ".join(_doubts(briefing, orders, judgement))
    return words.DOUBTFUL.format(doubts=doubts) if doubts else words.READY


def _doubts(briefing: Briefing, orders: Orders, judgement: Judgement) -> Iterator[str]:
    """Only asked of orders without an error, so every finding is a warning."""
    on_reading = {finding.topic for finding in orders.unreadable}
    by_the_rules = {f.topic for f in judgement.findings if f not in orders.unreadable}
    club = judgement.club
    if Topic.APPRENTICES in by_the_rules:
        yield words.SHORT_SQUAD
    if Topic.APPRENTICES in on_reading:
        yield words.NAMESAKE
    if Topic.TOPSCORER in by_the_rules:
        yield words.TOPSCORER_OPEN
    if Topic.COACHING in by_the_rules:
        yield words.VP_LEFT.format(vp=int(club.vp) + _support(briefing, club))
    for match in form.MATCHES:
        slot = match.slot(briefing.is_close_season)
        order = orders.lineups.get(slot, LineupOrder())
        verdict = judgement.verdicts.get(slot)
        if verdict is None and (order.picks or order.boosts):
            yield words.IDLE_LINEUP.format(match=slot.label)
        elif verdict and verdict.faults:
            yield (words.HOME_POINTS if order.picks else words.NO_LINEUP).format(match=slot.label)
    kicker = orders.kickers[0].player if orders.kickers else club.kicker
    if kicker and any(v.players and kicker not in v.lineup for v in judgement.verdicts.values()):
        yield words.KICKER_ABSENT
    yield from _market_doubts(judgement.findings)
    if orders.press and piece_in(orders) != orders.press.text:
        yield words.LONG_PIECE


def _market_doubts(warnings: tuple[Finding, ...]) -> Iterator[str]:
    on_bids = {finding.action for finding in warnings if finding.topic is Topic.BIDS}
    if NEVER_COUNTS in on_bids:
        yield words.IDLE_BIDS
    if on_bids - {NEVER_COUNTS}:
        yield words.DEAR_BIDS
    if any(finding.topic is Topic.FREE_AGENCY for finding in warnings):
        yield words.FREE_AGENTS
