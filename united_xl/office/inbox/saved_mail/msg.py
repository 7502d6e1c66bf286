"""Outlook's .msg, as [MS-OXMSG] describes it. olefile opens its container."""

import re
import struct
from collections.abc import Mapping
from io import BytesIO
from typing import Any

import olefile

from united_xl.office.inbox.saved_mail.outlook import Item
from united_xl.office.inbox.saved_mail.parts import refuse_deeper
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.faults import DAMAGED, Fault

_PROPERTY = re.compile(r"__substg1\.0_([0-9a-f]{4})([0-9a-f]{4})")
_FORWARDED = "__substg1.0_3701000d"
_NUMBERS = (0x0003, 0x0040)  # the types of whole numbers and times
_HEAD, _HEAD_IF_FORWARDED = 32, 24  # bytes before a message's numbers


def read_msg(data: bytes) -> Item | None:
    """None for another kind of file in the same container, such as an .xls."""
    try:
        with olefile.OleFileIO(BytesIO(data)) as container:
            if not container.exists(kinds.OUTLOOK_PROPERTIES):
                return None
            return _Reader(container, len(data)).message([], container.root.kids_dict, 0)
    except OSError as error:
        raise Fault(DAMAGED) from error


class _Reader:
    def __init__(self, container: olefile.OleFileIO, size: int) -> None:
        self._container = container
        self._left = size  # sound streams do not overlap, so together they fit in the file

    def message(self, path: list[str], entries: Mapping[str, Any], depth: int) -> Item:
        refuse_deeper(depth)
        item = self._item(path, entries, depth)
        listed = self._stream(path, entries[kinds.OUTLOOK_PROPERTIES])
        head = _HEAD_IF_FORWARDED if depth else _HEAD
        for kind, key, value in struct.iter_unpack("<HH4x8s", listed[head:]):
            if kind in _NUMBERS:
                item.properties[key] = (kind, value)
        for name in sorted(entries):
            if name.startswith("__attach_version"):
                item.attachments.append(self._item([*path, name], entries[name].kids_dict, depth))
        return item

    def _item(self, path: list[str], entries: Mapping[str, Any], depth: int) -> Item:
        item = Item()
        for name, entry in entries.items():
            if name == _FORWARDED and kinds.OUTLOOK_PROPERTIES in entry.kids_dict:
                item.message = self.message([*path, name], entry.kids_dict, depth + 1)
            elif entry.entry_type == olefile.STGTY_STREAM and (tag := _PROPERTY.fullmatch(name)):
                item.properties[int(tag[1], 16)] = (int(tag[2], 16), self._stream(path, entry))
        return item

    def _stream(self, path: list[str], entry: Any) -> bytes:
        self._left -= entry.size
        if self._left < 0:
            raise Fault(DAMAGED)
        data: bytes = self._container.openstream([*path, entry.name]).read()
        if len(data) != entry.size:
            raise Fault(DAMAGED)
        return data
