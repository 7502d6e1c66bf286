"""The checks of sales to the non-league (§5.4.1), a row a player."""

from united_xl.model.notation import AGES
from united_xl.sheets.formulas import choose, fault
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks.inputs import mark, word
from united_xl.workbooks.form.checks.roster import SA, entry, record


def columns() -> dict[str, str]:
    rate = choose("MAX(1,[age])", ("0", *(f"rule_nl_rate_{age.lower()}" for age in AGES[1:])))
    bonus = (
        "IF(LEN([own])>6,rule_nl_three_lines_percent,IF(LEN([own])>3,rule_nl_two_lines_percent,0))"
    )
    value = f"{rate}*[level]*IF([back],rule_nl_factor_gk_sw,1)*(100+{bonus})"
    keepers = "SUM([keeper:])-SUMIF([:sold],1,[:keeper])"
    return {
        "price": f"MAX(0,INT(({value}+50)/100)-rule_nl_per_dp*N({record('dp')}))",
        "sell": mark(word(entry(form.SELL))),
        "sale_fault": fault(
            ("[listed]*[sell]=0", ""),
            ("[sell]<0", "Rule 5.4.1: Sell takes Yes or nothing."),
            ("[member]=0", "Rule 5.4.1: he is not in the squad."),
            ("[club.close]", "Rule 5.4.1: no NL sales in the close season."),
            (
                "[club.session]>rule_last_nl_session",
                "Rule 5.4.1: NL sales end after session {last}.",
            ),
            (f"[age]={SA}", "Rule 5.4.1: the NL takes no SA."),
            (f'{word(record("came"))}="DEAL"', "Rule 5.4.1: he came by a deal this season."),
            (
                "SUM([:sold])>=rule_nl_sales_per_session",
                "Rule 5.4.1: at most {session} sales a session.",
            ),
            (
                "N(club_nl_sales)+SUM([:sold])>=rule_nl_sales_per_season",
                "Rule 5.4.1: at most {season} sales a season.",
            ),
            (
                "SUM([member:])-SUM([:sold])<=rule_squad_minimum",
                "Rule 2.3: the squad must keep {fewest} players.",
            ),
            (f"AND([keeper],{keepers}=1)", "Rule 2.3: he is your last GK."),
            last="rule_last_nl_session",
            session="rule_nl_sales_per_session",
            season="rule_nl_sales_per_season",
            fewest="rule_squad_minimum",
        ),
        "sold": 'IF([sale_fault]="",[listed]*[sell],0)',
    }
