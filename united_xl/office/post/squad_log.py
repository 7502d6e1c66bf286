"""What a takeover remembers of its mail while there is no league, and so no record, to hold it."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from united_xl.mail.account import Account
from united_xl.model.findings import Refusal
from united_xl.office.disk.saving import write_whole
from united_xl.office.record.mail_log import MailStatus
from united_xl.sheets import disk

FILE = "mail.json"


@dataclass(frozen=True, slots=True)
class Asked:
    """The last mail that asked a club's manager for his squad."""

    addresses: tuple[str, ...]
    message_id: str
    status: MailStatus
    reason: str = ""


@dataclass(slots=True)
class SquadLog:
    account: Account  # which has no password
    since: datetime  # no answer is older
    asked: dict[str, Asked] = field(default_factory=dict)  # by club
    taken: dict[str, datetime] = field(default_factory=dict)  # each answer's arrival, by its digest


_JSON = TypeAdapter(SquadLog)


def read_log(papers: Path) -> SquadLog | None:
    """None if no account has been set up."""
    path = papers / FILE
    try:
        return _JSON.validate_json(disk.read(path))
    except FileNotFoundError:
        return None
    except ValidationError:
        raise Refusal(
            f"{path} is damaged. It holds only the mail account and who has been asked: "
            "delete it, and set the account up again."
        ) from None


def write_log(papers: Path, log: SquadLog) -> None:
    write_whole(papers / FILE, _JSON.dump_json(log, indent=1))
