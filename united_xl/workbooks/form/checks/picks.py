"""One line-up, a row a player: may he play there, at what level, and where else could he?"""

from united_xl.model.notation import DF, GK, POSITIONS, SW
from united_xl.sheets.formulas import choose, first, has, quoted
from united_xl.workbooks.form.checks import wording as words
from united_xl.workbooks.form.checks.inputs import (
    AT_DF,
    AT_GK,
    AT_SW,
    is_count,
    is_off,
    is_offside,
    position,
    word,
)
from united_xl.workbooks.form.checks.roster import ANYWHERE, SA, A, entry, plays, record
from united_xl.workbooks.form.layout import Match

KEEPER = 10  # the column `keeper` holds this plus `field`, for one who can keep goal


def columns(match: Match, earlier: tuple[Match, ...]) -> dict[str, str]:
    return _state(earlier) | _picks(match, earlier)


def _state(earlier: tuple[Match, ...]) -> dict[str, str]:
    """Each player as the earlier matches leave him (§3.6, §4.3).

    `began` is the first position that he played this session, and `raw` is 1 at level 0 and age A.
    """
    if not earlier:
        state = {"own": "[team.own]", "strength": "[team.strength]", "began": "0"}
    else:
        was = f"{earlier[-1].key}_team"
        away = f"[{was}.at]>{AT_SW},[{was}.home]+[{was}.raw]=0"
        learns = f"AND({away},[{was}.matches]>=rule_matches_to_learn)"
        qualifies = f"AND([{was}.at]>0,[{was}.raw],[{was}.matches]>=rule_apprentice_matches)"
        state = {
            "own": f'[{was}.own]&IF({learns},[{was}.place]&"/","")',
            "strength": f"IF({qualifies},rule_apprentice_level,[{was}.strength])",
            "began": f"IF([{was}.began]>0,[{was}.began],[{was}.at])",
        }
    return state | {"raw": f"IF(AND([team.age]={A},[strength]=0),1,0)"}


def _picks(match: Match, earlier: tuple[Match, ...]) -> dict[str, str]:
    practice = choose("[pick]", (f"N({record(at.lower())})" for at in POSITIONS))
    again = "".join(f"+IF([{other.key}_team.at]=[pick],1,0)" for other in earlier)
    weakened = "MAX(0,[strength]-rule_out_of_position_loss)"
    as_sweeper = f"IF({plays(DF, '[own]')},[strength],{weakened})/rule_sweeper_divisor"
    absences = (
        ("[team.member]=0", words.NOT_IN_SQUAD),
        ("[team.sold]", words.SOLD),
        ("[team.retired]", words.RETIRED),
        ("[club.close]", None),  # after ageing nobody is an SA, and bans do not count (§6.2)
        (f"[team.age]={SA}", words.SUPER_APPRENTICE),
        (f"N({record('ban')})>[@.before]", words.BANNED),
        ("[team.injured]>[@.before]", words.INJURED),
    )
    faults = (
        ("[team.listed]*[mark]<0", words.UNREADABLE_PICK),
        ("[pick]=0", None),
    )
    misplaced = (
        (f"AND([pick]={AT_GK},NOT({plays(GK)}))", words.NO_KEEPER),
        (f'AND([pick]>{AT_GK},[own]="GK/")', words.ONLY_KEEPER),
        (f"AND([began]>0,IF([began]={AT_GK},[pick]>{AT_GK},[pick]={AT_GK}))", words.ROLE),
        (
            f"AND([raw],OR(NOT({has('[place]', '[own]')}),AND([tied]>0,[tied]<>[pick])))",
            words.APPRENTICE,
        ),
        (f"AND({plays(GK)},NOT({has('[place]', '[own]')}))", words.ONLY_KEEPER),
    )
    in_goal = f"AND([out]=0,{plays(GK)},[began]<={AT_GK},[tied]<={AT_GK})"
    return {
        "word": word(entry(match.pick)),
        "plain": f"IF({is_count('MID([word],3,99)')},LEFT([word],2),[word])",
        "trap": f"IF(IF([team.trap],NOT({is_off('[word]')}),{is_offside('[word]')}),1,0)",
        "mark": f"IF([trap],0,{position('[plain]')})",
        "pick": "MAX(0,[mark])*[team.listed]*[@.played]",
        "place": choose("[pick]+1", map(quoted, ("-", *POSITIONS))),
        "out": first(*_coded(absences), otherwise="0"),
        "tied": "[raw]*IF([began]>0,[began],[team.tied])",
        "fault": first(*_coded(faults), ("[out]>0", "[out]"), *_coded(misplaced), otherwise="0"),
        "at": "IF([fault]=0,[pick],0)",
        "home": f"IF(OR({has('[place]', '[own]')},AND([pick]={AT_DF},{plays(SW)})),1,0)",
        "level": first(
            ("[at]=0", "0"),
            ("[home]", "[strength]"),
            (f"[at]={AT_SW}", f"INT({as_sweeper}+1/2)"),
            otherwise=weakened,
        ),
        "red": f"IF(OR([fault]>0,AND([at]>0,[at]<={AT_SW},COUNTIF([at:],[at])>1)),1,0)",
        "matches": f"IF([at]=0,0,1+{practice}{again})",
        # Where he could play, whether he is picked or not: that says how many must play (§2.3).
        "field": first(
            (f'OR([out]>0,[own]="GK/",[began]={AT_GK},[tied]={AT_GK})', "0"),
            ('[own]="GK/SW/"', str(AT_SW)),
            ("[raw]=0", str(ANYWHERE)),
            ("[tied]>0", "[tied]"),
            otherwise="[team.lone]",
        ),
        "keeper": f"IF({in_goal},{KEEPER}+[field],0)",
    }


def _coded(cases: tuple[tuple[str, str | None], ...]) -> list[tuple[str, str]]:
    """The cases, with each sentence replaced by its number in PICK_FAULTS."""
    return [(when, str(words.PICK_FAULTS.index(why) + 1 if why else 0)) for when, why in cases]
