"""The repository's workbook_template.xlsx and samples/, all made by the product from made-up data.

To write them again, from the repository's root: python -m united_xl.demo.samples
"""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from united_xl.demo.house_samples import house_samples
from united_xl.demo.league import made_up_league
from united_xl.demo.managers import all_orders
from united_xl.demo.run import send_forms
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.league import Editorial
from united_xl.office import jobs
from united_xl.office.disk.saving import write_whole
from united_xl.office.founding import found
from united_xl.reports.public.gather import public_view
from united_xl.reports.zine.page import zine
from united_xl.rules.briefing import briefings
from united_xl.rules.judge import judge
from united_xl.rules.session import play_session
from united_xl.text.frame import print_block
from united_xl.text.syntax import CHECK
from united_xl.workbooks.form.write.workbook import blank_form
from united_xl.workbooks.league import write_league
from united_xl.workbooks.master.write import write_master

_SEED = "sample"
_DEADLINE = "Friday, 20:00"
_ZINE_SESSIONS = 6
_EDITORIAL = (
    "This is a sample issue: every club, manager and player in it is made up.\n\n"
    "Half the season is gone, the market has closed, and the cup is down to sixteen. "
    "Session 7 is your last chance to sell to the NL."
)


def samples() -> dict[str, bytes]:
    """Each file by its path from the repository's root."""
    files = {**_first_session(), "zine.html": _mid_season_zine(), **house_samples()}
    return {"workbook_template.xlsx": blank_form()} | {f"samples/{n}": files[n] for n in files}


def _first_session() -> dict[str, bytes]:
    """A league of six clubs, the forms that its managers send, and the master that they give."""
    league = made_up_league(_SEED, divisions=1, size=6)
    settings = league.settings.changed({"buttons": "none"})
    league = replace(league, settings=settings, deadline=_DEADLINE)
    orders, briefed = all_orders(league), briefings(league)
    files = {"league.xlsx": write_league(league)}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "league")
        found(folder, league)
        for club, path in send_forms(folder, league, orders).items():
            if any(fault.is_error for fault in judge(briefed[club], orders[club]).findings):
                path = path.rename(path.with_stem(f"{path.stem} (illegal)"))
            files[f"orders/{path.name}"] = path.read_bytes()
        view = jobs.run(folder).view
    first = min(orders)
    files["typed-orders.txt"] = _as_typed(print_block(briefed[first], orders[first]))
    return files | {"master.xlsx": write_master(replace(view, folder=""))}


def _as_typed(block: str) -> bytes:
    """Without its Check line, a block that we printed is the manager's own."""
    lines = [line for line in block.splitlines() if not line.startswith(f"{CHECK}:")]
    lines.insert(1, "# A sample: the club and its players are made up.")
    return "".join(f"{line}\n" for line in lines).encode()


def _mid_season_zine() -> bytes:
    opening = league = made_up_league(_SEED)
    chapters = []
    for session in range(1, _ZINE_SESSIONS + 1):
        outcome = play_session(league, all_orders(league))
        chapters.append(Chapter(league.season, session, True, outcome.events))
        league = outcome.league
    league = replace(league, last_editorial=Editorial(_EDITORIAL), deadline=_DEADLINE)
    return zine(public_view(Chronicle(league, league, opening, tuple(chapters)))).encode()


if __name__ == "__main__":
    for name, data in samples().items():
        write_whole(Path(name), data)
