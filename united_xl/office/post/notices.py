"""The GM's notice to all: from the master's tab into the record, and as drafts into the outbox."""

from dataclasses import replace

from united_xl.model.correspondence.post import Notice, PostEntries
from united_xl.office.disk.folder import When
from united_xl.office.master_state import MasterState
from united_xl.office.outgoing.outbox import NOTICES
from united_xl.office.post.messages import digest
from united_xl.office.record.journal import Record
from united_xl.office.record.notices import StoredNotice
from united_xl.workbooks.master.stamp import read_stamp


def typed_notice(record: Record, master: MasterState) -> StoredNotice | None:
    """The master's notice, if it is ready and not yet taken in."""
    if not master.post.notice.is_ready or record.notices.has(key := _key(master)):
        return None
    return StoredNotice(key, When.of(record.league), master.post.notice)


def take_in_notice(record: Record, master: MasterState) -> str:
    """Returns a sentence for the GM, if there was one to take."""
    if (stored := typed_notice(record, master)) is None:
        return ""
    has_account = record.mailbox.account() is not None
    record.notices.add(stored, to_send=has_account)
    if has_account:
        return "Took in your notice. Send mail sends it."
    return f"Took in your notice. Its drafts are in the outbox's folder {NOTICES}."


def still_to_show(record: Record, master: MasterState) -> PostEntries:
    """The entries without a notice that has been taken in."""
    if master.post.notice.is_ready and record.notices.has(_key(master)):
        return replace(master.post, notice=Notice())
    return master.post


def _key(master: MasterState) -> str:
    """Identifies a notice by its words and its master's stamp: in a later master it is new."""
    notice = master.post.notice
    return digest(master.book and read_stamp(master.book), notice.subject, notice.text)
