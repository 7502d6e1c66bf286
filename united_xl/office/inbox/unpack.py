"""What the managers sent, taken out of its folders, archives and e-mails, in memory only."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from united_xl.mail.machine import Origin
from united_xl.model.findings import Finding, Place, Refusal
from united_xl.office.inbox.cache import ReadCache
from united_xl.sheets import disk, limits
from united_xl.sheets.files import read_file
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.archive import Archive
from united_xl.sheets.formats.faults import Fault, reading, refuse_larger, refuse_more
from united_xl.sheets.grid import Unusable

if TYPE_CHECKING:
    from email.message import Message

    from united_xl.office.inbox.saved_mail.mime import Mail

_LITTER = re.compile(
    r"~\$.*|\.~lock.*|\._.*|\.DS_Store|\.localized|\.directory|\.gitkeep|__MACOSX|Icon\r"
    r"|(?:eh)?thumbs\.db|desktop\.ini|.*[:\uf03a]Zone\.Identifier",
    re.IGNORECASE,
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff]")


# Bytes that the cache can keep as JSON.
Binary = Annotated[bytes, PlainSerializer(bytes.hex), PlainValidator(bytes.fromhex)]


@dataclass(frozen=True, slots=True)
class Letter:
    """One e-mail, with or without attachments."""

    name: str  # for messages only: week 3/Ann.eml, or Inbox.mbox (e-mail 2)
    source: Path  # the file on disk that it is, or came out of
    sender: str  # the From address in lower case, or "". It proves nothing
    subject: str
    sent: datetime | None  # with a time zone
    text: str = field(repr=False)  # the whole body as plain text, with its quotes under `>` marks
    own_words: str = field(repr=False)  # the body without quote and signature
    origin: Origin  # what lies inside machine mail is machine mail too
    has_attachments: bool = False  # a file or another e-mail, readable or not
    forwarded_in: "Letter | None" = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class ReceivedFile:
    """A file that may be a workbook: `read_book(file.name, file.data)` will tell."""

    name: str  # for messages only, never a path to write to: week 3/Ann.eml/orders.xlsx
    source: Path  # the file on disk that it is, or came out of
    data: Binary = field(repr=False)
    sent: datetime | None = None  # the date of its e-mail, with a time zone
    letter: Letter | None = None  # the e-mail that it came in; of several, the innermost


class Unpacked(NamedTuple):
    files: list[ReceivedFile]
    letters: list[Letter]
    findings: list[Finding]  # on what could not be opened


def without_workbook(letters: Iterable[Letter]) -> list[Finding]:
    """A finding on each e-mail that has nothing attached, for a job that wants workbooks."""
    message = "The e-mail has no workbook attached."
    bare = (letter for letter in letters if not letter.has_attachments)
    return [Finding(message, "It is not used.", Place(letter.name)) for letter in bare]


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that systems and open spreadsheets leave lying about."""
    return any(_LITTER.fullmatch(part) for part in re.split(r"[/\\]", name))


def unpack(where: Path | Iterable[Path], cache: ReadCache | None = None) -> Unpacked:
    """Every file and e-mail in a folder, or in these paths, and what could not be opened.

    Raises Refusal if there is too much in all: reading only a part would cost clubs their orders.
    """
    received: list[ReceivedFile] = []
    letters: list[Letter] = []
    findings: list[Finding] = []
    size = 0
    for name, path in _listed([where] if isinstance(where, Path) else where, findings):
        known = len(letters)
        opened = _open(name, path, letters, findings, cache or ReadCache())
        size += sum(len(letter.text) for letter in letters[known:])
        received += opened
        size += sum(len(file.data) for file in opened)
        if size > limits.INBOX_BYTES:
            raise _too_much(f"{limits.INBOX_BYTES // limits.MB} MB")
        if max(len(received), len(letters)) > limits.INBOX_FILES:
            raise _too_much(f"{limits.INBOX_FILES:,} files")
    return Unpacked(_with_unique_names(received), letters, findings)


def unwrap(file: ReceivedFile) -> Unpacked:
    """Like `unpack`, for one file that is already in memory."""
    found = Unpacked([], [], [])
    with _as_finding(file.name, found.findings):
        opened = _Unwrapping(found.letters, found.findings).open(file, 0)
        found.files.extend(_with_unique_names(opened))
    return found


def _listed(paths: Iterable[Path], findings: list[Finding]) -> list[tuple[str, Path]]:
    seen: set[Path] = set()
    found = (file for path in paths for file in _files(path, (), seen, findings))
    files = list(islice(found, limits.INBOX_FILES + 1))
    if len(files) > limits.INBOX_FILES:
        raise _too_much(f"{limits.INBOX_FILES:,} files")
    return files


def _files(
    path: Path, below: tuple[str, ...], seen: set[Path], findings: list[Finding]
) -> Iterator[tuple[str, Path]]:
    """The files in order of their names. `seen` stops a link that leads back to its own folder."""
    name = _printable(disk.shown_name("/".join(below) or path.name))
    with _as_finding(name, findings):
        if not path.is_dir() or path.suffix.lower() == ".numbers":
            if not is_litter(path.name):
                yield name, path
        elif len(below) > limits.FOLDER_DEPTH:
            raise Fault(f"This folder lies deeper than the limit of {limits.FOLDER_DEPTH}.")
        elif path.resolve() not in seen:
            seen.add(path.resolve())
            for entry in sorted(entry.name for entry in path.iterdir()):
                if not is_litter(entry):
                    yield from _files(path / entry, (*below, entry), seen, findings)


