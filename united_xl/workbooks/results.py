"""results.xlsx: the zine's facts as tables, for managers who keep their own statistics."""

from collections.abc import Iterator

from united_xl.model.notation import write_positions
from united_xl.reports.public.view import PublicView, Review
from united_xl.reports.wording import BANS_WAIT, session_name
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table, write_table
from united_xl.sheets.writer import Plain, writing
from united_xl.workbooks.result_rows import RECORD, match_cells, remarks, standing_cells

Cells = list[Plain]

_SESSION, _DIVISION = Column("Session", "0"), Column("Division", "0")
_MATCH, _CLUB, _PLAYER = Column("Match", centred=True), Column("Club"), Column("Player")
_TIE = (_SESSION, _MATCH, _DIVISION, Column("Home"), Column("Away"))
_SIGNED = "+0.00;-0.00;0.00"


def results_workbook(public: PublicView) -> bytes:
    """Results and Tables are always there; any other sheet only when it has rows."""
    with writing(f"{public.league}: {public.title}") as writer:
        for table in (_issue(public), _results(public), _tables(public)):
            write_table(writer, table)
        for table in (*_season(public), *_market(public), *_review(public.review)):
            if table.rows:
                write_table(writer, table)
    return writer.data


def _numbers(*headings: str, look: str = "0") -> list[Column]:
    return [Column(heading, look) for heading in headings]


def _issue(public: PublicView) -> Table:
    coming = public.coming
    session = session_name(coming.session, coming.is_close_season)
    rows = [
        ("League", public.league),
        ("Issue", public.title),
        ("Next", f"Season {coming.season}, {session}"),
        ("Deadline", coming.deadline),
        ("Note", BANS_WAIT if coming.is_close_season else ""),
        *(("Editorial", line) for line in public.editorial.text.splitlines()),
        *(("Announcement", notice.text) for notice in public.notices),
        *(("Errata", line) for line in public.editorial.errata.splitlines()),
    ]
    columns = (Column("Item", bold=True), Column("Text", width=70, wrap=True))
    return Table("Issue", columns, [row for row in rows if row[1].strip()], groups=("Item",))


def _results(public: PublicView) -> Table:
    rows = [
        [*match_cells(game), *game.score, game.winner, remarks(game)]
        for game in public.games
        if game.score
    ]
    columns = (*_TIE, *_numbers("Home goals", "Away goals"), Column("Winner"), Column("Remarks"))
    return Table("Results", columns, rows, groups=("Session", "Match", "Division"), filters=True)


def _tables(public: PublicView) -> Table:
    columns = (
        *_numbers("Division", "Place"),
        Column("Club", bold=True),
        *_numbers(*RECORD),
        Column("Points", "0", bold=True),
        Column("Leads to division", "0"),
        Column("Form"),
        Column("Fair Play DP", "0"),
        Column("Manager"),
        Column("Deducted", "0"),
    )
    rows: list[Cells] = [
        [
            *standing_cells(s),
            s.points,
            (row.heading_for or "Out")
            if public.session and row.heading_for != s.division
            else None,
            *(row.form[-5:], row.dp, row.manager, s.deducted or None),
        ]
        for division in public.divisions
        for row in division.table
        for s in (row.standing,)
    ]
    marks = (Mark("=AND($K2>0,$K2<$A2)", style.GOOD), Mark("=$K2>$A2", style.BAD))
    return Table("Tables", columns, rows, marks, groups=("Division",))


def _season(public: PublicView) -> Iterator[Table]:
    divisions, coming = public.divisions, public.coming
    incidents: list[Cells] = [
        [game.session, game.slot, team.club, other.club, i.minute, i.what.capitalize(), i.player]
        for game in public.games
        if game.session == public.session
        for team, other in (game.teams, game.teams[::-1])
        for i in team.incidents
    ]
    columns = (_SESSION, _MATCH, _CLUB, Column("Against"), Column("Minute", "0"), Column("Event"))
    yield Table("Incidents", (*columns, _PLAYER), incidents, filters=True)
    placed = enumerate(divisions[0].table[0].places, divisions[0].places_from)
    yield Table(
        "Places",
        (
            _DIVISION,
            _CLUB,
            *_numbers(*(f"After {session}" for session, _ in placed)),
        ),
        [
            [d.number, row.standing.club, *row.places]
            for d in divisions
            for row in d.table
            if row.places
        ],
        groups=("Division",),
    )
    yield Table(
        "Topscorers",
        (_DIVISION, Column("Place", "0"), _PLAYER, _CLUB, Column("Goals", "0")),
        [[d.number, s.place, s.player, s.club, s.goals] for d in divisions for s in d.scorers],
        groups=("Division",),
    )
    yield Table(
        "Scorers who left",
        (_DIVISION, _PLAYER, _CLUB, Column("Goals", "0"), Column("Now at")),
        [[d.number, s.player, s.club, s.goals, s.now_at] for d in divisions for s in d.departed],
        groups=("Division",),
    )
    yield Table(
        "Bans and injuries",
        (_DIVISION, _CLUB, _PLAYER, Column("Ban (matches)", "0"), Column("Injured")),
        [[d.number, a.club, a.player, a.ban, a.injured] for d in divisions for a in d.absences],
        groups=("Division",),
    )
    later = [g for g in public.games if not g.score and g.session > coming.session]
    upcoming = [*(game for d in public.every_division for game in d.coming), *coming.cup, *later]
    yield Table(
        "Fixtures",
        _TIE,
        [match_cells(game) for game in upcoming],
        groups=("Session",),
        filters=True,
    )
    yield _cup(public)
    yield from _odds(public)
    yield Table(
        "NMRs",
        (
            _CLUB,
            Column("Manager"),
            Column("Sessions"),
            Column("Excused"),
            *_numbers("Strikes", "In a row"),
            Column("Flagged"),
        ),
        [
            [
                r.club,
                r.manager,
                *(", ".join(map(str, s)) for s in (r.sessions, r.excused)),
                r.strikes,
                r.in_a_row,
                r.flagged,
            ]
            for r in public.nmrs
        ],
    )


