"""A place in a folder on the server. Apart from `imap`, whose library is slow to import."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Bookmark:
    """How far a folder has been read. It only saves downloads: a mail is known by its bytes."""

    validity: int  # the server changes this when it numbers the folder's mails anew
    uid: int  # of the last mail; 0 for an empty folder
    arrived: datetime | None  # of that mail, to notice a renumbering that was not announced