def _open(
    name: str, path: Path, letters: list[Letter], findings: list[Finding], cache: ReadCache
) -> list[ReceivedFile]:
    with _as_finding(name, findings):
        file = ReceivedFile(name, path, read_file(path, limits.ARCHIVE_BYTES))
        if kinds.may_hold_mail(file.data):
            found = cache.get(Unpacked, partial(unwrap, file), name, path, file.data)
        else:
            found = unwrap(file)
        letters += found.letters
        findings += found.findings
        return found.files
    return []


@dataclass(slots=True)
class _Unwrapping:
    """Opens one file on disk. What is nested in it shares one allowance of files and bytes."""

    letters: list[Letter]
    findings: list[Finding]
    letters_in: Counter[str] = field(default_factory=Counter)  # by file name
    files: int = 0
    size: int = 0

    def open(self, file: ReceivedFile, depth: int) -> list[ReceivedFile]:
        if kinds.may_hold_mail(file.data):
            # Imported here, so that an inbox of workbooks does not wait for the mail readers.
            from united_xl.office.inbox.saved_mail.saved import saved_mails

            if mails := saved_mails(file.data):
                return [found for read in mails for found in self._mail(file, read, depth + 1)]
        if file.data.startswith(kinds.ZIP) and not (archive := Archive(file.data)).is_document:
            return self._zip(file, archive, depth + 1)
        refuse_larger(len(file.data), limits.FILE_BYTES)
        return [file]

    def _zip(self, outer: ReceivedFile, archive: Archive, depth: int) -> list[ReceivedFile]:
        members = [member for member in archive.members if not is_litter(member.filename)]
        if not members:
            raise Fault("The archive is empty.")
        self._allow(len(members), sum(member.file_size for member in members), depth)
        received = []
        for member in members:
            with self._inside(outer, member.filename) as name:
                data = archive.read(member)
                received += self.open(replace(outer, name=name, data=data), depth)
        return received

    def _mail(
        self, outer: ReceivedFile, read: "Callable[[], Message]", depth: int
    ) -> list[ReceivedFile]:
        """A fault of one e-mail spares the others in its mailbox, and the one that forwards it."""
        from united_xl.office.inbox.saved_mail.mime import read_mail

        self.letters_in[outer.name] += 1
        nth = self.letters_in[outer.name]
        name = f"{outer.name} (e-mail {nth})" if nth > 1 else outer.name
        with _as_finding(name, self.findings):
            self._allow(0, 0, depth)
            refuse_more(self.letters_in.total(), limits.ARCHIVE_FILES, "e-mails in it")
            mail = read_mail(read())
            self._allow(0, len(mail.text), depth)
            letter = _letter(name, outer, mail)
            self.letters.append(letter)
            self._report(letter, mail)
            return self._attached(replace(outer, sent=letter.sent, letter=letter), mail, depth)
        return []

    def _attached(self, within: ReceivedFile, mail: "Mail", depth: int) -> list[ReceivedFile]:
        files = [(name, data) for name, data in mail.files if not is_litter(name)]
        self._allow(len(files), sum(len(data) for _, data in files), depth)
        received = []
        for name, data in files:
            with self._inside(within, name) as whole:
                received += self.open(replace(within, name=whole, data=data), depth)
        for forwarded in mail.forwarded:
            received += self._mail(within, forwarded, depth + 1)
        return received

    def _report(self, letter: Letter, mail: "Mail") -> None:
        if letter.origin is Origin.BOUNCE:  # servers cut short what they return
            return
        for part, error in mail.unread:
            name = f"{letter.name}/{_printable(part[: limits.FILE_NAME])}" if part else letter.name
            with _as_finding(name, self.findings):
                raise error

    @contextmanager
    def _inside(self, outer: ReceivedFile, name: str) -> Iterator[str]:
        """Gives a member its name for messages. A fault of that member spares the others."""
        if len(name) > limits.FILE_NAME:
            limit = f"the limit of {limits.FILE_NAME} characters"
            raise Fault(f"The name of a file in it is longer than {limit}.")
        whole = f"{outer.name}/{_printable(name)}"
        with _as_finding(whole, self.findings):
            yield whole

    def _allow(self, files: int, size: int, depth: int) -> None:
        refuse_more(depth, limits.NESTING, "archives or e-mails inside each other")
        refuse_more(self.files + files, limits.ARCHIVE_FILES, "files in it")
        refuse_larger(self.size + size, limits.ARCHIVE_BYTES, "Unpacked, the file")
        self.files += files
        self.size += size


def _letter(name: str, file: ReceivedFile, mail: "Mail") -> Letter:
    from united_xl.office.inbox.saved_mail.quotes import own_words

    around = file.letter
    has_files = any(not is_litter(attached) for attached, _ in mail.files)
    return Letter(
        name,
        file.source,
        _printable(mail.sender),
        _printable(mail.subject),
        mail.sent or file.sent,
        mail.text,
        own_words(mail.text),
        around.origin if around and around.origin is not Origin.PERSON else mail.origin,
        has_attachments=has_files or bool(mail.forwarded or mail.unread),
        forwarded_in=around,
    )


@contextmanager
def _as_finding(name: str, findings: list[Finding]) -> Iterator[None]:
    """A fault in here becomes a finding on that file, and the work goes on with the next."""
    try:
        with reading(name):
            yield
    except Unusable as unusable:
        findings.append(unusable.finding)


def _with_unique_names(received: Iterable[ReceivedFile]) -> list[ReceivedFile]:
    """Two attachments may share a name, and a message must be able to say which it means."""
    seen: Counter[str] = Counter()
    named = []
    for file in received:
        seen[file.name] += 1
        nth = seen[file.name]
        named.append(replace(file, name=f"{file.name} ({nth})") if nth > 1 else file)
    return named


def _printable(name: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", name)


def _too_much(limit: str) -> Refusal:
    return Refusal(f"The folder holds more than the limit of {limit}: take out what is not needed.")
