"""What the checks add up to: the banner, the red cells, and the list that the macros read."""

from united_xl.model.findings import Topic
from united_xl.sheets.formulas import Block, count, fault, first, joined, quoted, say
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import seal, squad, verdict
from united_xl.workbooks.form.checks import wording as words
from united_xl.workbooks.form.layout import Layout, Match

Fault = tuple[str, str, str]
"""Three formulas: the message (empty if all is well), the field at fault, and its row number."""

NAMES = {
    "fault_count": ("summary", "count"),
    "fault_text": ("faults", "text"),
    "fault_input": ("faults", "input"),
    "fault_index": ("faults", "index"),
}


def _team_flags() -> str:
    red = [(f'[team.{name}]<>""', field) for name, field in squad.FAULT_INPUTS.items()]
    red += [(f"[{match.key}_team.red]", match.pick) for match in form.MATCHES]
    return joined((when, quoted(f"{field.name} ")) for when, field in red)


_BANNER = first(
    ("[summary.damaged]", say(words.DAMAGED)),
    (
        "[summary.ahead]>0",
        fault(
            ('[summary.faults]<>""', words.LATER_WITH_FAULTS),
            otherwise=words.LATER,
            faults="MID([summary.faults],3,999)",
        ),
    ),
    ('[summary.faults]<>""', say(words.NOT_READY, faults="MID([summary.faults],3,999)")),
    ('[summary.doubts]<>""', say(words.DOUBTFUL, doubts="MID([summary.doubts],3,999)")),
    otherwise=say(words.READY),
)
SHOWN = {
    form.BANNER.name: f"IFERROR({_BANNER},{say(words.DAMAGED)})",
    form.GPP_LEFT.name: "IF([club.close],MIN(N(club_gpp),rule_gpp_carried)+rule_gpp_per_season,"
    + "N(club_gpp)"
    + "".join(f"-[{match.key}.spent]" for match in form.MATCHES)
    + ")",
    form.TEAM_FLAGS.name: _team_flags(),
}


def blocks(layout: Layout) -> list[Block]:
    team, bids, deals, wishes = layout.team, layout.bids, layout.deals, layout.wishes
    faults = [
        (
            'IF([summary.nameless],"Type your club, and the coming session or a later one.","")',
            quoted(form.CLUB.name),
            "1",
        ),
        *(
            _fault(f"[team.fault#{n}]", f"[team.name#{n}]", f"[team.input#{n}]", str(n))
            for n in range(1, team + 1)
        ),
        *(one for match in form.MATCHES for one in _match_faults(match)),
        *_rows("scout", 1, Topic.SCOUT, form.SCOUT_CLUB.name),
        *_rows("deals", deals, Topic.DEALS, form.DEAL_PLAYER.name),
        *_rows("bids", bids, Topic.BIDS, form.BID_LOT.name),
        *_rows("choices", 1, form.CLOSE_SEASON, form.TOPSCORER.name),
        *_rows("wishes", wishes, Topic.FREE_AGENCY, form.WISH_PLAYER.name),
        *_rows("offers", layout.offers, Topic.OFFERS, form.OFFER_PLAYER.name),
        *_rows("words", 1, Topic.PRESS, form.SHOW_ADDRESS.name),
    ]
    # A damaged form's other faults may be false ones.
    faults = [
        (f'IF([summary.damaged],{say(words.DAMAGED)},"")', quoted(form.BANNER.name), "1"),
        *((f'IF([summary.damaged],"",{text})', name, index) for text, name, index in faults),
    ]
    summary = {
        "damaged": f"IF([seal.broken],TRUE,IFERROR(NOT({seal.verdicts_are_shown(layout)}),TRUE))",
        "ahead": f"IF([market.template],0,{seal.sessions_ahead()})",
        "nameless": 'OR([market.own]="",[club.session]=0,[ahead]<0)',
        "count": count('[faults.text:]<>""'),
        "faults": _listed(_parts_at_fault()),
        "doubts": _listed(_doubts()),
    }
    columns = dict(zip(("text", "input", "index"), zip(*faults, strict=True), strict=True))
    return [Block("summary", 1, summary), Block("faults", len(faults), columns)]


