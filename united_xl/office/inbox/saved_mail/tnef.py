"""Outlook's winmail.dat, as [MS-OXTNEF] describes it."""

from collections.abc import Iterator
from io import BytesIO

from united_xl.office.inbox.saved_mail import outlook
from united_xl.office.inbox.saved_mail.outlook import Item
from united_xl.office.inbox.saved_mail.parts import refuse_deeper
from united_xl.sheets import limits
from united_xl.sheets.formats import kinds
from united_xl.sheets.formats.faults import DAMAGED, Fault, refuse_more

_NEXT_ATTACHMENT = 0x9002
_OF_ATTACHMENT = 2
_PROPERTY_LISTS = (0x9003, 0x9005)
_AS_PROPERTY = {
    0x8004: outlook.SUBJECT,
    0x800C: outlook.BODY,
    0x800F: outlook.DATA,
    0x8010: outlook.SHORT_NAME,
    0x9007: outlook.CODE_PAGE,
}
_SIZES = {1: 4, 2: 4, 3: 4, 4: 4, 5: 8, 6: 8, 7: 8, 0x0A: 4, 0x0B: 4, 0x14: 8, 0x40: 8, 0x48: 16}
_MANY = 0x1000
_FIRST_NAMED = 0x8000
_GUID = 16
_FRAME = 11  # bytes around an attribute. Fewer at the end are a stray line end


class _Stream(BytesIO):
    def take(self, size: int) -> bytes:
        data = self.read(size)
        if len(data) < size:
            raise Fault(DAMAGED)
        return data

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")

    def padded(self) -> bytes:
        data = self.take(self.number())
        self.read(-len(data) % 4)
        return data


def read_tnef(data: bytes, depth: int = 0) -> Item:
    refuse_deeper(depth)
    stream, message = _Stream(data), Item()
    stream.take(len(kinds.TNEF) + 2)
    while len(data) - stream.tell() >= _FRAME:
        level, attribute, _ = stream.number(1), stream.number(2), stream.number(2)
        value = stream.take(stream.number())
        stream.take(2)  # a checksum
        if attribute == _NEXT_ATTACHMENT:
            message.attachments.append(Item())
            refuse_more(len(message.attachments), limits.ARCHIVE_FILES, "files in it")
        item = message.attachments[-1] if level == _OF_ATTACHMENT else message
        if attribute in _PROPERTY_LISTS:
            item.properties.update(_properties(_Stream(value)))
        elif attribute in _AS_PROPERTY:
            item.properties.setdefault(_AS_PROPERTY[attribute], (outlook.NARROW, value))
    if stream.read().strip(b"\r\n\0"):
        raise Fault(DAMAGED)
    for item in message.attachments:
        if item.raw(outlook.DATA).startswith(kinds.TNEF):
            item.message = read_tnef(item.raw(outlook.DATA), depth + 1)
    return message


def _properties(stream: _Stream) -> Iterator[tuple[int, tuple[int, bytes]]]:
    for _ in range(stream.number()):
        kind, key = stream.number(2), stream.number(2)
        if key >= _FIRST_NAMED:
            stream.take(_GUID)
            if stream.number():
                stream.padded()  # its name
            else:
                stream.number()
        size = _SIZES.get(kind & ~_MANY)
        for _ in range(stream.number() if kind & _MANY or not size else 1):
            value = stream.take(size) if size else stream.padded()
            yield key, (kind, value[_GUID:] if kind == outlook.OBJECT else value)