def _cup(public: PublicView) -> Table:
    rows: list[Cells] = [
        [
            *(stage.name, stage.session, tie.home, tie.away or "(bye)"),
            *(pair and "{}–{}".format(*pair) for pair in (tie.score, tie.replay, tie.shootout)),
            tie.winner,
        ]
        for stage in public.cup
        for tie in stage.ties
        if tie
    ]
    scores = (Column(heading, centred=True) for heading in ("Score", "Replay", "Penalties"))
    columns = (Column("Round"), _SESSION, Column("Home"), Column("Away"), *scores, Column("Winner"))
    return Table("Cup", columns, rows, groups=("Round",))


def _odds(public: PublicView) -> Iterator[Table]:
    chances = _numbers("Home win", "Draw", "Away win", look="0.0%")
    yield Table(
        "Odds",
        (*_TIE, *_numbers("Home shots", "Away shots"), *chances),
        [[*match_cells(g), *o.shots, o.win, o.draw, o.loss] for g in public.games if (o := g.odds)],
        filters=True,
    )
    yield Table(
        "Luck",
        (
            _DIVISION,
            _CLUB,
            *_numbers("Matches", "Points"),
            Column("Expected points", "0.00"),
            Column("Luck", _SIGNED),
        ),
        [
            [
                row.division,
                row.club,
                row.matches,
                row.points,
                round(row.expected, 2),
                round(row.luck, 2),
            ]
            for division in public.divisions
            for row in division.luck
        ],
        groups=("Division",),
    )


def _market(public: PublicView) -> Iterator[Table]:
    lot, bid = (Column("Lot", "0"), Column("On offer")), Column("Winning bid", "0")
    yield Table(
        "Transfers",
        (_SESSION, Column("Kind"), _PLAYER, Column("From"), Column("To"), bid),
        [[m.session, m.route, m.player, m.seller, m.buyer, m.winning_bid] for m in public.moves],
        groups=("Session",),
        filters=True,
    )
    yield Table(
        "Auctions",
        (_SESSION, *lot, Column("Outcome"), Column("Buyer"), Column("Name"), bid),
        [
            [
                s.session,
                s.lot.number,
                s.lot.description,
                "Sold" if s.buyer else "Tied" if s.tied else "Withdrawn",
                s.buyer,
                s.name,
                s.winning_bid,
            ]
            for s in public.sales
        ],
        groups=("Session",),
    )
    yield Table(
        "Lots",
        (*lot, Column("Again after a tie")),
        [[offer.number, offer.description, offer.again] for offer in public.coming.lots],
    )
    yield Table(
        "Free agents",
        (_CLUB, _PLAYER, Column("Position")),
        [[a.club, a.player, write_positions(a.positions)] for a in public.coming.free_agents],
    )


def _review(review: Review | None) -> Iterator[Table]:
    if review is None:
        return
    yield Table(
        "Honours",
        (Column("Season", "0"), Column("Honour"), _DIVISION, _CLUB, _PLAYER, Column("Goals", "0")),
        [
            [h.season, h.title, h.division, h.club, h.player, h.goals or None]
            for h in sorted(review.honours, key=lambda h: (-h.season, h.division or 0))
        ],
        groups=("Season", "Division"),
    )
    yield Table(
        "Promotions",
        (_CLUB, *_numbers("From division", "To division")),
        [[move.club, move.old_division, move.new_division] for move in review.moved],
    )
    yield Table(
        "Retirements",
        (_CLUB, _PLAYER, Column("Career goals", "0")),
        [[player.club, player.player, player.goals] for player in review.retired],
    )
    totals = _numbers("Seasons", "Won", "Drawn", "Lost", "For", "Against", "Points")
    yield Table(
        "All-time table",
        (Column("Place", "0"), _CLUB, *totals),
        [
            [r.place, r.club, r.seasons, r.won, r.drawn, r.lost, r.scored, r.conceded, r.points]
            for r in review.all_time
        ],
    )
    yield Table(
        "All-time scorers",
        (Column("Place", "0"), _PLAYER, _CLUB, Column("Goals", "0")),
        [[s.place, s.player, s.club, s.goals] for s in review.all_time_scorers],
    )
