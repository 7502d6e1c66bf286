"""The lines for the zine and for the GM: Press, Note and Show address."""

from collections.abc import Iterator

from united_xl.model.findings import Severity, Topic
from united_xl.model.names import name_key
from united_xl.model.orders import OrderKind, Piece, Remark, ShowAddress
from united_xl.text import syntax
from united_xl.text.read import prose
from united_xl.text.read.block_reader import About, BlockReader, Item
from united_xl.text.read.blocks import Block

_PRESS, _ADDRESS = (syntax.KEYWORDS[kind] for kind in (OrderKind.PRESS, OrderKind.ADDRESS))
KEYWORDS = (_PRESS, _ADDRESS, syntax.NOTE)


def piece(reader: BlockReader, block: Block) -> Piece | None:
    """Each Press line is a paragraph of the club's one piece."""
    found = list(_said(reader, block, _PRESS, Topic.PRESS))
    return Piece("\n".join(part.text for part in found), place=found[0].place) if found else None


def notes(reader: BlockReader, block: Block) -> Iterator[Remark]:
    return _said(reader, block, syntax.NOTE, None)


def show_address(reader: BlockReader, block: Block) -> ShowAddress | None:
    """Only a Yes makes an address public, and any No holds it back."""
    answers = []
    for item in map(reader.whole, block.saying(_ADDRESS)):
        answer, *rest = item.words.split("\n")
        reader.skip(Item("\n".join(rest), item.line + 1))
        said = name_key(answer).strip(".,;!")
        if said not in ("yes", "no") and not syntax.NOTHING.fullmatch(said):
            about = About(Topic.PRESS, None, "Your address is not shown.")
            reader.fault(Item(answer, item.line), "write Yes or No", about)
        if said:
            answers.append((said, reader.place(item.line)))
    is_wanted = answers and all(said == "yes" for said, _ in answers)
    return ShowAddress(place=answers[0][1]) if is_wanted else None


def _said(reader: BlockReader, block: Block, keyword: str, topic: Topic | None) -> Iterator[Remark]:
    for item in map(reader.whole, block.saying(keyword)):
        about = About(topic, None, "If it is an order, put a colon after its first word.")
        for number in prose.lines_like_orders(item.words):
            cause = f"this line is taken as part of your words after {keyword}"
            reader.fault(Item("", item.line + number), cause, about, Severity.WARNING)
        if words := prose.words_in(item.words):
            yield Remark(words, place=reader.place(item.line))
