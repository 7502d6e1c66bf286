"""The form's live checks: the rules once more, as formulas. Tests hold them to the engine's.

No formula holds anything of a club or a league. They find that through defined names, so every
form with the same numbers of rows shares them. sheets/formulas.py explains the notation.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from united_xl.sheets.formulas import Calculation
from united_xl.sheets.span import Span
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import lineups, market, public, seal, squad, summary, what_if
from united_xl.workbooks.form.layout import Layout

RULE_PREFIX = "rule_"


@dataclass(frozen=True, slots=True)
class Checks:
    labels: tuple[tuple[int, int, str], ...]  # the Checks sheet's headings, by row and column
    helpers: tuple[tuple[int, int, str], ...]  # and its formulas
    shown: dict[str, tuple[str, ...]]  # the formulas on other sheets, by defined name
    names: dict[str, Span]  # on the Checks sheet
    settings: frozenset[str]  # the keys of the settings that the formulas use


@lru_cache(maxsize=16)
def checks_for(layout: Layout) -> Checks:
    sizes = layout.bids, layout.deals, layout.wishes
    visible = squad.SHOWN | market.SHOWN | what_if.SHOWN | summary.SHOWN
    for match in form.MATCHES:
        visible |= lineups.shown(match)
    sheet = Calculation(
        form.CHECKS,
        [
            *squad.blocks(layout),
            *(block for match in form.MATCHES for block in lineups.blocks(match, layout)),
            *market.blocks(*sizes),
            *public.blocks(layout.offers),
            *what_if.blocks(),
            *summary.blocks(layout),
            *seal.blocks(layout, set(visible)),
        ],
    )
    labels = tuple((span.row - 1, span.column, ".".join(key)) for key, span in sheet.spans.items())
    helpers = tuple(sheet.cells())
    shown = {
        name: tuple(sheet.formula(text, n) for n in range(layout.spans[name].rows))
        for name, text in visible.items()
    }
    everything = " ".join([*(formula for _, _, formula in helpers), *visible.values()])
    return Checks(
        labels,
        helpers,
        shown,
        {name: sheet.spans[column] for name, column in summary.NAMES.items()},
        frozenset(re.findall(rf"\b{RULE_PREFIX}(\w+)", everything)),
    )
