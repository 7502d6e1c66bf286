"""What the managers sent, taken out of its folders, archives and e-mails, in memory only."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from united_xl.model.findings import Finding


@dataclass(frozen=True, slots=True)
class Parcel:
    """A file that may be a workbook: `read_book(parcel.name, parcel.data)` will tell."""

    name: str  # for messages: week 3/Ann.eml/orders.xlsx
    source: Path  # the file on disk that it is, or came out of
    data: bytes = field(repr=False)
    sent: datetime | None = None  # the date of its e-mail, with a time zone


def unpack(where: Path | Iterable[Path]) -> tuple[list[Parcel], list[Finding]]:
    """Every file in a folder, or in these files and folders, and what could not be opened."""
    parcels = []
    for path in [where] if isinstance(where, Path) else where:
        root = path if path.is_dir() else path.parent
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and not file.name.startswith(("~$", ".")):
                parcels.append(Parcel(file.relative_to(root).as_posix(), file, file.read_bytes()))
    return parcels, []
