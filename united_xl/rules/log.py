"""What the rules record as they go: events, findings, the ledger and each order's outcome."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from united_xl.model.club import Club, Coach
from united_xl.model.events import Account, Event, Farewell, LedgerLine, Note, Outcome
from united_xl.model.findings import NOWHERE, Finding, Place, Severity, Topic
from united_xl.model.history import FormerScorer
from united_xl.model.league import League
from united_xl.model.notation import Details
from united_xl.model.orders import OrderId
from united_xl.model.outcomes import OrderOutcome, Result


class Illegal(Exception):
    """An order breaks a rule. Whoever catches this says what happens instead."""

    def __init__(self, rule: str | None, message: str) -> None:
        super().__init__(message)
        self.rule = rule


@dataclass(slots=True)
class Log:
    """Rules only ever add to a log, so what they decide never depends on it."""

    events: list[Event] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    # By club and order. `outcome` joins the two, and adds them to the events.
    _results: dict[tuple[str, OrderId], OrderOutcome] = field(default_factory=dict)
    _reasons: dict[tuple[str, OrderId], list[Finding]] = field(default_factory=dict)

    def record(
        self,
        club: str,
        order: OrderId,
        result: Result = Result.DONE,
        *,
        amount: int = 0,
        player: str = "",
        other: str = "",
        offer: Details | Coach | None = None,
    ) -> None:
        """What became of an order. The first result stands, so a void order stays void."""
        outcome = OrderOutcome(club, order, result, amount, player, other, offer)
        self._results.setdefault((club, order), outcome)

    def explain(self, club: str, order: OrderId, findings: Iterable[Finding]) -> None:
        """Tie findings that are in the log to the order that they are about."""
        self._reasons.setdefault((club, order), []).extend(findings)

    def add_action(self, finding: Finding, sentence: str) -> Finding:
        """Say more of what happens instead, in a finding that a reader made before it was known."""
        fuller = replace(finding, action=f"{finding.action} {sentence}")
        self.findings = [fuller if each is finding else each for each in self.findings]
        return fuller

    def void(self, club: str, order: OrderId, place: Place, fault: Illegal, action: str) -> None:
        finding = Finding(str(fault), action, place, fault.rule, club=club, topic=order.kind.topic)
        self.findings.append(finding)
        self.explain(club, order, [finding])
        self.record(club, order, Result.VOID)

    @contextmanager
    def voiding(self, club: Club, order: OrderId, place: Place, action: str) -> Iterator[None]:
        """If the order carried out inside is Illegal, it is void and the rest stand."""
        try:
            yield
        except Illegal as fault:
            self.void(club.name, order, place, fault, action)

    def warn(
        self,
        club: Club,
        topic: Topic,
        rule: str | None,
        message: str,
        action: str,
        place: Place = NOWHERE,
        order: OrderId | None = None,
    ) -> None:
        finding = Finding(message, action, place, rule, Severity.WARNING, club.name, topic)
        self.findings.append(finding)
        if order:
            self.explain(club.name, order, [finding])

    def note(self, club: Club, topic: Topic, rule: str, text: str) -> None:
        self.events.append(Note(club.name, topic, text, rule))

    def enter(
        self, club: Club, account: Account, amount: float, reason: str, rule: str, player: str = ""
    ) -> None:
        if amount:
            self.events.append(LedgerLine(club.name, account, amount, reason, rule, player))

    def kfl(self, club: Club, amount: int, reason: str, rule: str, player: str = "") -> Club:
        """The club with that much more cash, or less, and a ledger line to say why."""
        self.enter(club, Account.KFL, amount, reason, rule, player)
        return replace(club, cash=club.cash + amount)

    def vp(self, club: Club, amount: float, reason: str, rule: str, player: str = "") -> Club:
        self.enter(club, Account.VP, amount, reason, rule, player)
        return replace(club, vp=club.vp + amount)

    def support_vp(self, club: Club, amount: int, reason: str, player: str = "") -> Club:
        self.enter(club, Account.SUPPORT_VP, amount, reason, "7.3", player)
        return replace(club, support_vp=club.support_vp + amount)

    def gpp(self, club: Club, amount: int, reason: str) -> Club:
        self.enter(club, Account.GPP, amount, reason, "3.8")
        return replace(club, gpp=club.gpp + amount)

    def outcome(self, league: League, season: int) -> Outcome:
        """Close the log. Scorers who left the league in that season go into its history."""
        gone = [
            FormerScorer(event.player, event.club, event.career_goals, season, event.scored)
            for event in self.events
            if isinstance(event, Farewell) and event.career_goals
        ]
        history = replace(league.history, former_scorers=(*league.history.former_scorers, *gone))
        outcomes = (
            replace(outcome, findings=tuple(self._reasons[key]))
            if self._reasons.get(key)
            else outcome
            for key, outcome in self._results.items()
        )
        events = (*self.events, *outcomes)
        return Outcome(replace(league, history=history), events, tuple(self.findings))
