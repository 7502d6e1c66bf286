"""Writes the files that pin the newest format: `python -m tests.record.write shape`."""

import sys
from contextlib import closing
from pathlib import Path

from tests.record.shapes import shape
from united_xl.office.record import formats, store
from united_xl.office.record.journal import PARTS
from united_xl.office.staging import Move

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


COMMANDS = {"shape": write_shape}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in COMMANDS:
        sys.exit(f"Usage: python -m tests.record.write {'|'.join(COMMANDS)}")
    COMMANDS[sys.argv[1]]()
