"""The command that finds a manager's best line-up."""

from pathlib import Path
from typing import Annotated

import typer

from united_xl.cli.arguments import Json
from united_xl.cli.terminal import say, say_findings, say_json


def advise(
    form: Annotated[Path, typer.Argument(metavar="FORM", help="Your club's workbook.")],
    match: Annotated[
        str | None, typer.Option(metavar="1|2|Cup", help="Else the session's first.")
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TOTALS",
            help="GK-SW-DF-MF-FW with extras, such as 7-o-18-20-22; o is offside. Give it again "
            "for each team that is as likely. Else ordinary teams.",
        ),
    ] = None,
    gpp: Annotated[int, typer.Option(min=0, metavar="N", help="The most GPP to spend.")] = 0,
    hardness: Annotated[int, typer.Option(min=0, metavar="N", help="The most hardness.")] = 0,
    json: Json = False,
) -> None:
    """Find the best legal line-up for a club's workbook."""
    from united_xl.cli import advice

    found = advice.for_form(form, match, against or (), gpp, hardness)
    say_findings(found.findings, err=True)
    if json:
        say_json(advice.as_json(found.plan))
    else:
        say(advice.in_words(found))
