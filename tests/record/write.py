"""Writes the files that pin the newest format, for as long as it is not released.

`python -m tests.record.write shape` writes its shape, and `league` a small league stored in it.
"""

import sys
from contextlib import closing
from pathlib import Path

from tests.record.shapes import shape
from tests.record.stored_league import make_league
from united_xl.office.disk.staging import Move
from united_xl.office.record import formats, store
from united_xl.office.record.journal import PARTS

HERE = Path(__file__).parent


def folder_of(number):
    return HERE / f"format-{number}"


def committed_shape(number):
    return set((folder_of(number) / "shape.txt").read_text("utf-8").splitlines())


def todays_shape():
    with closing(store.create(":memory:")) as db:
        return shape(db, {part.name: part.shape for part in PARTS} | {"moves": list[Move]})


def unreleased_folder():
    number, version = formats.current_format(), formats.STEPS[-1].released_in
    if version:
        sys.exit(
            f"Format {number} was released in {version}, so its files stay as they are. "
            "Add a step to united_xl/office/record/formats.py."
        )
    folder_of(number).mkdir(exist_ok=True)
    return folder_of(number)


def write_shape():
    lines = "".join(f"{line}\n" for line in sorted(todays_shape()))
    (unreleased_folder() / "shape.txt").write_text(lines, "utf-8", newline="\n")


def write_league():
    make_league(unreleased_folder())


COMMANDS = {"shape": write_shape, "league": write_league}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in COMMANDS:
        sys.exit(f"Usage: python -m tests.record.write {'|'.join(COMMANDS)}")
    COMMANDS[sys.argv[1]]()
