"""The mail inside an opaque S/MIME signature (RFC 5652). The signature is not checked."""

from io import BytesIO

from united_xl.sheets.formats.faults import DAMAGED, Fault

_CONSTRUCTED = 0x20
_OCTETS = 0x04


def signed_content(data: bytes) -> bytes:
    stream = BytesIO(data)
    # ContentInfo { type, [0] SignedData { version, digests, Content { type, [0] octets
    for step in (_head, _value, _head, _head, _value, _value, _head, _value, _head):
        step(stream)
    tag, content = _value(stream)
    if tag & ~_CONSTRUCTED != _OCTETS:
        raise Fault("This is only a signature or a certificate, without the message.")
    return content


def _head(stream: BytesIO) -> tuple[int, int | None]:
    """A value's tag and length. Without a length, it runs up to a tag of zero."""
    tag, length = stream.read(2)
    if length == 0x80:
        return tag, None
    return tag, int.from_bytes(stream.read(length - 0x80)) if length > 0x80 else length


def _value(stream: BytesIO) -> tuple[int, bytes]:
    """A value's tag and bytes. Those of one that comes in pieces are joined."""
    tag, length = _head(stream)
    if not tag & _CONSTRUCTED:
        content = stream.read(length)
        if len(content) != length:
            raise Fault(DAMAGED)
        return tag, content
    end = None if length is None else stream.tell() + length
    pieces = []
    while end is None or stream.tell() < end:
        inner, piece = _value(stream)
        if not inner:
            break
        pieces.append(piece)
    return tag, b"".join(pieces)
