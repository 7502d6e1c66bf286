"""How a job's files get into place, whenever the job is killed or the disk is full.

A job first writes all its files to a staging folder, where they count for nothing. If nothing
is in the way of the moves, the job and its list of moves are committed in one transaction. What is
left is moving the files, which the next command can start again from the top.
"""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from united_xl.office.disk import moving
from united_xl.office.disk.folder import Folder, free_path
from united_xl.office.disk.obstacles import must_be_clear
from united_xl.sheets import disk


class MoveKind(StrEnum):
    AWAY = "away"  # to a new place in the archive, unless it has changed since the job read it
    BESIDE = "beside"  # under another name if its own is taken
    OVER = "over"  # in place of an earlier output
    IF_FREE = "if free"  # dropped if something is there
    DELETE = "delete"  # an output that no longer holds


class Move(NamedTuple):
    how: MoveKind
    source: str  # both relative to the league's folder
    target: str
    fingerprint: str = ""


class Staging:
    """The moves of one job. Planning them changes nothing outside the staging folder."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._moves: list[Move] = []
        # To be done once the files are in place. Only for what any later job does again.
        self.afterwards: list[Callable[[], None]] = []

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

    def delete(self, output: Path) -> None:
        self.move(output, output, MoveKind.DELETE)

    def move(self, source: Path, target: Path, how: MoveKind, seen: str = "") -> None:
        relative = self.folder.relative
        self._moves.append(Move(how, relative(source), relative(target), seen))

    def sources(self, how: MoveKind) -> set[Path]:
        return {self.folder.root / move.source for move in self._moves if move.how is how}

    def targets(self) -> list[Path]:
        return [self.folder.root / move.target for move in self._moves]

    def must_be_possible(self) -> None:
        """Refuse, naming the files, if any of the moves could not be made now."""
        root = self.folder.root
        sources = [root / move.source for move in self._moves]
        moved = [path for path in sources if path.parent != self.folder.staging]
        over = [root / move.target for move in self._moves if move.how is MoveKind.OVER]
        replaced = [path for path in over if os.path.lexists(path) and path not in moved]
        must_be_clear(self.folder, moved, replaced, self.targets())

    def to_json(self) -> str:
        """Moves to the archive come first: they free names, also on a disk that ignores case."""
        return json.dumps(sorted(self._moves, key=lambda move: move.how is not MoveKind.AWAY))


def carry_out(folder: Folder, moves: str, stays: Callable[[Path], bool]) -> None:
    """Make the moves that are still to be made, except of the files that are to stay."""
    for how, source, target, seen in json.loads(moves):
        move = Move(MoveKind(how), disk.disk_name(source), disk.disk_name(target), seen)
        if not stays(folder.root / move.source):
            _make(folder, move)
            _drop_emptied(folder, Path(move.source))


def _make(folder: Folder, move: Move) -> None:
    source, target = folder.root / move.source, folder.root / move.target
    if move.how is MoveKind.DELETE:
        disk.delete(source)
        return
    if move.how is MoveKind.BESIDE:
        target = free_path(target)
    if moving.resume(source, target, move.source) or not source.exists():
        return
    if move.how in (MoveKind.AWAY, MoveKind.IF_FREE) and target.exists():
        return
    if not move.fingerprint or moving.fingerprint(source) == move.fingerprint:
        moving.move(source, target, move.source)


def _drop_emptied(folder: Folder, moved: Path) -> None:
    """Remove the sub-folders that a move has left empty. Links and top-level folders stay."""
    with suppress(OSError):
        for parent in moved.parents[:-2]:
            if disk.is_link(folder.root / parent):  # Windows would remove it, empty or not
                return
            (folder.root / parent).rmdir()


def clear_staging(folder: Folder) -> None:
    shutil.rmtree(folder.staging, ignore_errors=True)
