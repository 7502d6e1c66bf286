"""The Comments tab: the GM's words under a match, in the coming zine or the one that is out."""

from collections.abc import Iterator

from united_xl.model.correspondence.press import Comment, paragraphs
from united_xl.model.decisions import MatchComment
from united_xl.model.league import Fixture
from united_xl.model.notation import Slot
from united_xl.reports.public.press import matches_in_the_zine
from united_xl.sheets import cells
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import count, entered, name, prose, word
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import COMMENTS
from united_xl.workbooks.master.stamp import was_written
from united_xl.workbooks.master.view import MasterView

COLUMNS = (
    count("Session"),
    word("Match", 11),
    name("Home"),
    name("Away"),
    word("Score", 10),
    entered(prose("Comment", 80), "Printed under this match in the zine."),
)

_ABOUT = "Your words under a match in the zine."
_HELP = """The matches with a score are in the zine that is in the outbox now. Comment on them and \
Refresh, and it is written again.

The others go in the zine that Run writes next."""


def table(view: MasterView) -> Table:
    league = view.chronicle.league
    typed = (entry.comment for entry in view.pending.comments)
    comments = {comment.match: comment.text for comment in (*league.comments, *typed)}
    fixtures = (*matches_in_the_zine(view.chronicle), *league.coming_fixtures)
    rows = list(_rows(fixtures, comments))
    return Table(
        COMMENTS,
        COLUMNS,
        rows,
        input_rows='=$C2<>""',
        groups=["Session", "Match"],
        about=_ABOUT,
        help=_HELP,
    )


def _rows(
    fixtures: tuple[Fixture, ...], comments: dict[tuple[int, Slot, str], str]
) -> Iterator[tuple[Plain, ...]]:
    """Undo can bring back a comment on a match that is gone. It has a row all the same."""
    for f in fixtures:
        score = "{}–{}".format(*f.score) if f.score else None
        text = comments.pop((f.session, f.slot, f.home), None)
        yield f.session, f.slot, f.home, f.away, score, text
    for (session, slot, home), text in comments.items():
        yield session, slot, home, "(in neither zine)", None, text


def read(reader: MasterReader) -> tuple[MatchComment, ...]:
    """The comments that are new, changed or taken back. A deleted row changes nothing."""
    if not was_written(reader.book, COMMENTS):
        return ()
    listing = reader.table(COMMENTS, ["Session", "Match", "Home", "Comment"])
    standing = {comment.match: comment.text for comment in reader.league.comments}
    return tuple(
        entry
        for entry in reader.each(listing, _entry)
        if entry.comment.text != standing.get(entry.comment.match, "")
    )


def _entry(row: Row) -> MatchComment | None:
    session, home = row.need("Session", cells.whole), row.need("Home", cells.name)
    slot = row.need("Match", lambda value: cells.choice(value, Slot))
    if session is None or slot is None or home is None:
        return None
    row.once("Comment", (session, slot, home), "This match")
    text = paragraphs(row.get("Comment", cells.prose, ""))
    return MatchComment(Comment(session, slot, home, text), place=row.place("Comment"))
