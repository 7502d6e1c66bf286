"""Asking for a file or a league: by its number, or dragged into the window."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from united_xl.cli import prompts
from united_xl.cli.start.menu import tell
from united_xl.cli.terminal import say
from united_xl.office.disk.folder import Folder


def dragged(answer: str) -> Path:
    """The file or folder that was typed or dropped. Raises ValueError if there is none."""
    for spelling in _spellings(answer):
        path = Path(os.path.expanduser(spelling))  # noqa: PTH111 (Path's raises for ~nobody)
        if spelling and os.path.exists(path):  # noqa: PTH110 (Path's raises for a long name)
            return path.absolute()
    raise ValueError("There is no such file or folder. Drag it into this window, or type 0.")


def _spellings(answer: str) -> Iterator[str]:
    """Windows puts a path in quotes, Linux in single quotes, and a Mac escapes with backslashes."""
    yield answer
    if quoted := re.fullmatch(r"""(?:& )?(["'])(.*)\1""", answer):  # PowerShell adds the &
        yield quoted[2]
        yield quoted[2].replace("'\\''", "'").replace("''", "'")
    yield re.sub(r"\\(.)", r"\1", answer)


def ask_path(
    question: str, offered: Sequence[Path] = (), parse: Callable[[str], Path] = dragged
) -> Path:
    """One of `offered` by its number, or any other. Raises Stopped for 0."""
    numbered = {str(number): path for number, path in enumerate(offered, 1)}
    for number, path in numbered.items():
        say(f"  {number}  {path.name}")
    say("  0  Back")

    def chosen(answer: str) -> Path:
        if answer == "0":
            raise prompts.Stopped
        return numbered.get(answer) or parse(answer)

    return prompts.ask(question, chosen, "1" if len(offered) == 1 else "")


def ask_league(home: Path) -> Path:
    if leagues := leagues_in(home):
        tell("Which league?")
        return ask_path("Type a number, or drag another league's folder here:", leagues, _league)
    tell(f"There is no league in {home} yet.")
    return ask_path("If yours is elsewhere, drag its folder here:", (), _league)


def leagues_in(home: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(filter(_is_league, home.iterdir()), key=lambda path: path.name.casefold())
    return []


def _league(answer: str) -> Path:
    """A league's master, or another of its files, does as well as its folder."""
    path = dragged(answer)
    for folder in filter(_is_league, (path, *path.parents)):
        return folder
    raise ValueError("That is not a league's folder, which has a league.db. Try another, or 0.")


def _is_league(path: Path) -> bool:
    """Also one that has lost its record, and can be restored."""
    return any(map(os.path.exists, (Folder(path).record, Folder(path).backups)))
