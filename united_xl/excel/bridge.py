"""What the buttons run in LibreOffice: `python -m united_xl.excel.bridge JOB MASTER_URL REPLY_URL`.

The macro saves the master first, so the file holds every edit. The reply is a plain workbook:

- sheet Steps has in its first row the Desk's message, any question, and 1 if a script's answer to
  that is yes. Then comes a row a block: its tab, top row, left column, height and width; 1 if the
  cells below it are to be cleared; and 1 if the rows under its heading are to be fitted;
- sheet Values has the blocks' values, one under the other.

A master keeps the macros that it was written with, so this layout may only grow to the right.
"""

import sys
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from united_xl.excel.press import Job, press
from united_xl.excel.update import Update
from united_xl.sheets.files import open_book
from united_xl.sheets.writer import Plain, Worksheet, put, writing
from united_xl.workbooks.master.view import Block


def main(job: str, master_url: str, reply_url: str) -> None:
    master = _path(master_url)
    update = press(Job(job), master.parent, partial(open_book, master))
    _path(reply_url).write_bytes(_reply(update))


def _path(url: str) -> Path:
    parts = urlsplit(url)
    server = f"//{parts.netloc}" if parts.netloc else ""  # a Windows share
    return Path(url2pathname(server + parts.path))


def _reply(update: Update) -> bytes:
    first = (update.message, update.question, int(update.unattended))
    steps = map(_step, update.blocks)
    with writing("Reply") as writer:
        _fill(writer.sheet("Steps"), [first, *steps])
        _fill(writer.sheet("Values"), (row for block in update.blocks for row in block.rows))
    return writer.data


def _step(block: Block) -> Sequence[Plain]:
    size = len(block.rows), len(block.rows[0])
    return block.sheet, block.row, block.column, *size, int(block.grows), int(block.wraps)


def _fill(sheet: Worksheet, rows: Iterable[Sequence[Plain]]) -> None:
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            put(sheet, row, column, value)


if __name__ == "__main__":
    main(*sys.argv[1:])
