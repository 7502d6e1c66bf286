"""Measure a round of `watch` against a first `check`, and whether its memory grows.

    python -m benchmarks.watch [--runs 3] [--rounds 20]

It needs the test extra and Dovecot: the servers are the tests' own, on 127.0.0.1.
"""

import argparse
import compileall
import gc
import os
import shutil
import subprocess
import sys
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import united_xl
from tests.support.mail.post import filled, letter
from tests.support.mail.servers import PASSWORD, Certificates, Dovecot, Mailbox, Smtp, account
from united_xl.demo.league import made_up_league
from united_xl.mail.password import VARIABLE
from united_xl.model.league import League
from united_xl.office.disk.folder import Folder
from united_xl.office.founding import found
from united_xl.office.open_league import open_league
from united_xl.office.post.watch import one_round


def seconds(*words: str | Path) -> float:
    """A whole process. `check` exits with 1 for the faults that computer managers make."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "united_xl", *words], stdout=subprocess.DEVNULL)
    if done.returncode > 1:
        sys.exit(f"{words[0]} failed")
    return time.perf_counter() - start


def compare(root: Path, league: League, mailbox: Mailbox, runs: int) -> None:
    """Each time, one more club sends a second form."""
    checks, rounds = [], []
    for club in league.clubs[:runs]:
        unread = shutil.copytree(root, root.with_name("unread"))
        shutil.rmtree(Folder(unread).cache)
        checks.append(seconds("check", unread))
        shutil.rmtree(unread)
        mailbox.deliver(letter(club.email, filled(league, club, revision=2)))
        rounds.append(seconds("watch", root, "--once"))
    check, round_ = median(checks), median(rounds)
    print(f"A first check of 60 forms: {check:.2f} s. A round with one new form: {round_:.2f} s.")
    print(f"Ratio {round_ / check:.2f}, against a target of 0.5. Medians of {runs}.")


def memory(root: Path, mailbox: Mailbox, rounds: int) -> None:
    """Before each round, a stranger adds a megabyte to the mailbox."""
    tracemalloc.start()
    held = []
    for number in range(rounds):
        mailbox.deliver(letter("stranger@example.org", os.urandom(2**20), text=str(number)))
        one_round(root, run=False)
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0] / 2**20)
    early = rounds // 4
    print(
        f"Memory held after round {early}: {held[early - 1]:.1f} MB; {rounds}: {held[-1]:.1f} MB."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure watch.")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--rounds", type=int, default=20)
    options = parser.parse_args()
    os.environ[VARIABLE] = PASSWORD
    compileall.compile_dir(Path(united_xl.__file__).parent, quiet=1)  # as an installed copy is
    certificates, league = Certificates(), made_up_league("watch", 5)
    league = replace(league, settings=league.settings.changed({"buttons": "none"}))
    with (
        TemporaryDirectory() as scratch,
        Dovecot(certificates).running() as imap,
        Smtp(certificates).running() as smtp,
    ):
        root, mailbox = Path(scratch, "league"), imap.new_mailbox()
        found(root, league)
        with open_league(root) as opened:
            opened.record.mailbox.set_account(account(certificates, mailbox, smtp))
        for club in league.clubs:
            mailbox.deliver(letter(club.email, filled(league, club)))
        one_round(root, run=True)
        compare(root, league, mailbox, options.runs)
        if options.rounds:
            memory(root, mailbox, options.rounds)


if __name__ == "__main__":
    main()
