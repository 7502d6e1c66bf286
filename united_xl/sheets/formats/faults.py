"""Why a file cannot be read, in words for whoever has to mend it."""

import platform
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from united_xl import __version__
from united_xl.model.findings import Finding, Place, Refusal
from united_xl.sheets.grid import Unusable
from united_xl.sheets.limits import MB

DAMAGED = "The file is damaged or was cut off in a download: it must be saved or sent again."
PASSWORD = "The file has a password to open: it must be saved without one."
_NOT_USED = "It is not used."


class Fault(Exception):
    """Raised where the file's name is not at hand; `reading` adds it."""

    def __init__(self, message: str, cell: str | None = None) -> None:
        super().__init__(message)
        self.cell = cell


class Inaccessible(Finding):
    """This computer cannot open the file, so nothing is known of what is in it."""

    __slots__ = ()


class BrokenReader(Refusal):
    """The reader fails on a sound file of our own, so no other file can be blamed."""

    def __init__(self, what: str, cause: str) -> None:
        super().__init__(
            f"United-xl cannot read {what} that it made itself, so the fault is in the program or "
            "its installation, and not in anybody's file. Nothing has changed. Install united-xl "
            f"again, and if that does not help, report this: {cause}"
        )


def technical_cause(error: BaseException) -> str:
    """One line for a bug report: the first error, where it arose, and the versions. No paths."""
    while error.__cause__:
        error = error.__cause__
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    where = "".join(f" in {PurePath(at.filename).name}, line {at.lineno}" for at in frames)
    detail = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    versions = f"united-xl {__version__}, Python {platform.python_version()}"
    return f"{type(error).__name__} {detail[:200]!a}{where} ({versions})"


def refuse_larger(size: int, limit: int, what: str = "The file") -> None:
    if size > limit:
        raise Fault(f"{what} is larger than the limit of {limit // MB} MB.")


def refuse_more(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Fault(f"The file has more than the limit of {limit:,} {what}.")


@contextmanager
def reading(file: str, sheet: str | None = None) -> Iterator[None]:
    """Whatever goes wrong in here comes out as Unusable, with the file's name."""
    try:
        yield
    except BrokenReader:
        raise
    except Exception as error:
        raise Unusable(_finding(error, file, sheet)) from error


def _finding(error: Exception, file: str, sheet: str | None) -> Finding:
    if isinstance(error, Fault):
        cause = technical_cause(error) if str(error) == DAMAGED else None
        return Finding(str(error), _NOT_USED, Place(file, sheet, error.cell), cause=cause)
    place, cause = Place(file, sheet), technical_cause(error)
    reason = "not enough memory" if isinstance(error, MemoryError) else None
    if reason := getattr(error, "strerror", reason):
        return Inaccessible(f"The file cannot be opened ({reason}).", _NOT_USED, place, cause=cause)
    # On damaged bytes the parsers raise anything from KeyError to AssertionError.
    return Finding(DAMAGED, _NOT_USED, place, cause=cause)
