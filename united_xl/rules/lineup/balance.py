"""The 3:1 rule (§3.3)."""

from dataclasses import dataclass

from united_xl.model.settings import Settings
from united_xl.model.team import Lines
from united_xl.rules.lineup.faults import Imbalance

KEEPER_LINE = "GK/SW"


def four_lines(lines: Lines, settings: Settings) -> dict[str, int]:
    """The totals as §3.3 and a scout (§7.1) count them, with GK and SW doubled."""
    keeper_line = (lines.gk + lines.sw) * settings.balance_gk_sw_weight
    return {KEEPER_LINE: keeper_line, "DF": lines.df, "MF": lines.mf, "FW": lines.fw}


@dataclass(frozen=True, slots=True)
class Balance:
    """The rule as it applies to one club in one match."""

    settings: Settings
    tests_keeper: bool = True

    def tested(self, lines: Lines) -> dict[str, int]:
        totals = four_lines(lines, self.settings)
        if not self.tests_keeper:
            del totals[KEEPER_LINE]
        return totals

    def ceiling(self, lines: Lines) -> int:
        """The most that any line may be: three times the weakest."""
        return self.settings.balance_ratio * min(self.tested(lines).values())

    def excess(self, lines: Lines) -> int:
        """How far the lines together are over the ceiling. 0 is legal."""
        totals = self.tested(lines).values()
        ceiling = self.settings.balance_ratio * min(totals)
        return sum(total - ceiling for total in totals if total > ceiling)

    def fault(self, lines: Lines) -> Imbalance | None:
        if not self.excess(lines):
            return None
        totals = self.tested(lines)
        high, low = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
        return Imbalance(high, totals[high], low, totals[low], self.settings.balance_ratio)

    def capped(self, lines: Lines) -> Lines:
        """No line over three times the weakest above 0. In GK/SW the SW is cut first."""
        weakest = min(filter(None, self.tested(lines).values()), default=0)
        cap = self.settings.balance_ratio * weakest
        gk, sw = lines.gk, lines.sw
        if self.tests_keeper:
            levels = cap // self.settings.balance_gk_sw_weight
            gk = min(gk, levels)
            sw = min(sw, levels - gk)
        return Lines(gk, sw, min(lines.df, cap), min(lines.mf, cap), min(lines.fw, cap))
