"""A numbered menu that outlasts whatever goes wrong in its items, and how those speak."""

import shutil
import textwrap
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from united_xl.cli import prompts
from united_xl.cli.terminal import say
from united_xl.model.findings import Finding, Refusal
from united_xl.office import desktop
from united_xl.office.disk.folder import Folder
from united_xl.office.own_fault import own_fault
from united_xl.office.result import Unfinished

Items = Mapping[str, Callable[[], object]]


class Leave(Exception):
    """The menu that this item belongs to has served its purpose."""


def run_menu(title: str, items: Items, folder: Path, back: str = "Back") -> None:
    """Offer the items until the user leaves. A bug's traceback is kept in `folder`."""
    while True:
        say()
        tell(title)
        try:
            action = items[pick("Type a number and press Enter:", [*items], back)]
        except prompts.Stopped:
            return
        say()
        try:
            action()
        except Leave:
            return
        except (prompts.Stopped, KeyboardInterrupt):
            continue
        except (Refusal, Unfinished) as trouble:
            tell_trouble(trouble)
            pause()
        except Exception as error:
            tell(own_fault(error, folder))
            pause()


def pick(question: str, labels: list[str], back: str = "Back") -> str:
    """The label whose number is typed. Raises Stopped for `back`."""
    numbered = {str(number): label for number, label in enumerate(labels, 1)}
    key = prompts.choose(question, numbered | {"0": back})
    if key == "0":
        raise prompts.Stopped
    return numbered[key]


def tell(*paragraphs: str) -> None:
    """Lines break between words. The last column stays empty, as old consoles wrap there."""
    width = min(shutil.get_terminal_size().columns, 100) - 1
    for line in "\n".join(paragraphs).splitlines():
        say(textwrap.fill(line, max(width, 40), break_long_words=False, break_on_hyphens=False))


def tell_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        club = f"[{finding.club}] " if finding.club else ""
        cause = f" For a bug report: {finding.cause}" if finding.cause else ""
        tell(f"{finding.severity.capitalize()}: {club}{finding}{cause}")


def tell_trouble(trouble: Refusal | Unfinished) -> None:
    if isinstance(trouble, Refusal):
        tell_findings(trouble.findings)
    tell(str(trouble))


def pause(*paragraphs: str) -> None:
    """Say this and wait, so that the next menu does not push it off the screen."""
    tell(*paragraphs)
    try:
        prompts.ask("Press Enter to go on.", str)
    except prompts.Stopped:
        return


def show(path: Path) -> None:
    if not path.exists():
        raise Refusal(f"There is nothing at {path}.")
    say(f"Opening {Folder(Path.cwd()).shown(path)}")
    desktop.show(path)
