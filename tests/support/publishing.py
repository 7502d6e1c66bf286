"""Stories to publish, and ways to read what was published."""

import email
import email.policy
import html
import io
import re
import zipfile
from dataclasses import replace

import openpyxl

from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.findings import Place
from united_xl.office.outgoing.issue import Issue
from united_xl.reports.letters import session_mail
from united_xl.reports.public.gather import public_view
from united_xl.reports.zine.page import zine
from united_xl.rules.session import play_session
from united_xl.sheets.writer import writing
from united_xl.workbooks.form.write.report_sheet import write_report


def one_session(league, **orders):
    """The chronicle of a league that plays one session with these clubs' orders."""
    outcome = play_session(league, orders)
    chapter = Chapter(league.season, league.session, True, outcome.events, outcome.findings, orders)
    return Chronicle(outcome.league, outcome.league, league, (chapter,))


def with_league(story, **values):
    league = replace(story.league, **values)
    return replace(
        story, league=league, season=league if story.season is story.league else story.season
    )


def at(cell):
    """Keyword arguments for an order typed in that cell."""
    return {"place": Place("form.xlsx", "Orders", cell)}


def page_of(story):
    return zine(public_view(story))


def words(page, section=None):
    """What a reader sees of the page, or of the section with that id."""
    if section:
        page = re.search(f'<section[^>]* id="{section}">(.*?)</section>', page, re.S)[1]
    page = re.sub("<style>.*?</style>", "", page, flags=re.S)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def report_workbook(report):
    with writing("Report") as writer:
        write_report(writer, report)
    return writer.data


def sheets(data):
    """Each sheet's rows, without their empty cells."""
    book = openpyxl.load_workbook(io.BytesIO(data))
    return {
        sheet.title: [
            [v for v in row if v is not None] for row in sheet.iter_rows(values_only=True)
        ]
        for sheet in book
    }


def records(data, sheet):
    headings, *rows = openpyxl.load_workbook(io.BytesIO(data))[sheet].iter_rows(values_only=True)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def opened(draft):
    return email.message_from_bytes(draft, policy=email.policy.default)


def letter_to(story, name="A", *attachments):
    """The draft of that club's session mail."""
    issue = Issue(story)
    return session_mail(issue.facts(issue.briefings[name]), *attachments)


def bodies(draft):
    """A session mail's plain text and HTML."""
    parts = (opened(draft).get_body((kind,)) for kind in ("plain", "html"))
    return [part.get_content().replace("\r\n", "\n") for part in parts]


def all_text(name, data):
    """Every text in a file, however deep: in each member of a zip and each part of a mail."""
    if name.endswith(".eml"):
        for part in opened(data).walk():
            yield from (f"{header}: {value}" for header, value in part.items())
            if not part.is_multipart():
                yield from all_text(part.get_filename(""), part.get_payload(decode=True))
    elif zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield member
                yield from all_text(member, archive.read(member))
    else:
        yield html.unescape(data.decode(errors="replace"))
