"""Why a file cannot be read, in words for whoever has to mend it."""

from collections.abc import Iterator
from contextlib import contextmanager

from united_xl.model.findings import Finding, Place
from united_xl.sheets.grid import Unusable
from united_xl.sheets.limits import MB

DAMAGED = "The file is damaged or was cut off in a download: it must be saved or sent again."
PASSWORD = "The file has a password to open: it must be saved without one."


class Fault(Exception):
    """Raised where the file's name is not at hand; `reading` adds it."""

    def __init__(self, message: str, cell: str | None = None) -> None:
        super().__init__(message)
        self.cell = cell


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
    except Fault as fault:
        raise _unusable(str(fault), Place(file, sheet, fault.cell)) from fault
    except OSError as error:
        message = f"The file cannot be opened ({error.strerror})." if error.strerror else DAMAGED
        raise _unusable(message, Place(file, sheet)) from error
    except Exception as error:
        # On damaged bytes the parsers raise anything from KeyError to AssertionError.
        raise _unusable(DAMAGED, Place(file, sheet)) from error


def _unusable(message: str, place: Place) -> Unusable:
    return Unusable(Finding(message, "It is not used.", place))
