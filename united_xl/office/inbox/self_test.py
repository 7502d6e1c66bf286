"""Before a manager's file is blamed, a form of our own goes the same way as his did."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from united_xl.model.briefing import Briefing
from united_xl.model.league import League
from united_xl.office.inbox.cache import ReadCache
from united_xl.office.inbox.forms import Earlier, open_form
from united_xl.office.inbox.unpack import ReceivedFile, unwrap
from united_xl.sheets.files import read_book
from united_xl.sheets.formats.faults import BrokenReader, technical_cause
from united_xl.workbooks.form.read.identity import squad_table
from united_xl.workbooks.form.write.workbook import blank_form, write_form

_WHAT = "an order form"


def must_read_own_form(league: League, briefings: Mapping[str, Briefing]) -> None:
    """Write a club's form, zip it, attach it to an e-mail and read it. Raises BrokenReader."""
    club, briefing = next(iter(briefings.items()))
    with _our_fault():
        form = open_form(
            _as_received(write_form(briefing)), league, briefings, ReadCache(), Earlier()
        )
    if form.fault:
        raise BrokenReader(_WHAT, form.fault.cause or form.fault.message)
    if form.club != club or form.orders is None:
        raise BrokenReader(_WHAT, "it was not read as its club's orders")


def must_read_blank_form() -> None:
    """Like `must_read_own_form`, as far as it can be done without a league."""
    with _our_fault():
        file = _as_received(blank_form())
        squad_table(read_book(file.name, file.data))


def _as_received(form: bytes) -> ReceivedFile:
    zipped = BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        archive.writestr("form.xlsx", form)
    mail = EmailMessage()
    mail["From"] = "manager@example.org"
    mail.add_attachment(zipped.getvalue(), "application", "zip", filename="form.zip")
    files, _, findings = unwrap(ReceivedFile("test.eml", Path(), mail.as_bytes()))
    if findings:
        raise BrokenReader(_WHAT, findings[0].cause or findings[0].message)
    [file] = files
    return file


@contextmanager
def _our_fault() -> Iterator[None]:
    try:
        yield
    except BrokenReader:
        raise
    except Exception as error:
        raise BrokenReader(_WHAT, technical_cause(error)) from error
