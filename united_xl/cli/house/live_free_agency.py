"""Free agency at the table: one keep or pick at a time, each added to the live picks."""

from dataclasses import replace

from rich.text import Text

from united_xl.cli import prompts
from united_xl.cli.house import free_agency_board as board
from united_xl.cli.house.live import Game
from united_xl.cli.house.screen import HEADING, NOTICE, Screen, keys
from united_xl.model.names import name_key, suggestion
from united_xl.model.orders import Named
from united_xl.model.words import counted, listed
from united_xl.rules.house.free_agency import Agent, Go, Stage
from united_xl.rules.house.off_season import Card, Pick
from united_xl.rules.house.signings import Proposal, Signings, Why, why_not
from united_xl.sheets.grid import Book
from united_xl.workbooks.house.free_agency_book import (
    resolve_free_agency_book,
    write_free_agency_book,
)
from united_xl.workbooks.house.free_agency_result import write_free_agency_result

_BECAUSE = {Why.WISH: "as on Choices", Why.NEED: "by need", Why.LOT: "by lot"}


class LiveFreeAgency(Game):
    MOVE = "pick"
    HELP = """\
The teams take their turns in the signing order. First each may keep one of its
own free agents. Those that keep none pick first, then those that had none, and
then all pick in rounds, until a whole round has passed.

  7       Keep or sign free agent number 7. His name will do too
  Enter   Do as the screen proposes: the team's keep or wish on Choices, or else
          the best player for a position that it lacks
  p       Pass, or keep nobody
  a       Do as proposed in this and all the remaining turns
  l       List everybody who is left, and every team
  u       Undo the last pick, as often as you like
  q       Stop. Every pick is saved as soon as you have typed it

A team lacks the positions of its free agents, until it has kept or signed a
player for each. A * marks the players who would fill such a place.
 """

    def __init__(self, book: Book) -> None:
        self._season = resolve_free_agency_book(book).season
        self._before: list[tuple[Pick, ...]] = []  # for undo, which takes all of `a` back at once
        self._take(self._season.picks)
        free, cards = len(self._signings.free), len(self._season.cards)
        self._news = f"{counted(free, 'free agent')} among {counted(cards, 'player')}."

    @property
    def title(self) -> str:
        league, season = self._season.league or "Free agency", self._season.season
        return f"{league}, season {season}" if season else league

    @property
    def setup(self) -> object:
        return replace(self._season, picks=())

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(
            f"{p.team}, {p.player.player if p.player else 'Pass'}" for p in self._season.picks
        )

    @property
    def question(self) -> str:
        if not (now := self._now):
            return "Enter or q finishes, u undoes:"
        return f"{now.go.team} {'keeps' if now.go.stage is Stage.KEEP else 'signs'}:"

    def board(self, screen: Screen, height: int) -> list[Text]:
        now = self._now
        foot = screen.wrapped(self._news, most=1)
        if now:
            foot += screen.wrapped(self._proposed(now), NOTICE, most=2)
            own = (("7", "a player's number"), ("p", "pass"), ("a", "all the rest"), ("l", "list"))
            foot.append(keys(*own, ("u", "undo"), ("?", "help"), ("q", "quit")))
        else:
            signed, free = len(self._signings.signed), len(self._signings.free)
            over = f"Free agency is over: {signed} kept or signed, {free - signed} unsigned."
            foot.append(Text(over, HEADING))
        lists = board.lists(screen, height - len(foot) - 2, self._signings, self._go)
        return [Text(), *lists, Text(), *foot]

    def do(self, answer: str) -> None:
        word, now = answer.casefold(), self._now
        if word == "l":
            screen = Screen()
            screen.draw(board.lists(screen, None, self._signings, self._go))
            prompts.ask("Press Enter to go on.", str)
        elif now is None:
            if not word:
                raise prompts.Stopped
            raise ValueError("No team has a pick left.")
        elif word == "a":
            proposals = self._signings.proposals
            self._add(*(self._pick(proposal.go, proposal.agent) for proposal in proposals))
            self._news = f"{counted(len(proposals), 'pick')} made as proposed."
        elif word in ("p", "pass"):
            self._decide(now.go, None)
        else:
            self._decide(now.go, self._named(answer, now.go) if answer else now.agent)

    def undo(self) -> None:
        moves = self.moves
        if not moves:
            raise ValueError("There is nothing to undo.")
        self._take(self._before.pop() if self._before else self._season.picks[:-1])
        undone = moves[len(self._season.picks) :]
        self._news = f"Undone: {undone[0] if len(undone) == 1 else counted(len(undone), 'pick')}."

    def workbook(self) -> bytes:
        return write_free_agency_book(self._season, "Free agency: live")

    def result(self) -> bytes | None:
        return None if self._now else write_free_agency_result(Signings(self._season))

    @property
    def _now(self) -> Proposal | None:
        return next(iter(self._signings.proposals), None)

    @property
    def _go(self) -> Go | None:
        return self._now.go if self._now else None

    def _take(self, picks: tuple[Pick, ...]) -> None:
        """A proposal binds nobody, so it goes by need whatever the workbook's option says."""
        season = replace(self._season, picks=picks)
        self._season, self._signings = season, Signings(replace(season, by_need=True))

    def _add(self, *picks: Pick) -> None:
        self._before.append(self._season.picks)
        self._take((*self._season.picks, *picks))

    def _pick(self, go: Go, agent: Agent | None) -> Pick:
        return Pick(go.team, Named(self._signings.cards[agent].full_name) if agent else None)

    def _decide(self, go: Go, agent: Agent | None) -> None:
        news = f"{go.team} {self._deed(go, agent)}."
        self._add(self._pick(go, agent))
        self._news = news

    def _deed(self, go: Go, agent: Agent | None) -> str:
        if go.stage is Stage.KEEP:
            return f"keeps {agent.name if agent else 'nobody'}"
        return f"signs {self._signings.cards[agent].full_name}" if agent else "passes"

    def _proposed(self, now: Proposal) -> str:
        go, why = now.go, f", {_BECAUSE[now.why]}" if now.why else ""
        stage = "Keep one?" if go.stage is Stage.KEEP else f"{go.stage.named(go.round)}."
        return f"{stage} With Enter, {go.team} {self._deed(go, now.agent)}{why}."

    def _named(self, answer: str, go: Go) -> Agent:
        """The free agent with this number or name. Raises ValueError with a hint."""
        numbered = dict(enumerate(self._signings.free, 1))
        key = name_key(answer)
        found = {n: card for n, card in numbered.items() if key == str(n)} or {
            n: card for n, card in numbered.items() if key in _names(card)
        }
        allowed = {n: card for n, card in found.items() if go.allows(card.agent)}
        if len(allowed) == 1:
            return allowed.popitem()[1].agent
        if allowed:
            options = listed((f"{n} for {card.full_name}" for n, card in allowed.items()), "or")
            raise ValueError(f"Type {options}.")
        if found:
            raise ValueError(why_not(go, found.popitem()[1].agent))
        near = suggestion(answer, (card.name for card in numbered.values()))
        raise ValueError(f"No free agent is '{answer[:20]}'{near}. Type his number, or ? for help.")


def _names(card: Card) -> set[str]:
    return set(map(name_key, (card.name, card.full_name, card.name.split()[-1])))
