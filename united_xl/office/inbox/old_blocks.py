"""Which blocks are new orders at all. Replies quote old ones, and those must change nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from united_xl.model.briefing import Briefing
from united_xl.office.disk.folder import When
from united_xl.office.inbox.forms import Form
from united_xl.office.inbox.items import warning_on
from united_xl.text.check_value import essence
from united_xl.text.frame import block_to_edit
from united_xl.text.read.blocks import Block

_NO_CHANGE = "It changes no order."
_LOST_LETTERS = frozenset("?\ufffdÃ")  # what a wrong character set makes of an accent


def without_old_blocks(
    forms: Sequence[Form], briefings: Mapping[str, Briefing], now: When
) -> list[Form]:
    """The forms, with at most one block an e-mail or file left standing for a club and session.

    The others get a warning as their `fault`. An old block beside new orders is left out.
    """
    together = defaultdict(list)
    for form in forms:
        together[form.file.letter or (form.file.source, form.file.name)].append(form)
    blocks = [form for form in forms if form.block]
    sorter = _Sorter(blocks, briefings, now)
    return [form for group in together.values() for form in sorter.sort(group)]


class _Sorter:
    def __init__(self, typed: Sequence[Form], briefings: Mapping[str, Briefing], now: When) -> None:
        self._briefings, self._now = briefings, now
        self._by_club = defaultdict(list)
        for form in typed:
            self._by_club[form.club, form.when].append(form)

    def sort(self, together: Sequence[Form]) -> Iterator[Form]:
        """What came in one e-mail, or in one file."""
        workbooks = [form for form in together if not form.block]
        new, old = [], []
        for form in together:
            if form.block and (passed_over := self._as_old(form, form.block)):
                old.append(passed_over)
            elif form.block:
                new.append(self._weighed(form, form.block))
        yield from workbooks
        if not new and not any(form.orders for form in workbooks):
            yield from old[:1]
        new.sort(key=lambda form: (form.is_untouched, form.in_doubt, not form.proven))
        for number, form in enumerate(new):
            if number:
                form = replace(form, file=replace(form.file, name=_numbered(form)))
            yield _behind(form, workbooks, new[:number])

    def _as_old(self, form: Form, block: Block) -> Form | None:
        """The form of a block that is no new orders, with the reason."""
        is_past = form.when is None or form.when < self._now
        if block.is_ours and not self._is_handed_in(form, block):
            advice = "" if is_past else " To make it count, change it or delete its Check line."
            return _passed_over(form, "This block is just as it was sent out.", _NO_CHANGE + advice)
        if block.depth and self._came_before(form, block):
            advice = " To make it count again, change it or send it outside the quote."
            return _passed_over(
                form, "This block is a quote of earlier orders.", _NO_CHANGE + advice
            )
        if block.depth and is_past:
            if form.fault:
                return form
            message = f"This quoted block is for {form.when}, but the coming one is {self._now}."
            return _passed_over(form, message, _NO_CHANGE)
        return None

    def _is_handed_in(self, form: Form, block: Block) -> bool:
        """The block of this session's results mail, copied out of the quote: an untouched form."""
        if block.depth or form.club is None or form.when != self._now:
            return False
        return essence(block.text) == essence(block_to_edit(self._briefings[form.club]))

    def _came_before(self, form: Form, block: Block) -> bool:
        """Whether this is an earlier block, quoted deeper. A reply may cut it or add to its end."""
        quote = essence(block.text)
        return any(
            essence(other.block.text).startswith(quote)
            or (not other.block.has_end and other.orders == form.orders)
            for other in self._by_club[form.club, form.when]
            if other.block and other.block.depth < block.depth and other.proven == form.proven
        )

    def _weighed(self, form: Form, block: Block) -> Form:
        if form.club is None or form.orders is None:
            return form
        if block.is_ours:
            return replace(form, orders=replace(form.orders, untouched=True))
        briefing = self._briefings[form.club]
        names = "".join([*briefing.club.names, *briefing.clubs])
        is_garbled = (_LOST_LETTERS - set(names)) & set("".join(block.comments))
        is_damaged = bool(is_garbled) or not block.has_end
        return replace(form, in_doubt=block.has_check and block.depth > 0 and is_damaged)


def _behind(form: Form, workbooks: Sequence[Form], above: Sequence[Form]) -> Form:
    """Pass over a block if a changed form, or a block above it, came with it."""
    for other in (*workbooks, *above):
        is_rival = (other.club, other.when) == (form.club, form.when) and other.orders
        if is_rival and not other.is_untouched and (other.proven or not form.proven):
            message = (
                f"This is a second block: the one at line {other.block.first_line} goes first."
                if other.block
                else f"A changed form, {other.file.name}, came with this block and goes before it."
            )
            return _passed_over(form, message, form.not_used)
    return form


def _numbered(form: Form) -> str:
    """A name for one of several blocks in a text."""
    return f"{form.file.name} ({form.place('club').cell})" if form.places else form.file.name


def _passed_over(form: Form, message: str, action: str) -> Form:
    return replace(form, orders=None, fault=warning_on(form, message, action, "club"))
