"""What became of each order, as the rules recorded it. An outcome is for its own club alone."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from united_xl.model.club import Coach
from united_xl.model.findings import Finding
from united_xl.model.notation import Details
from united_xl.model.orders import OrderId


class Result(StrEnum):
    DONE = "done"
    VOID = "void"
    IN_PART = "in part"  # coaching that gave fewer levels than ordered, or a piece that is cut
    REPAIRED = "repaired"  # a line-up that was faulty or blank
    NO_MATCH = "no match"  # offside alone, for a match that the club did not have
    KICKER_ABSENT = "kicker absent"  # he is named, but the GK took this session's penalties
    OUTBID = "outbid"
    TIED = "tied"
    BELOW_A_TIE = "below a tie"
    CONDITION_UNMET = "condition unmet"
    EARLIER_BID = "earlier bid"  # another of the club's bids for the lot counted instead
    RETIRED = "retired"  # a free agent, before he could be kept or signed
    SIGNED_ELSEWHERE = "signed elsewhere"
    LEFT = "left"  # an offered player, who was sold before the list came out
    STAYED = "stayed"  # at his own club; whether it kept him is that club's secret


@dataclass(frozen=True, slots=True)
class OrderOutcome:
    """One order's result, with the values that the order itself does not give."""

    club: str
    order: OrderId
    result: Result
    amount: int = 0  # levels coached, the NL's price, or the bid that won
    player: str = ""  # the name under which a newcomer joined
    other: str = ""  # the other club: in a deal, with the winning bid, or with the free agent
    offer: Details | Coach | None = None  # what was sold to the NL, or bought at auction
    # Those of the session's findings that are about this order. Words take no part in comparisons.
    findings: tuple[Finding, ...] = field(default=(), compare=False)
    kind: Literal["order"] = "order"
