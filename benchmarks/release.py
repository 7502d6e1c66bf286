"""Release 1.0.0, taken out of git: a baseline that stays as it is while our own outputs grow."""

import shutil
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

NAME, COMMIT = "1.0.0", "e49ef9d"
REPOSITORY = Path(__file__).parents[1]

_PREPARE = """
import sys
from pathlib import Path
from benchmarks.speed import prepare
prepare(Path(sys.argv[1]), divisions=5, season=1)
"""


def extract(tree: Path) -> None:
    """Its package and its benchmark. A Python that is started in `tree` imports these, not ours."""
    if tree.exists():
        return
    archive = ["git", "archive", "--format=zip", COMMIT, "united_xl", "benchmarks"]
    try:
        data = subprocess.check_output(archive, cwd=REPOSITORY, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            f"The baseline is release {NAME}, and git does not find its commit {COMMIT} in "
            f"{REPOSITORY}. Use a full clone: `git fetch --unshallow` makes one of a shallow clone."
        )
    unready = tree.with_name("unready-release")
    shutil.rmtree(unready, ignore_errors=True)
    zipfile.ZipFile(BytesIO(data)).extractall(unready)
    (unready / "benchmarks" / "__init__.py").touch()  # or one of ours on the path might win
    unready.rename(tree)


def prepare(tree: Path, league: Path) -> None:
    """Its own 60-club league, with its own master and forms, made by its own code."""
    subprocess.run([sys.executable, "-c", _PREPARE, league], cwd=tree, check=True)
