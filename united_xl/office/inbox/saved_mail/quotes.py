"""What the sender wrote himself: a body without its quote and signature. In doubt, words stay."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

_WROTE = re.compile(
    r"(?:On|Am|Op) .*\d.*\b(?:wrote|schrieb|schreef|geschreven)\b.*:"
    r"|.*(?:@.*|\d:\d\d.*) (?:wrote|geschrieben|geschreven):"
    r"|.* (?:schrieb am|schreef op) \d.*:"
)
_LONGEST_WROTE = 250
_RULE = re.compile(
    r"_{10,}|-{10,}|-{2,} ?(?:Original Message|Ursprüngliche Nachricht|Original-?Nachricht"
    r"|Oorspronkelijk bericht|Origineel bericht) ?-{2,}",
    re.I,
)
_FROM = re.compile(r"\*?(?:From|Von|Van) ?:")
_DATE = re.compile(r"\*?(?:Sent|Date|Gesendet|Datum|Verzonden) ?:")
_SUBJECT = re.compile(r"\*?(?:Subject|Betreff|Onderwerp) ?:")
_LONGEST_HEADER = 8  # lines
_DEVICE = r"(?:iPhone|iPad|Android|(?:Samsung )?Galaxy|Samsung|phone|smartphone)"
_ADVERT = re.compile(
    rf"Sent from my {_DEVICE}\.?|Von meinem {_DEVICE} gesendet\.?"
    rf"|Ver(?:stuurd|zonden) vanaf mijn {_DEVICE}\.?"
    r"|(?:Get|Sent from|Gesendet von|Verzonden vanaf) Outlook (?:for|für|voor) \w+ ?(?:<\S+>)?",
    re.I,
)
_LONGEST_SIGNATURE = 6  # lines with words
_POSTSCRIPT = re.compile(r"P\.? ?S\b", re.I)


def own_words(text: str) -> str:
    runs = [(is_quote, list(run)) for is_quote, run in groupby(_replied(text), _is_quote)]
    kept: list[str] = []
    for number, (is_quote, lines) in enumerate(runs, 1):
        if not is_quote:
            kept += _unsigned(_without_wrote(lines) if number < len(runs) else lines)
    words = "\n".join(line.rstrip() for line in kept if not _ADVERT.fullmatch(line.strip()))
    return re.sub(r"\n{3,}", "\n\n", words).strip()


def _is_quote(line: str) -> bool:
    """`>From` is how a mail server writes a line that starts with From."""
    return line.lstrip().startswith(">") and not line.startswith(">From ")


def _replied(text: str) -> Iterator[str]:
    """Outlook marks no quoted line: all below its header block is the quote.

    If nothing stands above the block, the answer must be somewhere below it, and all that stays.
    """
    lines = text.split("\n")
    has_words, at = False, 0
    while at < len(lines):
        if end := _end_of_header(lines, at):
            below = (lines[n] for n in range(end, len(lines)) if lines[n].strip())
            if has_words and not _is_quote(next(below, "")):
                return
            at = end
        else:
            line = lines[at].strip()
            has_words = has_words or bool(line and not _ADVERT.fullmatch(line))
            yield lines[at]
            at += 1


def _end_of_header(lines: Sequence[str], start: int) -> int | None:
    if _RULE.fullmatch(lines[start].strip()):
        start += 1 if "".join(lines[start + 1 : start + 2]).strip() else 2
    block = [line.strip() for line in lines[start : start + _LONGEST_HEADER]]
    if not block or not _FROM.match(block[0]):
        return None
    date = next((n for n, line in enumerate(block) if _DATE.match(line)), None)
    subject = next((n for n, line in enumerate(block) if _SUBJECT.match(line)), None)
    return start + max(date, subject) + 1 if date and subject else None


def _without_wrote(lines: list[str]) -> list[str]:
    """Drops the "On ... wrote:" above a quote. It may have been wrapped."""
    above = "\n".join(lines).rstrip().split("\n")
    for length in (2, 1):
        last = " ".join(line.strip() for line in above[-length:])
        is_wrapped = last.startswith(("On ", "Am ", "Op ")) and not above[-1].startswith(
            ("On ", "Am ", "Op ")
        )
        if (length == 1 or is_wrapped) and len(last) <= _LONGEST_WROTE and _WROTE.fullmatch(last):
            return above[:-length]
    return lines


def _unsigned(lines: list[str]) -> list[str]:
    if "-- " not in lines:
        return lines
    start = len(lines) - 1 - lines[::-1].index("-- ")
    below = [line for line in lines[start + 1 :] if line.strip()]
    if len(below) > _LONGEST_SIGNATURE or any(map(_POSTSCRIPT.match, below)):
        return lines
    return lines[:start]
