"""Where order files go when a session is run or undone. They are moved, and never overwritten."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from united_xl.office.folder import Folder, When, files_in, safe_name
from united_xl.office.inbox.sorting import Form
from united_xl.office.inbox.unpack import is_litter
from united_xl.office.staging import MoveKind, Staging, fingerprint


def inbox_files(folder: Folder) -> dict[Path, str]:
    """The files that are in the inbox now, with their fingerprints.

    A file that is dropped there or replaced while a session runs is thus not filed as read.
    """
    files = {}
    for path in files_in(folder.inbox):
        with suppress(OSError):  # it is reported when the inbox is read, and stays there
            if not is_litter(folder.relative(path)):
                files[path] = fingerprint(path)
    return files


def file_orders(
    staging: Staging, played: When, files: dict[Path, str], forms: Sequence[Form], received: Path
) -> list[Path]:
    """Archive the inbox, but for the forms of a later session. Returns the files that stay."""
    folder, inside, staying = staging.folder, _by_source(forms), []
    for path, seen in files.items():
        later = [form for form in inside[path] if form.when and form.when > played]
        if later and len(later) == len(inside[path]):
            staying.append(path)
            continue
        staging.archive(path, received / path.relative_to(folder.inbox), seen)
        for form in later:  # out of a .zip or an e-mail that also has other files
            name = PurePosixPath(form.parcel.name)
            target = folder.inbox / f"{safe_name(name.stem)}.{safe_name(name.suffix)}"
            staging.write(target, form.parcel.data, MoveKind.BESIDE)
    return staying


def set_aside(staging: Staging, undone: When, later: When, forms: Sequence[Form]) -> list[Path]:
    """Take out the files that have forms for a later session and none for the undone one."""
    folder = staging.folder
    paths = [
        path
        for path, inside in _by_source(forms).items()
        if any(form.when and form.when > undone for form in inside)
        and not any(form.when == undone for form in inside)
    ]
    for path in paths:
        staging.archive(path, folder.set_aside(later) / path.relative_to(folder.inbox))
    return paths


def bring_back(staging: Staging, shelf: Path) -> list[Path]:
    """Move a folder of the archive to the inbox. Returns its files, where they are until then."""
    files = files_in(shelf)
    for path in files:
        staging.move(path, staging.folder.inbox / path.relative_to(shelf), MoveKind.BESIDE)
    return files


def _by_source(forms: Sequence[Form]) -> dict[Path, list[Form]]:
    inside = defaultdict(list)
    for form in forms:
        inside[form.parcel.source].append(form)
    return inside
