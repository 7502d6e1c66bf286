"""What the live tools share: resuming, the loop of moves, undo, saving and the way out."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from rich.text import Text

from united_xl.cli import prompts
from united_xl.cli.house import files
from united_xl.cli.house.live_copy import LiveCopy
from united_xl.cli.house.screen import ALARM, FAINT, HEADING, Screen
from united_xl.cli.terminal import say, say_findings
from united_xl.model.findings import Refusal
from united_xl.model.names import tidy
from united_xl.model.words import counted
from united_xl.office.result import Unfinished
from united_xl.sheets.disk import shown_name
from united_xl.sheets.grid import Book


class Game(ABC):
    """A game at the table. `do` and `undo` meet a slip with ValueError, and change nothing."""

    MOVE: ClassVar[str]  # what it calls one move
    HELP: ClassVar[str]

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def setup(self) -> object:
        """All that its workbook holds, but for the moves."""

    @property
    @abstractmethod
    def moves(self) -> tuple[str, ...]:
        """Each move so far, as its row in the workbook."""

    @property
    @abstractmethod
    def question(self) -> str: ...

    @abstractmethod
    def board(self, screen: Screen, height: int) -> list[Text]: ...

    @abstractmethod
    def do(self, answer: str) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def workbook(self) -> bytes:
        """The game as a workbook that the plain command reads."""

    @abstractmethod
    def result(self) -> bytes | None:
        """The result workbook. None while it would be misleading."""


def play(file: Path, load: Callable[[Book], Game], out: Path | None = None) -> None:
    """Play until the user stops. Raises Refusal for a faulty workbook, before the first move."""
    try:
        source, game = _resume(file, load)
    except prompts.Stopped:
        return
    table = _Table(game, LiveCopy(source))
    with suppress(prompts.Stopped, KeyboardInterrupt):
        table.run()
    table.leave(out)


def _resume(file: Path, load: Callable[[Book], Game]) -> tuple[Path, Game]:
    """The game in the file or, if the user likes, that in its latest live copy."""
    game = files.read(file, load)
    latest = files.latest_live(file)
    if latest is None or latest.name == file.name:
        return file, game
    try:
        saved = files.read(latest, load)
    except Refusal as refusal:
        say_findings(refusal.findings)
        say(f"The live game in {latest} cannot be continued as it is.")
        if not prompts.confirm(f"Leave it there, and start from {file.name}?", default=False):
            raise prompts.Stopped from None
        return file, game
    say(f"{latest} holds a live game with {counted(len(saved.moves), saved.MOVE)}.")
    is_same = saved.setup == game.setup and saved.moves[: len(game.moves)] == game.moves
    if not is_same:
        say(f"It differs from {file.name}. A change counts only in the file that you play.")
    choices = {"g": "Go on with it", "s": f"Keep it, and start anew from {file.name}"}
    is_resumed = prompts.choose("Which?", choices, "g" if is_same else "") == "g"
    return (latest, saved) if is_resumed else (file, game)


class _Table:
    def __init__(self, game: Game, copy: LiveCopy) -> None:
        self._game, self._copy = game, copy
        self._saved = game.moves  # what `copy.path` holds
        self._has_saved = False

    def run(self) -> None:
        while True:
            self._draw()
            if not prompts.ask(self._game.question, self._obey):
                return
            self._save()

    def leave(self, out: Path | None) -> None:
        """Raises Unfinished if the game cannot be saved, once its moves are on the screen."""
        with suppress(prompts.Stopped, KeyboardInterrupt):
            while not self._save():
                say(f"The game cannot be saved: {self._copy.trouble}.")
                prompts.ask("Press Enter to try again, or type another folder:", self._move)
        game, path = self._game, self._copy.path
        if self._is_unsaved:
            say("\n".join(("All of the game, to type in later:", *game.moves)))
            raise Unfinished(f"The game was not saved. {path} holds an earlier state of it.")
        say(f"{path} holds {counted(len(game.moves), game.MOVE)}. You can go on from there.")
        if result := game.result():
            try:
                say(f"The result is in {files.save_result(path, result, out)}.")
            except Refusal as refusal:
                raise Unfinished(f"{refusal} The game itself is saved.") from None

    @property
    def _is_unsaved(self) -> bool:
        return self._game.moves != self._saved

    def _obey(self, answer: str) -> bool:
        """Whether the game goes on."""
        match answer.casefold():
            case "q" | "quit":
                return False
            case "?" | "help":
                Screen().draw(map(Text, self._game.HELP.splitlines()))
                prompts.ask("Press Enter to go on.", str)
            case "u" | "undo":
                self._game.undo()
            case _:
                self._game.do(answer)
        return True

    def _save(self) -> bool:
        if self._is_unsaved:
            self._copy.save(self._game.workbook())
            if not self._copy.trouble:
                self._saved, self._has_saved = self._game.moves, True
        return not self._is_unsaved

    def _move(self, answer: str) -> None:
        if answer:
            folder = Path(answer.strip('"'))
            if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises for some names
                raise ValueError(f"There is no folder {folder}.")
            self._copy.move(folder)

    def _draw(self) -> None:
        screen = Screen()
        kept = "Saved in" if self._has_saved else "From"
        state = Text(f"{kept} {tidy(shown_name(self._copy.path.name))}", FAINT)
        if self._is_unsaved:
            state = Text(f"NOT SAVED: {tidy(self._copy.trouble)}", ALARM)
        top = screen.ends(Text(self._game.title, HEADING), state)
        screen.draw([top, *self._game.board(screen, screen.height - 2)])
