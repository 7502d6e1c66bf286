"""A race at the table: each event is added to the log, which is then replayed."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from united_xl.cli import prompts
from united_xl.cli.house import race_keys
from united_xl.cli.house.live import Game
from united_xl.cli.house.race_board import challengers, running_order
from united_xl.cli.house.screen import Screen, keys
from united_xl.cli.terminal import say
from united_xl.model.words import listed
from united_xl.rules.house.laps_down import WAVED_AROUND_ON, Driver, Stack
from united_xl.rules.house.race_log import Entry, Event, Replay, Step
from united_xl.sheets.grid import Book
from united_xl.workbooks.house.pages import written_rolls
from united_xl.workbooks.house.race_book import replay_race_book, write_race_book
from united_xl.workbooks.house.race_result import write_race_result


class LiveRace(Game):
    MOVE = "event"
    HELP = """\
Type a car's number and a letter, then Enter. Spaces make no difference.

  4t      Car 4 had trouble and was repaired: it goes laps down
  4w      Car 4 won its challenge from the laps-down stack
  4w33    Car 4 won against car 33. On the lead lap, they change places
  4l      Car 4 lost its challenge; 4l33 also notes against whom
  4o      Car 4 is out of the race
  4mt     Car 4 moves to the bottom of the top group; mm middle, mb bottom
  4mt27   The same, but just ahead of car 27

  y       Yellow flag. It asks for your dice, or rolls them; y 3 5 gives them
  n       The next turn begins. Turns are optional
  u       Undo the last event, as often as you like
  q       Stop. Every event is saved as soon as you have typed it

