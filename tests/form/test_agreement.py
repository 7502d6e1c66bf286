"""The form's formulas against the engine, on seeded forms. UNITED_XL_FORMS sets how many."""

import os
import re
from dataclasses import replace

import pytest

from tests.support.forms import Calculated, gist, orders_in, scripted
from tests.support.random_forms import random_form
from united_xl.model.league import FreeAgent, Lot
from united_xl.model.notation import Slot, parse_details
from united_xl.model.orders import Orders
from united_xl.rules.judge import judge
from united_xl.workbooks.form import blank_form, write_form
from united_xl.workbooks.form.checks import wording
from united_xl.workbooks.form.read.orders import read_inputs
from united_xl.workbooks.form.write.stored_values import as_book
from united_xl.workbooks.form.write.workbook import contents

FORMS = int(os.environ.get("UNITED_XL_FORMS", "120"))
# From this size, which .ci/agreement uses, every kind of fault must occur.
ENOUGH_FOR_EVERY_FAULT = 300
MATCHES = {Slot.FIRST: "match1", Slot.SECOND: "match2", Slot.CUP: "cup", Slot.SUPER_CUP: "cup"}

# Every way in which a line-up can be at fault, but for cells that cannot be read.
FAULTS = [
    sentence
    for name, sentence in vars(wording).items()
    if isinstance(sentence, str) and sentence.startswith("Rule") and "UNREADABLE" not in name
]


def retyped(form, briefing, values, skip=()):
    """An open form with another's facts, orders and settings: ten times as quick as loading."""
    cells = {
        name: [*values.get(name, ()), *[None] * len(places)][: len(places)]
        for name, places in form.names.items()
        if not name.startswith(("rule_", "words_", "fault_", "list_sheets", *skip))
        and not form.model.get_cell_formula(*places[0])
    }
    rules = {n: getattr(briefing.settings, n[5:]) for n in form.names if n.startswith("rule_")}
    return form.fill(**cells, **rules)


def assert_same_verdicts(form, judgement):
    """Straight from the engine, with none of the form's own code between."""
    for slot, verdict in judgement.verdicts.items():
        match, said = MATCHES[slot], form.one(f"{MATCHES[slot]}_verdict")
        assert said.startswith("OK") == (bool(verdict.players) and not verdict.errors), said
        rules = {
            fault.rule for fault in verdict.errors or verdict.faults if not said.startswith("OK")
        }
        assert set(re.findall(r"Rule ([\d.]+):", said)) == rules, said
        assert form[f"{match}_bare"] == list(verdict.strength.bare)
        assert form[f"{match}_total"] == list(verdict.strength.total)
        levels = [level for level in form[f"team_{match}_level"] if level is not None]
        assert levels == [player.level for player in verdict.players]


def calculated(seed, open_forms):
    briefing, orders = random_form(seed)
    layout, values = contents(briefing, orders)
    # Any form with as many rows will do, if its lists are long enough.
    shape = layout.team, layout.is_close_season
    if shape not in open_forms:
        lots = tuple(Lot(n, parse_details("DF-I-5")) for n in range(8))
        agents = (FreeAgent("", "", ()),) * 8 if layout.is_close_season else ()
        roomy = replace(briefing, lots=lots, free_agents=agents)
        open_forms[shape] = Calculated(write_form(roomy, Orders(discoveries=orders.discoveries)))
    return briefing, layout, values, retyped(open_forms[shape], briefing, values)


def test_the_formulas_agree_with_the_engine_on_every_verdict_and_total():
    open_forms, illegal, verdicts = {}, 0, []
    for seed in range(FORMS):
        print("seed", seed)
        briefing, layout, values, form = calculated(seed, open_forms)
        judgement = judge(briefing, read_inputs(as_book(layout, values), briefing))
        assert_same_verdicts(form, judgement)
        assert gist(form.shown()) == gist(
            {name: values.get(name, ()) for name in form.formula_names}
        )
        assert (form.one("fault_count") > 0) == form.one("form_banner").startswith("Not ready")
        illegal += any(verdict.errors for verdict in judgement.verdicts.values())
        verdicts += [form.one(f"{match}_verdict") for match in ("match1", "match2", "cup")]

    print(f"{illegal} of {FORMS} forms have an illegal line-up")
    assert 0.35 < illegal / FORMS < 0.65
    everything = " ".join(verdicts)
    unmet = [
        f
        for f in FAULTS
        if not re.search(re.sub(r"\\{\w+\\}", ".{1,20}", re.escape(f)), everything)
    ]
    assert len(unmet) <= (0 if FORMS >= ENOUGH_FOR_EVERY_FAULT else len(FAULTS) // 4), unmet


@pytest.mark.parametrize("seed", range(1000, 1000 + FORMS // 40))
def test_a_file_stores_what_its_formulas_give_and_reads_as_its_orders(seed):
    briefing, orders = random_form(seed)
    data = write_form(briefing, orders)
    form = Calculated(data)
    assert gist(form.stored()) == gist(form.shown())
    assert form.errors() == []
    assert_same_verdicts(form, judge(briefing, orders_in(data, briefing)))
    # ironcalc takes the empty cells of a file that openpyxl has saved for 0.
    assert Calculated(scripted(data)).shown() == form.shown()


def test_the_template_gives_the_same_verdicts_once_everything_is_typed_in():
    template = Calculated(blank_form())
    assert template.stored() == template.shown()
    for seed in range(FORMS // 6):
        print("seed", seed)
        briefing, orders = random_form(seed)
        layout, values = contents(briefing, orders)
        retyped(template, briefing, values, skip=("list_", "agent_", "team_number"))
        assert_same_verdicts(
            template, judge(briefing, read_inputs(as_book(layout, values), briefing))
        )
