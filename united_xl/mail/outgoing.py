"""From a draft to a message that can be sent: the headers that a mail program would add."""

import re
import secrets
from datetime import datetime
from email.utils import format_datetime

# On all that we send, so that it is known again if a server or a forwarding rule brings it back.
OWN_HEADER = "X-United-XL"

_UNSENT = re.compile(rb"^X-Unsent:[^\r\n]*\r?\n?", re.IGNORECASE | re.MULTILINE)
_END_OF_HEADER = re.compile(rb"\r?\n(?=\r?\n)")


def message_id(address: str) -> str:
    """One that nobody can guess, so a bounce that quotes it is about a message of ours."""
    return f"<{secrets.token_urlsafe(18)}@{address.rpartition('@')[2]}>"


def ready_to_send(
    draft: bytes, sender: str, identifier: str, now: datetime, *, is_reply: bool = False
) -> bytes:
    """`sender` is the From header's value, already encoded. A reply answers a mail that came."""
    added = (
        f"From: {sender}",
        f"Date: {format_datetime(now)}",
        f"Message-ID: {identifier}",
        f"Auto-Submitted: {'auto-replied' if is_reply else 'auto-generated'}",
        "X-Auto-Response-Suppress: OOF, AutoReply",  # Exchange ignores the line above
        f"{OWN_HEADER}: 1",
    )
    end = found.end() if (found := _END_OF_HEADER.search(draft)) else len(draft)
    return "\r\n".join((*added, "")).encode("ascii") + _UNSENT.sub(b"", draft[:end]) + draft[end:]
