"""A made-up league as its last zine printed it, and its managers filling in their squad sheets."""

from io import BytesIO

import openpyxl

from tests.support.league_books import Typed


def lines_of(league, sessions):
    """Each club's [won, drawn, lost, for, against], added up here from the scores."""
    lines = {club.name: [0] * 5 for club in league.clubs}
    for match in league.fixtures:
        if match.slot in ("1", "2") and match.session <= sessions:
            for club, (own, other) in zip(
                match.clubs, (match.score, match.score[::-1]), strict=True
            ):
                line = lines[club]
                line[0 if own > other else 1 if own == other else 2] += 1
                line[3] += own
                line[4] += other
    return lines


def from_the_zine(league, sessions=None, *, players=True):
    """Whatever can be is named once. Fixtures has `sessions`, by default those to come."""
    sessions = range(league.session, league.division_size) if sessions is None else sessions
    clubs = [("Club", "Manager", "Email")]
    for division in range(1, league.divisions + 1):
        clubs.append((f"League {division}", None, None))
        clubs += [(c.name, c.manager, c.email) for c in league.clubs if c.division == division]
    table = [(club, *line) for club, line in lines_of(league, league.session - 1).items()]
    book = Typed(
        League=[
            ("Key", "Value"),
            *{"Name": league.name, "Season": league.season, "Session": league.session}.items(),
        ],
        Clubs=clubs,
        Table=[("Club", "Won", "Drawn", "Lost", "For", "Against"), *table],
        Fixtures=[("Session", "Match", "Home", "Away"), *_fixtures(league, sessions)],
    )
    if players:
        book.sheets["Players"] = [["Club", "Player", "Details"]] + [
            [None if number else club.name, player.name, str(player.details)]
            for club in league.clubs
            for number, player in enumerate(club.players)
        ]
    return book


def _fixtures(league, sessions):
    wanted = [
        f
        for f in league.fixtures
        if (f.session in sessions if f.slot in ("1", "2") else f.session == league.session)
    ]
    above = (None, None)
    for match in sorted(wanted, key=lambda f: (f.session, f.slot)):
        when = (match.session, str(match.slot))
        yield (
            *(own if own != last else None for own, last in zip(when, above, strict=True)),
            *match.clubs,
        )
        above = when


def save(typed, path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in typed.sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    path.parent.mkdir(exist_ok=True)
    book.save(path)
    return path


def filled_sheet(blank, club, **changed):
    """The squad sheet as its manager sends it back. `changed` is by cell."""
    book = openpyxl.load_workbook(BytesIO(blank))
    sheet = book["My squad"]
    sheet["A8"], sheet["B8"], sheet["C8"] = club.cash, club.vp, club.gpp
    for row, player in enumerate(club.players, 11):
        sheet.cell(row, 1, player.name)
        sheet.cell(row, 2, str(player.details))
    for cell, value in changed.items():
        sheet[cell] = value
    book.save(file := BytesIO())
    return file.getvalue()


def answer(copy, default="Yes", **by_file):
    """Fill in Accept in a marked copy. Returns what each file's row gave the GM to look at."""
    book = openpyxl.load_workbook(copy)
    headings, *rows = book["Squad sheets"].iter_rows()
    said = {}
    for cells in rows:
        row = dict(zip((heading.value for heading in headings), cells, strict=True))
        name = row["File"].value.removesuffix(".xlsx")
        row["Accept"].value = by_file.get(name, default)
        said[name] = row["To look at"].value or ""
    book.save(copy)
    return said
