"""A mail's bytes as text, whatever character set they claim to be in."""

import binascii
import codecs
import re
from contextlib import suppress

_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
# Western labels are wrong too often to be believed. The others are Python's own, not charsets.
_NOT_BELIEVED = re.compile(r"ascii|iso8859-1|cp1252|utf-8|idna|punycode|.*escape")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")
_UUENCODED = re.compile(r"^begin [0-7]{3,4} (.+)\n((?:[ -`]*\n)+?)end *$", re.M)


def decoded(data: bytes, charset: str | None = None) -> str:
    """Never fails. Lines end in a line feed."""
    return "\n".join(_NOT_TEXT.sub("", _characters(data, charset)).splitlines())


def _characters(data: bytes, charset: str | None) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if not data.isascii() and b"\0" not in data:
        with suppress(UnicodeError):
            return data.decode()  # other charsets hardly ever pass for UTF-8
    with suppress(LookupError, ValueError):
        name = codecs.lookup(charset or "ascii").name
        falsely_wide = name.startswith(("utf-16", "utf-32")) and b"\0" not in data
        if not _NOT_BELIEVED.fullmatch(name) and not falsely_wide:
            return data.decode(name)
    return data.decode(errors="surrogateescape").translate(_WINDOWS)


def unflowed(text: str, delete_space: bool) -> str:
    """Joins the lines that format=flowed has wrapped (RFC 3676), and keeps their quote marks."""
    paragraphs: list[tuple[int, list[str]]] = []
    goes_on = False
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth = len(line) - len(words)
        words = words.removeprefix(" ")
        if not goes_on or depth != paragraphs[-1][0] or words == "-- ":
            paragraphs.append((depth, []))
        goes_on = words.endswith(" ") and words != "-- "
        paragraphs[-1][1].append(words[:-1] if goes_on and delete_space else words)
    return "\n".join(quoted("".join(pieces), depth) for depth, pieces in paragraphs)


def quoted(line: str, depth: int) -> str:
    return f"{'>' * depth} {line}".rstrip() if depth else line


def without_uuencoded(text: str) -> tuple[str, list[tuple[str, bytes]]]:
    """The text, and the files that were uuencoded in it."""
    files = []

    def take(block: re.Match[str]) -> str:
        lines = filter(None, block[2].encode().split(b"\n"))
        files.append((block[1].strip(), b"".join(map(_uudecoded, lines))))
        return ""

    return _UUENCODED.sub(take, text), files


def _uudecoded(line: bytes) -> bytes:
    """The first character gives the length. Some encoders write more after it."""
    size = (line[0] - 32) & 63
    return binascii.a2b_uu(line[: 1 + (size * 4 + 2) // 3])
