"""The orders about a club's own players: discoveries, coaching, and those that only name one."""

import re
from dataclasses import replace

from united_xl.model.findings import Finding, Severity, Topic
from united_xl.model.names import unique_name
from united_xl.model.notation import POSITIONS, parse_positions
from united_xl.model.numerals import parse_whole
from united_xl.model.orders import Coaching, Discovery, Named
from united_xl.text.read.block_reader import BlockReader, name_in
from united_xl.text.syntax import masked, parts

_POSITION = f"(?:{'|'.join(POSITIONS)})"
_DISCOVERY = rf"(?P<name>.+?) [\s(]+ (?P<positions>{_POSITION} (?:\s*/\s*{_POSITION})*) \s* \)?"


def discovery(reader: BlockReader, words: str) -> Discovery:
    found = parts(_DISCOVERY, words)
    if not found or re.search(rf"(?i)(?<!\S){_POSITION}(?![^\s/])", masked(found["name"])):
        raise ValueError("write each apprentice's name and then his position, as in Mordley FW")
    return Discovery(name_in(found["name"]), parse_positions(found["positions"]))


def enrol(reader: BlockReader, found: Discovery) -> Discovery:
    """Let the block's other orders name the apprentice. A name that is taken gets a numeral."""
    name = unique_name(found.name, reader.names)
    if name != found.name:
        warning = Finding(
            f"The club already has a player called {found.name}.",
            f"The apprentice is called {name}.",
            found.place,
            "4.3",
            Severity.WARNING,
            reader.briefing.club.name,
            Topic.APPRENTICES,
        )
        reader.findings.append(warning)
    reader.discoveries.append(replace(found, name=name))
    return reader.discoveries[-1]


def coaching(reader: BlockReader, words: str) -> Coaching:
    if found := parts(r"(?P<name>.+) \+ \s* (?P<levels>[0-9]+)", words):
        return Coaching(reader.player(found["name"]), parse_whole(found["levels"], least=1))
    return Coaching(reader.player(words))


def named(reader: BlockReader, words: str) -> Named:
    return Named(reader.player(words))
