"""The arguments and exit statuses that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

FOUND_FAULTS, REFUSED, UNFINISHED = 1, 2, 3

Dir = Annotated[Path, typer.Argument(metavar="DIR", help="The league's folder.")]
Output = Annotated[Path, typer.Argument(metavar="FILE", help="The workbook to write.")]
Seed = Annotated[
    str | None, typer.Option(metavar="N", help="The secret of the dice. Random if not given.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for a script.")]
Overwrite = Annotated[bool, typer.Option("--force", help="Overwrite FILE, whatever it holds.")]