On the board, the letter after a name is the pit crew.

  >       challenges next
  +       has one of the two wins that crew D needs
  *       is the Lucky Dog at the next yellow flag
 """

    def __init__(self, book: Book) -> None:
        self._replay = replay_race_book(book)
        self._cars = race_keys.Cars(self._replay.meeting.drivers)
        self._is_new_turn = False  # `n` was typed, and no event since
        self._news = self._told(self._replay.steps[-1]) if self._replay.steps else "Green flag."

    @property
    def title(self) -> str:
        turn = "" if self._turn is None else f", turn {self._turn}"
        return f"{self._replay.meeting.name or 'Race'}{turn}"

    @property
    def setup(self) -> object:
        return replace(self._replay.meeting, log=())

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(map(_row, self._replay.meeting.log))

    @property
    def question(self) -> str:
        return f"Event {len(self._replay.steps) + 1}:"

    def board(self, screen: Screen, height: int) -> list[Text]:
        replay, numbers = self._replay, self._cars.numbers
        is_mid_run = bool(replay.still_to_challenge) and not self._is_new_turn
        waiting = replay.still_to_challenge if is_mid_run else replay.race.challengers
        when = "Still to challenge" if is_mid_run else "Next to challenge"
        foot = [
            *screen.wrapped(self._news, most=3),
            challengers(screen.width, when, waiting, numbers),
            self._keys(waiting),
            keys(
                ("y", "yellow flag"),
                ("n", "next turn"),
                ("u", "undo"),
                ("?", "help"),
                ("q", "quit"),
            ),
        ]
        room = height - len(foot)
        order = running_order(screen, room, replay.race, numbers, next(iter(waiting), None))
        if len(order) + 3 <= room:
            return [Text(), *order, Text(), *foot[:-2], Text(), *foot[-2:]]
        return [*order, Text(), *foot] if len(order) < room else [*order, *foot]

    def do(self, answer: str) -> None:
        word = answer.casefold()
        if word == "n":
            self._next_turn()
        elif word.startswith("y") and not word[1:2].isalpha():
            self._yellow_flag(word[1:])
        else:
            self._add(self._cars.event(answer))

    def undo(self) -> None:
        meeting = self._replay.meeting
        if self._is_new_turn:
            self._is_new_turn, self._news = False, "Undone: the new turn."
        elif meeting.log:
            self._replay = Replay(replace(meeting, log=meeting.log[:-1]))
            self._news = f"Undone: {_row(meeting.log[-1])}."
        else:
            raise ValueError("There is nothing to undo.")

    def workbook(self) -> bytes:
        return write_race_book(self._replay.meeting, "Laps down and wave around: live")

    def result(self) -> bytes:
        return write_race_result(self._replay)

    @property
    def _turn(self) -> int | None:
        return self._following_turn if self._is_new_turn else self._replay.turn

    @property
    def _following_turn(self) -> int:
        """Events that came before any turn was counted were the first turn."""
        if self._replay.turn is None:
            return 2 if self._replay.steps else 1
        return self._replay.turn + 1

    def _keys(self, waiting: Sequence[Driver]) -> Text:
        """The examples are the next challenger, and a car that he could challenge."""
        numbers, middle = self._cars.numbers, self._replay.race.stacks[Stack.MIDDLE]
        car, rival = numbers[(*waiting, *numbers)[0]], numbers[(*numbers, *middle)[-1]]
        return keys(
            (f"{car}t", "trouble"),
            (f"{car}w{rival}", f"beat {rival}"),
            (f"{car}l", "lost"),
            (f"{car}o", "out"),
            (f"{car}mt/mm/mb", "move"),
        )

    def _next_turn(self) -> None:
        if self._is_new_turn:
            raise ValueError(f"Turn {self._turn} has begun, and has no event yet.")
        self._is_new_turn = True
        self._news = f"Turn {self._turn} begins."

    def _yellow_flag(self, typed: str) -> None:
        rollers, seed = self._replay.race.rollers, self._replay.meeting.seed
        dice = race_keys.dice(typed, rollers) if typed else ()
        if rollers and not typed:
            needs = (f"{d.name} (at most {WAVED_AROUND_ON[d.crew]})" for d in rollers)
            screen = Screen()
            screen.add(screen.wrapped(f"To be waved around: {listed(needs)}."))

            def parse(answer: str) -> tuple[int, ...] | None:
                if answer.casefold() in ("u", "q"):
                    return None
                return race_keys.dice(answer, rollers) if answer or not seed else ()

            rolls = "Enter rolls them, " if seed else ""
            given = prompts.ask(f"Your dice, in that order ({rolls}u goes back):", parse)
            if given is None:
                return
            dice = given
        self._add(Entry(Event.YELLOW, dice=dice))

    def _add(self, entry: Entry) -> None:
        replay = self._with(entry, self._turn)
        if replay.findings:
            later = self._with(entry, self._following_turn)
            if later.findings:
                raise ValueError(self._hint(entry, later.findings[0].message))
            say(f"{entry.names[0]} can make no such challenge any more in this turn.")
            if not prompts.confirm(f"Has turn {self._following_turn} begun?", default=True):
                return
            replay = later
        self._replay, self._is_new_turn = replay, False
        self._news = self._told(replay.steps[-1])

    def _with(self, entry: Entry, turn: int | None) -> Replay:
        meeting = self._replay.meeting
        return Replay(replace(meeting, log=(*meeting.log, replace(entry, turn=turn))))

    def _hint(self, entry: Entry, cause: str) -> str:
        race, driver = self._replay.race, entry.driver
        if driver and entry.event is Event.WON and not entry.rival and race.stack_of(driver):
            number = self._cars.numbers[driver]
            return f"Whose place does {driver.name} take? Type {number}w and that car's number."
        return cause

    def _told(self, step: Step) -> str:
        if step.entry.event is not Event.YELLOW:
            return step.outcome
        throws = self._replay.flags[-1].throws.values()
        dice = f", dice {written_rolls(throw.total for throw in throws)}" if throws else ""
        return f"Yellow flag{dice}. {step.outcome}"


def _row(entry: Entry) -> str:
    turn = "" if entry.turn is None else f"Turn {entry.turn}"
    return ", ".join(filter(None, (turn, entry.event, *entry.names, written_rolls(entry.dice))))
