"""How a job's files get into place, whenever the job is killed or the disk is full.

A job first writes all its files to a staging folder, where they count for nothing. The record
then takes the job and its list of moves in one transaction. What is left is renaming, which needs
no room and can be started again from the top by the next command.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from united_xl.office.folder import Folder, free_path

_FINGERPRINTED = 32 * 2**20  # bytes: more than any workbook that is read


class MoveKind(StrEnum):
    AWAY = "away"  # to a new place in the archive, unless it has changed since the job read it
    BESIDE = "beside"  # under another name if its own is taken
    OVER = "over"  # in place of an earlier output
    IF_FREE = "if free"  # dropped if something is there


class Move(NamedTuple):
    how: MoveKind
    source: str  # both relative to the league's folder
    target: str
    fingerprint: str = ""


def fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return f"{path.stat().st_size}:{hashlib.sha256(file.read(_FINGERPRINTED)).hexdigest()}"


class Staging:
    """The moves of one job. Planning them changes nothing outside the staging folder."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._moves: list[Move] = []

    def write(self, target: Path, data: bytes, how: MoveKind = MoveKind.OVER) -> None:
        self.stage(target, how).write_bytes(data)

    def stage(self, target: Path, how: MoveKind = MoveKind.OVER) -> Path:
        """The place to write a file that is to become `target`."""
        self.folder.staging.mkdir(exist_ok=True)
        staged = self.folder.staging / str(len(self._moves))
        self.move(staged, target, how)
        return staged

    def archive(self, source: Path, target: Path, seen: str = "") -> Path:
        """Put a file or folder away under a free name. `seen` is its fingerprint when read."""
        target = free_path(target)
        self.move(source, target, MoveKind.AWAY, seen)
        return target

    def move(self, source: Path, target: Path, how: MoveKind, seen: str = "") -> None:
        relative = self.folder.relative
        self._moves.append(Move(how, relative(source), relative(target), seen))

    def __str__(self) -> str:
        """Room is made first, also where a disk takes two spellings for one name."""
        return json.dumps(sorted(self._moves, key=lambda move: move.how is not MoveKind.AWAY))


def carry_out(folder: Folder, moves: str, leave: Collection[Path] = ()) -> None:
    """Make the moves that are still to be made, except of the files to leave where they are."""
    for how, source, target, seen in json.loads(moves):
        if folder.root / source not in leave:
            _move(MoveKind(how), folder.root / source, folder.root / target, seen)
            _drop_emptied(folder, Path(source))


def _move(how: MoveKind, source: Path, target: Path, seen: str) -> None:
    if not os.path.lexists(source):
        return
    if how in (MoveKind.AWAY, MoveKind.IF_FREE) and target.exists():
        return
    if seen and fingerprint(source) != seen:
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(free_path(target) if how is MoveKind.BESIDE else target)


def _drop_emptied(folder: Folder, moved: Path) -> None:
    """Remove the sub-folders that a move has left empty. The inbox and its like stay."""
    with suppress(OSError):
        for parent in moved.parents[:-2]:
            (folder.root / parent).rmdir()


def clear_staging(folder: Folder) -> None:
    shutil.rmtree(folder.staging, ignore_errors=True)
