"""The small made-up league that is kept in each format, with its master, export and a filled form.

It has twelve clubs, and stands before season 2, session 2. A club was renamed Phoenix and given
the player Newman; sessions were undone; and the gift of a player Newton waits in the master.
From format 2 on, season 1 also had a gift of cash, a deduction, a moved player and a leaver.
"""

import json
import shutil
import sqlite3
import zlib
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.gm import GM, form, small_league
from united_xl.demo.managers import all_orders
from united_xl.model.decisions import Addition, Adjustment, Balance, Leaving, PlayerMove, Rename
from united_xl.model.notation import parse_details
from united_xl.model.orders import Named
from united_xl.office import jobs
from united_xl.office.founding import found
from united_xl.workbooks.master.write import write_master


def league_copy(stored, root):
    """A league's folder made of the stored files, with the form in its inbox."""
    gm = GM(root)
    gm.inbox.mkdir(parents=True)
    shutil.copy(stored / "league.db", gm.root)
    shutil.copy(stored / "master.xlsx", gm.root)
    shutil.copy(stored / "form.xlsx", gm.inbox)
    return gm


def rewrite(gm, part, change, entries="TRUE"):
    """Change the JSON text of a part behind the record's back, in the entries that SQL names."""
    query = f"SELECT entry, data FROM parts WHERE name = ? AND {entries}"
    for entry, packed in gm.sql(query, part):
        data = zlib.compress(change(zlib.decompress(packed).decode()).encode())
        gm.sql("UPDATE parts SET data = ? WHERE entry = ? AND name = ?", data, entry, part)


def make_league(target):
    with TemporaryDirectory() as scratch:
        gm = _played(Path(scratch, "league"))
        gm.does("export", target / "export.xlsx", "--force")
        shutil.copy(gm.folder.record, target)
        view = replace(jobs.status(gm.root).view, folder="")
        (target / "master.xlsx").write_bytes(write_master(view))
        league = gm.league
    orders = replace(all_orders(league)["Phoenix"], kickers=(Named("Newman"),))
    (target / "form.xlsx").write_bytes(form(league, league.club("Phoenix"), orders))
    write_facts(target)


def _played(root):
    def gift(name):
        return (Addition("Phoenix", name, parse_details("FW-II-5"), "Made up"),)

    found(root, small_league(divisions=2))
    gm = GM(root)
    gm.plays()
    gm.types(**_exceptions(*gm.league.clubs[1:3]))
    for _ in range(5):
        gm.plays()
    gm.types(renames=(Rename(gm.league.clubs[0].name, "Phoenix", override=True),))
    gm.does("refresh")
    gm.types(additions=gift("Newman"))
    gm.plays()
    gm.types(additions=gift("Newton"))
    gm.does("refresh")
    gm.does("undo")
    gm.does("run", "--force")
    return gm


def _exceptions(one, other):
    return {
        "adjustments": (
            Adjustment(one.name, Balance.CASH, 100, "Made up"),
            Adjustment(other.name, Balance.POINTS, -2, "Made up"),
        ),
        "moves": (PlayerMove(one.name, one.names[-1], other.name, "Made up"),),
        "leavings": (Leaving(other.name),),
    }


def write_facts(folder):
    facts = json.dumps(raw_facts(folder / "league.db"), indent=1, ensure_ascii=False)
    (folder / "facts.json").write_text(f"{facts}\n", "utf-8", newline="\n")


def raw_facts(path):
    """The facts of each session, straight from the stored JSON and with none of the product."""
    query = (
        "SELECT data FROM parts JOIN journal ON id = entry "
        "WHERE kind = 'session' AND NOT undone AND name = ? ORDER BY id"
    )
    with closing(sqlite3.connect(path)) as db:
        events, states = (
            [json.loads(zlib.decompress(data)) for (data,) in db.execute(query, (name,))]
            for name in ("events", "state")
        )
    return list(map(_raw_session, events, states))


def _raw_session(events, state):
    matches, ledger = [event for event in events if event["kind"] == "match"], Counter()
    for line in (event for event in events if event["kind"] == "entry"):
        ledger["{club}, {account}".format_map(line)] += line["amount"]
    return {
        "matches": [
            "{home} v {away} {score[0]}-{score[1]}".format_map(m["fixture"]) for m in matches
        ],
        "incidents": [
            "{}, {minute}: {what}, {player}".format(side["sheet"]["club"], **incident)
            for match in matches
            for side in (match["home"], match["away"])
            for incident in side["incidents"]
        ],
        "ledger": ledger,
        "cash": {club["name"]: club["cash"] for club in state["clubs"]},
        "dp": {club["name"]: sum(p["dp"] for p in club["players"]) for club in state["clubs"]},
    }
