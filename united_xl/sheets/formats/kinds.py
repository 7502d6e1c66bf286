"""What a file is, going by its bytes and never by its name."""

import re

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # .xls, .doc, .msg and any Office file's password

_SAVE = "it must be saved as an Excel workbook (.xlsx)"
_SEND = "the workbook itself is needed"

NUMBERS = "This is an Apple Numbers document: in Numbers, choose File > Export To > Excel."
BINARY = f"This is an Excel binary workbook (.xlsb): {_SAVE}."
OUTLOOK = "This is an Outlook message: save the workbook that is attached to it instead."
DOCUMENT = f"This is a document of another kind, not a workbook: {_SEND}."
ARCHIVE = "This is a .zip archive, not a workbook: unpack it first."

_PICTURE = rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(?:hei|mif|avi)|II\*\0|MM\0\*"
_OTHERS = {
    rb"\Z": "The file is empty: it must be saved or sent again.",
    rb"\s*%PDF": f"This is a PDF, not a workbook: {_SEND}.",
    _PICTURE: f"This is a picture, not a workbook: {_SEND}.",
    rb"Rar!|7z\xbc\xaf|\x1f\x8b": "This archive is not a .zip: unpack it first.",
    rb"\x78\x9f\x3e\x22": f"This is Outlook's winmail.dat, not a workbook: {_SEND}.",
    rb'L\0\0\0\x01\x14|book\0\0\0\0mark|\[InternetShortcut|\{.*"doc_id"': (
        f"This is only a link to a file: {_SEND}."
    ),
    rb"\{\\rtf": DOCUMENT,
    rb"(?:\xef\xbb\xbf)?\s*<": f"This is a web page or an XML file, not a workbook: {_SAVE}.",
    rb"\xff\xfe|\xfe\xff|[^\0-\x08]+\Z": f"This is a text or CSV file, not a workbook: {_SAVE}.",
}

_HEADERS = re.compile(rb"(?:From [^\n]*\n)?((?:(?:[!-9;-~]+:|[ \t])[^\n]*\n)+)")
_MAIL_HEADER = re.compile(rb"(?im)^(?:from|received|mime-version|content-type|message-id):")


def is_picture(data: bytes) -> bool:
    return bool(re.match(_PICTURE, data, re.DOTALL))


def is_mail(data: bytes) -> bool:
    headers = _HEADERS.match(data[:65536].removeprefix(b"\xef\xbb\xbf").lstrip())
    return bool(headers and _MAIL_HEADER.search(headers[1]))


def what_else(data: bytes) -> str:
    """Says what a file is that is neither a zip nor a compound file."""
    if is_mail(data):
        return f"This is an e-mail, not a workbook: {_SEND}."
    start = data[:512]
    known = (message for first, message in _OTHERS.items() if re.match(first, start, re.DOTALL))
    return next(known, f"This is not a workbook, or it is damaged: {_SAVE}.")
