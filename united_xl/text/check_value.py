"""How a block that we sent is known when it comes back: it carries a digest of its own text.

So nothing need be remembered, and the block is known after any Undo or Refresh. The digest is no
secret and proves nobody's identity: a block that has the right one orders nothing.
"""

import hashlib
import re

from united_xl.model.names import straightened, tidy

_ADDED_OR_LOST_IN_MAIL = re.compile(r"[\s>*]")  # by wrapping, quoting, and showing *this* in bold


def essence(block: str) -> str:
    """What is the same in two copies of a block, however they were wrapped or quoted."""
    return _ADDED_OR_LOST_IN_MAIL.sub("", straightened(tidy(block)))


def check_value(block: str) -> str:
    """Of a block's text from ORDERS to END, without its Check line."""
    return hashlib.sha256(essence(block).encode()).hexdigest()[:10].upper()
