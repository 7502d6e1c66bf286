"""The line-ups: a heading, then a line for each position and extra."""

from dataclasses import dataclass, field, replace
from functools import partial

from united_xl.model.findings import NOWHERE, Place
from united_xl.model.names import suggestion, tidy
from united_xl.model.notation import POSITIONS, SW, Position, Slot
from united_xl.model.numerals import parse_whole
from united_xl.model.orders import LINEUP_KINDS, Boost, LineupOrder, Pick, Typed
from united_xl.model.team import Extra
from united_xl.rules.lineup.faults import EXTRA_RULE
from united_xl.text.read.block_reader import UNREADABLE, About, BlockReader, Item
from united_xl.text.read.market import slot_in
from united_xl.text.read.statements import HEADINGS, Statement
from united_xl.text.syntax import EXTRAS, IS_OFFSIDE, SAME_AS, parts

KEYWORDS = {*HEADINGS, SAME_AS, *POSITIONS, *EXTRAS.values()}

_EXTRAS = {keyword: extra for extra, keyword in EXTRAS.items()}
_BOOST = rf"(?P<position>{'|'.join(POSITIONS)}) [\s:]* (?P<points>.+)"


@dataclass(frozen=True, slots=True)
class _Offside(Typed):
    pass


@dataclass(frozen=True, slots=True)
class _Copy(Typed):
    slot: Slot


@dataclass(slots=True)
class _Draft:
    slot: Slot
    heading: Item
    keywords: set[str] = field(default_factory=set)  # of its lines so far
    picks: list[Pick] = field(default_factory=list)
    boosts: dict[tuple[Extra, Position], Boost] = field(default_factory=dict)
    offside: Place | None = None
    copy: _Copy | None = None

    def about(self, rule: str, action: str) -> About:
        return About(LINEUP_KINDS[self.slot].topic, rule, action)


class Lineups:
    """Takes the statements of the line-ups from the top down."""

    def __init__(self, reader: BlockReader) -> None:
        self.reader = reader
        self._drafts: dict[Slot, _Draft] = {}
        self._open: _Draft | None = None
        self._unread = 0  # how many of the reader's unread lines came before the last statement

    def add(self, statement: Statement) -> None:
        unread, self._unread = self.reader.unread[self._unread :], len(self.reader.unread)
        keyword, item = statement.keyword, Item(statement.value, statement.line)
        # A misspelt heading must not put its players into the match above it.
        is_repeat = self._open and keyword in self._open.keywords
        if any(is_repeat or suggestion(line.words, HEADINGS) for line in unread):
            self._open = None
        if keyword in HEADINGS:
            self._begin(slot_in(self.reader, keyword), item)
        elif self._open:
            self._open.keywords.add(keyword)
            self._read(self._open, statement)
        elif statement.value:
            self.reader.fault(item, "no heading says which match this is for", UNREADABLE)

    def orders(self) -> dict[Slot, LineupOrder]:
        """The line-ups in which anything is filled in."""
        given = {slot: self._order(self._drafts[slot]) for slot in Slot if slot in self._drafts}
        return {slot: order for slot, order in given.items() if order != LineupOrder()}

    def _begin(self, slot: Slot, heading: Item) -> None:
        self._open = draft = _Draft(slot, heading)
        earlier = self._drafts.get(slot)
        if earlier and earlier.keywords:
            about = draft.about("7.4", "The first one counts.")
            self.reader.fault(heading, "this match has a line-up already", about)
        else:
            self._drafts[slot] = draft

    def _read(self, draft: _Draft, statement: Statement) -> None:
        reader = self.reader
        if statement.keyword == SAME_AS:
            about = draft.about("7.4", "Nothing is copied.")
            draft.copy = next(iter([*reader.one(statement, self._copy, about)]), None)
        elif extra := _EXTRAS.get(statement.keyword):
            about = draft.about(EXTRA_RULE[extra], "These points are not used.")
            for boost in reader.each(statement, partial(_boost, draft, extra), about):
                draft.boosts[extra, boost.position] = boost
        else:
            about = draft.about("2.3", "He is not picked for this match.")
            parse = partial(self._pick, Position(statement.keyword))
            for pick in reader.each(statement, parse, about):
                if isinstance(pick, Pick):
                    draft.picks.append(pick)
                else:
                    draft.offside = pick.place

    def _copy(self, words: str) -> _Copy:
        return _Copy(slot_in(self.reader, words.rstrip(" .,;:")))

    def _pick(self, position: Position, words: str) -> Typed:
        if not IS_OFFSIDE.fullmatch(tidy(words)):
            return Pick(self.reader.player(words), position)
        if position is not SW:
            raise ValueError("offside is written in place of the SW")
        return _Offside()

    def _order(self, draft: _Draft) -> LineupOrder:
        placed = self._placed(draft, ())
        if placed is None:
            about = draft.about("7.4", "Nothing is copied.")
            self.reader.fault(draft.heading, "the block has no such line-up to copy", about)
        picks, offside = placed or (draft.picks, draft.offside)
        rows = {name: row for row, name in enumerate(self.reader.names)}
        boosts = (draft.boosts.get((extra, at)) for extra in Extra for at in POSITIONS)
        return LineupOrder(
            tuple(sorted(picks, key=lambda pick: rows[pick.player])),
            tuple(boost for boost in boosts if boost and boost.points),
            offside is not None,
            offside or NOWHERE,
            place=self.reader.place(draft.heading.line),
        )

    def _placed(
        self, draft: _Draft, via: tuple[Slot, ...]
    ) -> tuple[list[Pick], Place | None] | None:
        """The picks and where offside is ordered. A position's own line replaces the copied one."""
        if draft.copy is None:
            return draft.picks, draft.offside
        model = self._drafts.get(draft.copy.slot)
        copied = model and draft.slot not in via and self._placed(model, (*via, draft.slot))
        if not copied:
            return None
        picks, offside = copied
        moved, place = {pick.player for pick in draft.picks}, draft.copy.place
        kept = [p for p in picks if p.position not in draft.keywords and p.player not in moved]
        trap = place if offside and SW not in draft.keywords else draft.offside
        return [*(replace(pick, place=place) for pick in kept), *draft.picks], trap


def _boost(draft: _Draft, extra: Extra, words: str) -> Boost:
    if not (found := parts(_BOOST, words)):
        raise ValueError("write a position and its points, as in MF 6")
    position = Position(found["position"].upper())
    if (extra, position) in draft.boosts:
        raise ValueError(f"{position} is named twice")
    return Boost(extra, position, parse_whole(tidy(found["points"])))
