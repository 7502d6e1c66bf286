"""The squad sheets that the GM has accepted, and how their figures join his own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from united_xl.model.findings import Finding
from united_xl.model.names import name_key
from united_xl.sheets.fields import ParsedRow
from united_xl.workbooks.league.squads.sheet import SquadSheet


class Verdict(StrEnum):
    YES = "Yes"  # the sheet's figures count; the GM's where it has none
    KEEP_MINE = "Keep mine"  # the GM's figures count; the sheet's where he has none
    NO = "No"


@dataclass(frozen=True, slots=True)
class Returned:
    accepted: Mapping[str, tuple[SquadSheet, Verdict]] = field(default_factory=dict)  # by club
    unsettled: frozenset[str] = frozenset()  # clubs with a sheet that is undecided or faulty
    findings: tuple[Finding, ...] = ()  # what stands in the way of a league
    notes: tuple[str, ...] = ()
    any_came: bool = False

    def club_row(self, own: ParsedRow) -> ParsedRow:
        sheet, verdict = self.accepted.get(own.values["name"], (None, Verdict.NO))
        return _merged(own, sheet.club_row, verdict) if sheet and sheet.club_row else own

    def squad(self, club: str, own: Sequence[ParsedRow]) -> list[ParsedRow]:
        if club not in self.accepted:
            return list(own)
        sheet, verdict = self.accepted[club]
        mine = {name_key(row.values["name"]): row for row in own}
        rows = [
            _merged(known, row, verdict)
            if (known := mine.pop(name_key(row.values["name"]), None))
            else row
            for row in sheet.players
        ]
        return [*rows, *mine.values()] if verdict is Verdict.KEEP_MINE else rows


NONE_RETURNED = Returned()


def has_details(player: ParsedRow) -> bool:
    return player.values.keys() >= {"positions", "age", "level"}


def _merged(own: ParsedRow, sent: ParsedRow, verdict: Verdict) -> ParsedRow:
    taken = {
        attribute: value
        for attribute, value in sent.values.items()
        if verdict is Verdict.YES or attribute not in own.values
    }
    places = {attribute: sent.place(attribute) for attribute in taken}
    return replace(own, values=own.values | taken, filled=own.filled | set(taken), elsewhere=places)
