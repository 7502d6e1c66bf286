"""The workbook in which a live game is saved, beside the user's own."""

import os
from contextlib import suppress
from pathlib import Path

from united_xl.cli.house.files import next_live
from united_xl.office.disk.folder import lock_file
from united_xl.office.disk.saving import can_replace, write_whole
from united_xl.sheets import disk


class LiveCopy:
    """Replaces only a live copy that is as this game read or wrote it, and is not open.

    Otherwise it goes on under the next name. So nothing is lost to a spreadsheet program that saves
    what it opened an hour ago, or to a second game on the same workbook.
    """

    def __init__(self, source: Path) -> None:
        self.path = source  # holds the game as it was last saved
        self.trouble = ""  # why the last save failed, if it did
        self._beside = source
        self._known = _content(source)

    def save(self, data: bytes) -> None:
        """Never raises: a game goes on in memory while the disk is full."""
        try:
            if not self._replace(data):
                self._write(self._new_name(), data)
        except OSError as error:
            self.trouble = error.strerror or str(error)
        else:
            self.trouble = ""

    def move(self, folder: Path) -> None:
        """Make new copies in another folder."""
        self._beside, self._known = folder / self._beside.name, None

    def _replace(self, data: bytes) -> bool:
        path = self.path
        is_untouched = self._known is not None and _content(path) == self._known
        # A live copy has a title of its own, so `can_replace` never takes the user's for one.
        if is_untouched and can_replace(path, data) and not lock_file(path):
            with suppress(OSError):
                self._write(path, data)
                return True
        return False

    def _new_name(self) -> Path:
        path = next_live(self._beside)
        if os.path.lexists(path):  # in a folder that cannot be listed
            raise FileExistsError(f"{path.name} exists already")
        return path

    def _write(self, path: Path, data: bytes) -> None:
        write_whole(path, data)
        self.path, self._known = path, data


def _content(path: Path) -> bytes | None:
    try:
        return disk.read(path) if path.is_file() else None
    except OSError:
        return None
