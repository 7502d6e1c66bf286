"""One line-up's faults and verdict, in words."""

from united_xl.model.notation import GK, OUTFIELD, SW
from united_xl.model.team import Extra
from united_xl.rules.lineup.balance import KEEPER_LINE
from united_xl.rules.lineup.faults import EXTRA_RULE
from united_xl.sheets.formulas import choose, first, joined, quoted, say
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import wording as words
from united_xl.workbooks.form.checks.inputs import AT_DF, AT_FW, AT_GK, AT_MF, AT_SW

# The parts of a verdict, in its order.
PARTS = ("players", "offside", "gpp", "hardness", "home", "balance")

_LINE_NAMES = ('""', quoted(KEEPER_LINE), *map(quoted, OUTFIELD))


def columns() -> dict[str, str]:
    return _balance() | _faults() | _verdict()


def _balance() -> dict[str, str]:
    said: dict[str, str] = {}
    for kind, sentence in (("bare", words.UNBALANCED), ("total", words.UNBALANCED_BY_EXTRAS)):
        tested = f"[@_lines.tested_{kind}:]"
        most, least = f"MAX({tested})", f"MIN({tested})"
        high, low = (choose(f"MATCH({total},{tested},0)", _LINE_NAMES) for total in (most, least))
        fault = say(
            sentence, high=high, most=most, low=low, least=least, ratio="rule_balance_ratio"
        )
        back = f"[@_lines.{kind}#{AT_GK}]+[@_lines.{kind}#{AT_SW}]"
        said[f"back_{kind}"] = f"({back})*rule_balance_gk_sw_weight"
        said[f"{kind}_fault"] = f'IF({most}>rule_balance_ratio*{least},{fault},"")'
    return said


def _faults() -> dict[str, str]:
    """Each part of the verdict is empty, or its sentences with a space after each."""
    gks, sws = (f"[@_lines.players#{n}]" for n in (AT_GK, AT_SW))
    players = "SUM([@_lines.players:])"
    # As in rules/lineup/verdict.py, a fault that only follows from another is left out.
    misplaced_keeper = f"[culprit{words.PICK_FAULTS.index(words.ONLY_KEEPER)}]"
    no_keeper = f"{gks}+[@_lines.struck#{AT_GK}]+{misplaced_keeper}<[has_keeper]"
    said = {
        "empty_goal": f"IF({no_keeper},1,0)",
        "vacancies": "MAX(0,SUM([@_lines.open:])-[amateurs])",
        "fewest": f"{players}-MAX(0,{gks}-1)-MAX(0,{sws}-1)",
        "most": f"{players}+SUM([@_lines.struck:])+[empty_goal]+[vacancies]",
    }
    shape = _all_of(
        (f"{gks}>1", say(words.TWO_KEEPERS, count=gks)),
        (f"{sws}>1", say(words.TWO_SWEEPERS, count=sws)),
        ("[empty_goal]", say(words.EMPTY_GOAL)),
        ("[vacancies]>0", say(words.THIN_LINE, minimum="rule_line_minimum")),
        ("OR([fewest]>[size],[most]<[size])", say(words.WRONG_SIZE, count=players, size="[size]")),
    )
    picks = _all_of(*((f"[culprit{n}]>0", f"[cause{n}]") for n in range(len(words.PICK_FAULTS))))
    for n, sentence in enumerate(words.PICK_FAULTS):
        said[f"culprit{n}"] = f"IFERROR(MATCH({n + 1},[@_team.fault:],0),0)"
        said[f"cause{n}"] = say(sentence, who=f"INDEX([team.name:],MAX(1,[culprit{n}]))")
    return said | {
        "players": f'{picks}&IF(OR([picked]=0,[culprit0]>0),"",{shape})',
        "offside": _all_of(
            ("[trap]<0", say(words.UNREADABLE_OFFSIDE)),
            (f"AND([trap]=1,{sws}>0)", say(words.SWEEPER_AND_OFFSIDE)),
        ),
        **{field.name: _extra_faults(extra, field.name) for extra, field in form.EXTRAS.items()},
        "balance": first(
            ('OR([picked]=0,[players]<>"")', '""'),
            ('[bare_fault]<>""', '[bare_fault]&" "'),
            ('[gpp]&[hardness]&[home]<>""', '""'),
            ('[total_fault]<>""', '[total_fault]&" "'),
        ),
    }


def _extra_faults(extra: Extra, name: str) -> str:
    def sentence(text: str, **more: str) -> str:
        return say(text.replace("{rule}", EXTRA_RULE[extra]).replace("{extra}", extra), **more)

    def back(line: str) -> str:
        return sentence(
            words.BACK_POINTS, line=quoted(line), step="rule_extras_per_level", top="rule_max_level"
        )

    on_gk, on_sw = (f"[@_lines.{name}_unfit#{n}]" for n in (AT_GK, AT_SW))
    sweepers = f"[@_lines.players#{AT_SW}]+[@_lines.struck#{AT_SW}]"
    unfit = (
        [(f"{on_gk}+{on_sw}>0", say(words.HOME_AT_THE_BACK))]
        if extra is Extra.HOME
        else [
            (on_gk, back(GK)),
            (on_sw, f"IF({sweepers}=0,{sentence(words.NO_SWEEPER)},{back(SW)})"),
        ]
    )
    over = sentence(words.TOO_MANY_POINTS, limit=f"[{name}_limit]", over=f"(-[{name}_left])")
    without_team = '""' if extra is Extra.HOME else f'{sentence(words.POINTS_WITHOUT_TEAM)}&" "'
    cases = [(f"[played]*SUM([@_lines.{name}:])=0", '""'), ("[picked]=0", without_team)]
    if extra is Extra.GPP:
        cases.append(("[club.close]", f'{say(words.NO_GPP)}&" "'))
    unreadable = _all_of((f"MIN([@_lines.{name}_typed:])<0", sentence(words.UNREADABLE_POINTS)))
    return f"{unreadable}&{first(*cases, otherwise=_all_of(*unfit, (f'[{name}_left]<0', over)))}"


def _verdict() -> dict[str, str]:
    df, mf, fw = (f"[@_lines.players#{n}]" for n in (AT_DF, AT_MF, AT_FW))
    ceiling = "rule_balance_ratio*MIN([@_lines.tested_total:])"
    return {
        "faults": "TRIM(" + "&".join(f"[{part}]" for part in PARTS) + ")",
        "verdict": first(
            ("[seal.broken]", say(words.UNCHECKED)),
            ('[faults]<>""', "[faults]"),
            ("[played]=0", f"IF([filled]>0,{say(words.NO_MATCH_FILLED)},{say(words.NO_MATCH)})"),
            ("[picked]=0", say(words.BLANK)),
            ("[known]=0", say(words.NO_VENUE)),
            ("[home_left]>0", say(words.HOME_LEFT, left="[home_left]")),
            otherwise=say(words.LEGAL, df=df, mf=mf, fw=fw, ceiling=ceiling),
        ),
    }


def _all_of(*cases: tuple[str, str]) -> str:
    return joined((when, f'{sentence}&" "') for when, sentence in cases)
