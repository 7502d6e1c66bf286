"""Plays a small league through the commands, and prints a digest of what the record then holds.

    python .ci/play.py FOLDER

The digest must be the same on every platform and Python. A FOLDER that has a league already
plays one more session, which shows that a league can move from one computer to another.
With --digest, nothing is played.
"""

import argparse
import hashlib
import json
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

SEED = "the same on every computer"
FACTS = ("state", "orders", "events")  # the parts of a journal entry that are the game itself


def united_xl(*words: object, accept: tuple[int, ...] = (0,)) -> None:
    """Run a command. Any other exit status ends the script."""
    command = [sys.executable, "-m", "united_xl", *map(str, words)]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode not in accept or "Traceback" in done.stderr:
        sys.exit(f"united-xl {words[0]} exited with {done.returncode}:\n{done.stdout}{done.stderr}")


def entries(folder: Path) -> list[dict[str, object]]:
    """The facts of every entry that has not been undone."""
    story: dict[int, dict[str, object]] = {}
    with closing(sqlite3.connect(folder / "league.db")) as db:
        rows = db.execute(
            "SELECT entry, name, data FROM parts JOIN journal ON entry = id "
            "WHERE NOT undone AND kind != 'undo' ORDER BY entry"
        )
        for entry, name, data in rows:
            if name in FACTS:
                story.setdefault(entry, {})[name] = json.loads(zlib.decompress(data))
    return list(story.values())


def digest(folder: Path) -> str:
    return hashlib.sha256(json.dumps(entries(folder), sort_keys=True).encode()).hexdigest()


def play(folder: Path) -> None:
    united_xl("demo", folder, "--seed", SEED, "--divisions", 1, "--sessions", 1)
    forms = len(list((folder / "inbox").iterdir()))
    united_xl("check", folder, accept=(0, 1))  # the computer managers slip now and then
    united_xl("run", folder)
    orders = entries(folder)[-1].get("orders")
    if not isinstance(orders, dict) or len(orders) != forms:
        sys.exit(f"The session was not played from all the {forms} forms in the inbox.")
    first = digest(folder)
    united_xl("undo", folder)
    if digest(folder) == first:
        sys.exit("undo took nothing back.")
    united_xl("run", folder)
    if digest(folder) != first:
        sys.exit("The session had other results when it was run again.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--digest", action="store_true")
    given = parser.parse_args()
    if not given.digest:
        if (given.folder / "league.db").exists():
            united_xl("run", given.folder, "--force")
        else:
            play(given.folder)
        united_xl("verify", given.folder)
    print(digest(given.folder))


if __name__ == "__main__":
    main()