def _fault(text: str, where: str, name: str, index: str) -> Fault:
    return f'IF({text}="","",{where}&". "&TRIM({text}))', name, index


def _rows(block: str, rows: int, where: str, name: str) -> list[Fault]:
    return [
        _fault(f"[{block}.fault#{n}]", quoted(where), quoted(name), str(n))
        for n in range(1, rows + 1)
    ]


def _match_faults(match: Match) -> list[Fault]:
    key = match.key
    targets = {
        "players": (match.pick.name, f"IFERROR(MATCH(1,[{key}_team.red:],0),1)"),
        "offside": (match.name("offside"), "1"),
        "balance": (match.pick.name, "1"),
    }
    for field in form.EXTRAS.values():
        targets[field.name] = (
            match.name(field),
            f"IFERROR(MATCH(1,[{key}_lines.{field.name}_red:],0),1)",
        )
    return [
        _fault(f"[{key}.{part}]", f"[{key}.title]", quoted(targets[part][0]), targets[part][1])
        for part in verdict.PARTS
    ]


def _any(column: str) -> str:
    return count(f'[{column}:]<>""') + ">0"


def _parts_at_fault() -> list[tuple[str, str]]:
    """In the order of Topic, which the stored banner follows too."""
    return [
        ("[nameless]", say(words.WHOSE)),
        (f"OR({_any('team.row_fault')},{_any('team.discovery_fault')})", say(words.NAMES)),
        (_any("team.coach_fault"), say(Topic.COACHING)),
        (_any("team.sale_fault"), say(Topic.SALES)),
        ('[scout.fault]<>""', say(Topic.SCOUT)),
        *((f'[{match.key}.faults]<>""', f"[{match.key}.title]") for match in form.MATCHES),
        (_any("team.kicker_fault"), say(Topic.KICKER)),
        (_any("deals.fault"), say(Topic.DEALS)),
        (_any("bids.fault"), say(Topic.BIDS)),
        ('[choices.topscorer_fault]<>""', say(Topic.TOPSCORER)),
        (f'OR([choices.keep_fault]<>"",{_any("wishes.fault")})', say(Topic.FREE_AGENCY)),
        (_any("offers.fault"), say(Topic.OFFERS)),
        ('[words.fault]<>""', say(Topic.PRESS)),
    ]


def _doubts() -> list[tuple[str, str]]:
    doubts = [
        ("[club.automatic]>0", say(words.SHORT_SQUAD)),
        ("SUM([team.namesake:])>0", say(words.NAMESAKE)),
        ("[choices.open]", say(words.TOPSCORER_OPEN)),
        ("[club.unspent]>0", say(words.VP_LEFT, vp="[club.unspent]")),
    ]
    for match in form.MATCHES:
        played, picked, title = (f"[{match.key}.{name}]" for name in ("played", "picked", "title"))
        doubts += [
            (f"AND({played}=0,[{match.key}.filled]>0)", say(words.IDLE_LINEUP, match=title)),
            (f"AND({played},{picked}=0)", say(words.NO_LINEUP, match=title)),
            (
                f"AND({picked}>0,OR([{match.key}.known]=0,[{match.key}.home_left]>0))",
                say(words.HOME_POINTS, match=title),
            ),
        ]
    return [
        *doubts,
        ("SUM([team.absent:])>0", say(words.KICKER_ABSENT)),
        ("SUM([bids.never:])>0", say(words.IDLE_BIDS)),
        ("SUM([bids.dear:])>0", say(words.DEAR_BIDS)),
        (f"OR([choices.retires],{_any('wishes.doubt')})", say(words.FREE_AGENTS)),
        ('[words.doubt]<>""', say(words.LONG_PIECE)),
        # Not every program can count its sheets.
        (f"IFERROR(_xlfn.SHEETS()>{form.SHEET_COUNT.name},FALSE)", say(words.OWN_SHEET)),
    ]


def _listed(items: list[tuple[str, str]]) -> str:
    """Each item that applies, after a comma."""
    return joined((when, f'", "&{item}') for when, item in items)
