"""What a file is, going by its bytes and never by its name."""

import re

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # .xls, .doc, .msg and any Office file's password
TNEF = b"\x78\x9f\x3e\x22"  # winmail.dat
OUTLOOK_PROPERTIES = "__properties_version1.0"  # a stream that every .msg has
PGP_START = "-----BEGIN PGP MESSAGE-----"

_SAVE = "it must be saved as an Excel workbook (.xlsx)"
_SEND = "the workbook itself is needed"

NUMBERS = "This is an Apple Numbers document: in Numbers, choose File > Export To > Excel."
BINARY = f"This is an Excel binary workbook (.xlsb): {_SAVE}."
OUTLOOK = "This is an Outlook message: save the workbook that is attached to it instead."
DOCUMENT = f"This is a document of another kind, not a workbook: {_SEND}."
ARCHIVE = "This is a .zip archive, not a workbook: unpack it first."
SMIME = "This is encrypted with S/MIME: it must be sent again without encryption."
PGP = "This is encrypted with PGP: it must be sent again without encryption."

_CMS = rb"\x30.{1,5}\x06[\x09\x0b]\x2a\x86\x48\x86\xf7\x0d\x01"  # the rest says which kind
_SIGNED = _CMS + rb"\x07\x02"
_ENCRYPTED = _CMS + rb"(?:\x07[\x03\x06]|\x09\x10\x01\x17)"
_PICTURE = rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(?:hei|mif|avi)|II\*\0|MM\0\*"
_OTHERS = {
    rb"\Z": "The file is empty: it must be saved or sent again.",
    rb"\s*%PDF": f"This is a PDF, not a workbook: {_SEND}.",
    _PICTURE: f"This is a picture, not a workbook: {_SEND}.",
    rb"Rar!": "This is a .rar archive, not a .zip: unpack it first.",
    rb"7z\xbc\xaf": "This is a .7z archive, not a .zip: unpack it first.",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|.{257}ustar": "This archive is not a .zip: unpack it first.",
    rb"!BDN": "This is a whole Outlook mailbox (.pst): save the e-mails in it one by one.",
    _SIGNED: f"This is a file inside an S/MIME signature: {_SEND}.",
    _ENCRYPTED: SMIME,
    rb"\s*" + PGP_START.encode(): PGP,
    TNEF: f"This is Outlook's winmail.dat, not a workbook: {_SEND}.",
    rb'L\0\0\0\x01\x14|book\0\0\0\0mark|\[InternetShortcut|\{.*"doc_id"': (
        f"This is only a link to a file: {_SEND}."
    ),
    rb"\{\\rtf": DOCUMENT,
    rb"(?:\xef\xbb\xbf)?\s*<": f"This is a web page or an XML file, not a workbook: {_SAVE}.",
    rb"\xff\xfe|\xfe\xff|[^\0-\x08]+\Z": f"This is a text or CSV file, not a workbook: {_SAVE}.",
}

# Before the header may stand a mailbox's separator, or the length that starts Apple's .emlx.
_HEADERS = re.compile(rb"(?:From(?: [^\n]*)?\n|\d+ *\n)?((?:(?:[!-9;-~]+:|[ \t])[^\n]*\n)+)")
_MAIL_HEADER = re.compile(rb"(?im)^(?:from|received|mime-version|content-type|message-id):")


def is_picture(data: bytes) -> bool:
    return bool(re.match(_PICTURE, data, re.DOTALL))


def is_mail(data: bytes) -> bool:
    start = data[:65536].removeprefix(b"\xef\xbb\xbf").lstrip()
    headers = _HEADERS.match(start.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    return bool(headers and _MAIL_HEADER.search(headers[1]))


def may_be_outlook(data: bytes) -> bool:
    """True of every .msg, and of an .xls that has one pasted into it."""
    return data.startswith(COMPOUND) and OUTLOOK_PROPERTIES.encode("utf-16-le") in data


def may_hold_mail(data: bytes) -> bool:
    return is_mail(data) or data.startswith(TNEF) or may_be_outlook(data)


def is_signed(data: bytes) -> bool:
    return bool(re.match(_SIGNED, data, re.DOTALL))


def is_encrypted(data: bytes) -> bool:
    return bool(re.match(_ENCRYPTED, data, re.DOTALL))


def what_else(data: bytes) -> str:
    """Says what a file is that is neither a zip nor a compound file."""
    if is_mail(data):
        return f"This is an e-mail, not a workbook: {_SEND}."
    start = data[:512]
    known = (message for first, message in _OTHERS.items() if re.match(first, start, re.DOTALL))
    return next(known, f"This is not a workbook, or it is damaged: {_SAVE}.")
