"""Where order files go when a session is run or undone. They are moved, and never overwritten."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from email.utils import format_datetime
from pathlib import Path, PurePosixPath

from united_xl.model.findings import Finding, Place, Refusal, Severity
from united_xl.office.disk.folder import Folder, When, files_in, files_through_links, safe_name
from united_xl.office.disk.moving import fingerprint
from united_xl.office.disk.staging import MoveKind, Staging
from united_xl.office.inbox.forms import Form
from united_xl.office.inbox.items import SortedInbox
from united_xl.office.inbox.unpack import is_litter
from united_xl.sheets import disk


def inbox_files(folder: Folder) -> dict[Path, str]:
    """The files that are in the inbox now, with their fingerprints.

    A file that is dropped there or replaced while a session runs is thus not filed as read.
    """
    files = {}
    # Links come first: one to a file beside it is worthless once that file has been moved.
    for path in sorted(files_through_links(folder.inbox), key=lambda path: not path.is_symlink()):
        if not is_litter(folder.relative(path)):
            files[path] = ""
            with suppress(OSError):  # if it still cannot be opened when it is read, the run stops
                files[path] = fingerprint(path)
    return files


def came_meanwhile(folder: Folder, before: dict[Path, str]) -> list[Finding]:
    """A warning on each file that is new or changed since `inbox_files` gave `before`."""
    return [
        Finding(
            "This file came, or changed, while the session was being played.",
            "It stays in the inbox. If its orders should count, use Undo and run again.",
            Place(disk.shown_name(path.relative_to(folder.inbox).as_posix())),
            severity=Severity.WARNING,
        )
        for path, seen in inbox_files(folder).items()
        if before.get(path) != seen
    ]


def _must_not_be_the_leagues_own(folder: Folder, files: Iterable[Path]) -> None:
    """A link can lead back to the league's folder, whose files must never be filed as orders."""
    root, inbox = folder.root.resolve(), folder.inbox.resolve()
    own = [path.resolve() for path in (folder.outboxes, folder.archive, folder.staging)]
    for path in files:
        real = path.parent.resolve()
        if real == root or (any(map(real.is_relative_to, own)) and not real.is_relative_to(inbox)):
            link = next(filter(disk.is_link, path.parents), folder.inbox)
            raise Refusal(
                f"{folder.shown(link)} is a link that leads to the league's own files. "
                "Delete the link. Nothing has changed."
            )


def file_orders(
    staging: Staging, files: dict[Path, str], inbox: SortedInbox, received: Path
) -> list[Path]:
    """Archive the inbox, but for the forms that are kept. Returns the files that stay."""
    folder, inside, staying = staging.folder, _by_source(inbox.forms), []
    kept = _by_source(inbox.kept)
    _must_not_be_the_leagues_own(folder, files)
    for path, seen in files.items():
        later = kept[path]
        if later and len(later) == len(inside[path]):
            staying.append(path)
            continue
        staging.archive(path, received / path.relative_to(folder.inbox), seen)
        for form in later:  # out of a .zip or an e-mail that also has other files
            name, data = _by_itself(form)
            staging.write(folder.inbox / name, data, MoveKind.BESIDE)
    return staying


def _by_itself(form: Form) -> tuple[str, bytes]:
    """The name and bytes of a file with only this form. A block keeps its e-mail's date."""
    path = PurePosixPath(form.file.name)
    if not form.block:
        return f"{safe_name(path.stem)}.{safe_name(path.suffix)}", form.file.data
    stem = safe_name(f"{form.club}, {form.when}")
    if not form.arrived:
        return f"{stem}.txt", form.file.data
    header = f"Date: {format_datetime(form.arrived)}\nContent-Type: text/plain; charset=utf-8\n\n"
    return f"{stem}.eml", header.encode() + form.file.data


def set_aside(staging: Staging, undone: When, later: When, forms: Sequence[Form]) -> list[Path]:
    """Take out the files that have forms for a later session and none for the undone one.

    Those that were there before it was run stay, and are kept as they were then.
    """
    folder = staging.folder
    paths = [
        path
        for path, inside in _by_source(forms).items()
        if any(form.when and form.when > undone for form in inside)
        and not any(form.when == undone or form.early for form in inside)
    ]
    for path in paths:
        staging.archive(path, folder.set_aside(later) / path.relative_to(folder.inbox))
    return paths


def bring_back(staging: Staging, archived: Path) -> list[Path]:
    """Move a folder of the archive to the inbox. Returns its files, where they are until then."""
    files = files_in(archived)
    for path in files:
        staging.move(path, staging.folder.inbox / path.relative_to(archived), MoveKind.BESIDE)
    return files


def _by_source(forms: Sequence[Form]) -> dict[Path, list[Form]]:
    inside = defaultdict(list)
    for form in forms:
        inside[form.file.source].append(form)
    return inside
