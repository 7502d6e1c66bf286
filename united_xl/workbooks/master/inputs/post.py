"""The tabs Mail, with what went and what did not, and Notice, for the GM's words to all."""

from itertools import zip_longest

from united_xl.model.correspondence.post import MailDecision, Notice, PostEntries, PostView
from united_xl.sheets import cells, style
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Column, Mark, Table
from united_xl.workbooks.master.columns import EVERY_ROW, entered, mark, name, prose, quiet, word
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import MAIL, NOTICE
from united_xl.workbooks.master.stamp import was_written

_STATUS = [
    Mark('=OR($D2="Refused",$D2="Bounced",$D2="Unknown",$D2="Missed")', style.BAD),
    Mark('=OR($D2="Due",$D2="Deferred",$D2="Waits",$D2="No address")', style.CAUTION),
    Mark('=$D2="Sent"', style.GOOD),
]
_MAIL_COLUMNS = (
    name("Club"),
    Column("Kind", width=16),
    Column("To", width=26),
    Column("Status", width=12, centred=True, marks=_STATUS),
    word("Sent", 16),
    entered(word("Decision", 11), "Send mail acts on it.", tuple(map(str, MailDecision))),
    prose("Reason", 28),
    quiet(word("Reference", 10)),
)
_MAIL_ABOUT = (
    "What is due, and what has gone before this session and the last. Empty until the league has "
    "a mail account."
)
_MAIL_HELP = """Send again makes a message go once more. Done says that you have sent it \
yourself, or that it need not go. Then use Send mail.

Unknown means that sending was cut off at that message. It may have arrived, so it goes again only \
if you ask."""

_NOTICE_COLUMNS = (
    entered(prose("Subject", 30), "In the first row."),
    entered(prose("Text", 70), "A paragraph a row."),
    entered(word("Send", 8), "Yes in the first row, when it is ready to go.", ("Yes", "No")),
)
_NOTICE_ABOUT = "One notice to all managers, outside the zine."
_NOTICE_HELP = """Type its text down the column, a paragraph a row.

When it is ready, set Send to Yes. Send mail sends it, once.

Without a mail account, use Refresh: the drafts are then in the outbox's folder notices."""


def mail_table(post: PostView) -> Table:
    decided = post.entries.decisions
    rows = [
        (r.club, r.kind, r.to, r.status, r.sent, decided.get(r.reference), r.reason, r.reference)
        for r in post.rows
    ]
    return Table(
        MAIL,
        _MAIL_COLUMNS,
        rows,
        input_rows=EVERY_ROW,
        filters=True,
        about=_MAIL_ABOUT,
        help=_MAIL_HELP,
    )


def notice_table(post: PostView) -> Table:
    notice = post.entries.notice
    columns = (notice.subject.splitlines(), notice.text.splitlines(), mark(notice.is_ready).split())
    rows = list(zip_longest(*columns))
    return Table(
        NOTICE,
        _NOTICE_COLUMNS,
        rows,
        input_rows="=ROW()<=COUNTA($B:$B)+10",
        about=_NOTICE_ABOUT,
        help=_NOTICE_HELP,
    )


def read(reader: MasterReader) -> PostEntries:
    """Read the tabs Mail and Notice. A master of version 1.0.0 has neither."""
    if not was_written(reader.book, MAIL):
        return PostEntries()
    decisions = {
        row.get("Reference", cells.text, ""): decision
        for row in reader.rows(MAIL, ["Decision", "Reference"])
        if (decision := row.get("Decision", cells.one_of(MailDecision), None))
    }
    return PostEntries(decisions, _notice(reader))


def _notice(reader: MasterReader) -> Notice:
    listing = reader.table(NOTICE, [column.heading for column in _NOTICE_COLUMNS])
    if listing is None:
        return Notice()
    rows = [Row(listing, index) for index in range(listing.heading_row + 1, listing.stop)]
    subject = " ".join(filter(None, (row.get("Subject", cells.text, "") for row in rows)))
    text = "\n".join(row.get("Text", cells.prose, "") for row in rows).strip()
    ready = [row for row in rows if row.get("Send", cells.yes, False)]
    if ready and not text:
        ready[0].cell("Send").fault("Send is Yes, but the notice has no text.")
    return Notice(subject, text, is_ready=bool(ready and text))
