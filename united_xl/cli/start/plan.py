"""A league that is yet to be made, and the folder in which its papers wait."""

from dataclasses import dataclass
from pathlib import Path

from united_xl.cli import prompts
from united_xl.model.findings import Refusal
from united_xl.model.names import tidy
from united_xl.office import founding
from united_xl.office.disk.folder import safe_name

_PAPERS = " papers"


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    league: Path

    @property
    def papers(self) -> Path:
        return self.league.with_name(f"{self.league.name}{_PAPERS}")

    @property
    def received(self) -> Path:
        """All that the league is made from."""
        return self.papers / "received"

    @property
    def to_send(self) -> Path:
        return self.papers / "to send"


def ask_plan(home: Path) -> Plan:
    def plan_for(answer: str) -> Plan:
        if not tidy(answer):
            raise ValueError("Type a name, such as Sunday League. Ctrl-C goes back.")
        plan = Plan(tidy(answer), home / safe_name(answer))
        try:
            founding.must_be_free(plan.league)
        except Refusal:
            raise ValueError(f"{plan.league.name} is here already. Type another name.") from None
        return plan

    begun = (papers.name.removesuffix(_PAPERS) for papers in sorted(home.glob(f"*{_PAPERS}")))
    unfinished = next((name for name in begun if not (home / name).exists()), "")
    return prompts.ask("The league's name:", plan_for, unfinished)
