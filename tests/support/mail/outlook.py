"""Made-up winmail.dat and .msg files, written from Microsoft's descriptions of the formats."""

import struct

END, FREE, TABLE = -2, -1, -3


def wide(text):
    return text.encode("utf-16-le")


def tnef(*attributes):
    """Each attribute is its level, its number and its bytes."""
    framed = (
        struct.pack("<BHHI", level, key, 6, len(data)) + data + struct.pack("<H", sum(data) % 65536)
        for level, key, data in attributes
    )
    return bytes.fromhex("789f3e220100") + b"".join(framed)


def properties(*listed):
    """Each is its number, type and bytes. A named number goes first, as in Outlook's own."""
    data = struct.pack("<IHH16xIII", len(listed) + 1, 3, 0x8001, 0, 0x8510, 7)
    for key, kind, value in listed:
        data += struct.pack("<HHII", kind, key, 1, len(value)) + value + bytes(-len(value) % 4)
    return data


def winmail(name, data, body=b"My orders.\0"):
    return tnef(
        (1, 0x800C, body),
        (2, 0x9002, bytes(14)),
        (2, 0x8010, b"ORDERS~1.XLS\0"),
        (2, 0x800F, data),
        (2, 0x9005, properties((0x3707, 0x1F, wide(name + "\0")))),
    )


def message(sender, body, attachments, head=32):
    """The storage of a message sent at the start of 2030. An attachment may be another."""
    ticks = (1_893_456_000 + 11_644_473_600) * 10**7
    storage = {
        "__properties_version1.0": bytes(head) + struct.pack("<HHIQ", 0x40, 0x39, 6, ticks),
        "__substg1.0_0037001F": wide("Orders"),
        "__substg1.0_5D01001F": wide(sender),
        "__substg1.0_1000001F": wide(body),
    }
    for number, (name, data) in enumerate(attachments.items()):
        kind = "000D" if isinstance(data, dict) else "0102"
        inner = {"__substg1.0_3707001F": wide(name), f"__substg1.0_3701{kind}": data}
        storage[f"__attach_version1.0_#{number:08X}"] = inner
    return storage


def compound_file(root):
    """Storages are dicts and streams are bytes. It holds up to 60 KB."""
    large, small, entries = ([], bytearray()), ([], bytearray()), []

    def store(where, size, data):
        links, sectors = where
        first, count = len(links), -(-len(data) // size)
        links += [*range(first + 1, first + count), END][:count]
        sectors += data.ljust(count * size, b"\0")
        return first if count else END

    def add(name, content, sibling):
        number, child, first, size = len(entries), FREE, END, 0
        entries.append(None)
        if isinstance(content, dict):
            for inner in content.items():
                child = add(*inner, child)
        else:
            size = len(content)
            first = store(small, 64, content) if size < 4096 else store(large, 512, content)
        kind = 1 if isinstance(content, dict) else 2
        if number == 0:
            kind, first, size = 5, store(large, 512, bytes(small[1])), len(small[1])
        title = wide(name + "\0")
        fields = (title, len(title), kind, 1, FREE, sibling, child, first, size)
        entries[number] = struct.pack("<64sHBBiii36xiq", *fields)
        return number

    def table(links):
        return struct.pack(f"<{len(links)}i", *links) + b"\xff" * (-4 * len(links) % 512)

    add("Root Entry", root, FREE)
    listing, short = store(large, 512, b"".join(entries)), store(large, 512, table(small[0]))
    counts = (1, listing, 0, 4096, short, len(table(small[0])) // 512, END, 0, len(large[0]))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x9i", 0x3E, 3, 0xFFFE, 9, 6, *counts
    )
    return header.ljust(512, b"\xff") + bytes(large[1]) + table([*large[0], TABLE])
