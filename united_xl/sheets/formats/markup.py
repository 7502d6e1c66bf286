"""XML of any length in little memory: each wanted element in turn, then forgotten."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from defusedxml.ElementTree import DefusedXMLParser

from united_xl.sheets import limits
from united_xl.sheets.formats.faults import DAMAGED, Fault, refuse_larger

Found = tuple[tuple[Element, ...], Element]  # its ancestors from the root down, and the element


@lru_cache(maxsize=1024)
def local(name: str) -> str:
    """A tag without its namespace, which differs between programs and editions of a format."""
    return name.rpartition("}")[2]


def within_limit(chunks: Iterable[bytes]) -> list[bytes]:
    """All the chunks, counted before any is parsed, so that too much is refused at once."""
    kept, tags = [], 0
    for chunk in chunks:
        tags += chunk.count(b"<")
        if tags > limits.TAGS:
            raise Fault(f"A sheet holds more than the limit of about {limits.TAGS // 4:,} values.")
        kept.append(chunk)
    return kept


def elements(chunks: Iterable[bytes], wanted: Collection[str]) -> Iterator[Found]:
    """The elements with these local names, whole and in order."""
    builder = TreeBuilder()
    document = builder.start("document", {})  # a handle on the tree while it grows
    parser = XMLParser(target=builder)
    waiting = 0
    for index, chunk in enumerate(chunks):
        if index == 0:
            _refuse_entities(chunk)
        waiting += len(chunk)
        refuse_larger(waiting, limits.ROW_BYTES, "One row or text")
        parser.feed(chunk)
        for found in _harvest(document, (), wanted, growing=True):
            waiting = 0
            yield found
    parser.close()
    yield from _harvest(document, (), wanted, growing=False)


def _harvest(
    parent: Element, path: tuple[Element, ...], wanted: Collection[str], *, growing: bool
) -> Iterator[Found]:
    """Take what is complete out of the tree. Only the last child of a growing parent is not."""
    for child in parent:
        unfinished = growing and child is parent[-1]
        if local(child.tag) in wanted:
            if not unfinished:
                yield path, child
        elif len(child):
            yield from _harvest(child, (*path, child), wanted, growing=unfinished)
    del parent[: -1 if growing else None]


class _RootReachedError(Exception):
    pass


class _Prolog:
    def start(self, *_: object) -> None:
        raise _RootReachedError


def _refuse_entities(first_chunk: bytes) -> None:
    """Entities can only be declared before the root, so the slow, defused parser stops there."""
    with suppress(_RootReachedError):
        DefusedXMLParser(target=_Prolog()).feed(first_chunk)
        raise Fault(DAMAGED)
