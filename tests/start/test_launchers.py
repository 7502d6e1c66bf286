"""Start.cmd on Windows and Start.command elsewhere, and the installing that they share.

They install a stand-in for united-xl that needs no network. Only one test waits for pip.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from united_xl.cli import launch
from united_xl.cli.launch import Installation, NotInstalled

ROOT = Path(__file__).parents[2]
WINDOWS = sys.platform == "win32"
LAUNCHER = "Start.cmd" if WINDOWS else "Start.command"

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = r"""
import pathlib, zipfile

def build_wheel(folder, *_, **__):
    name, info = "united_xl-1-py3-none-any.whl", "united_xl-1.dist-info"
    with zipfile.ZipFile(pathlib.Path(folder, name), "w") as wheel:
        for path in pathlib.Path("united_xl").rglob("*.py"):
            wheel.write(path)
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: united-xl\nVersion: 1\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""
# It notes each start, and ends with the first status that is left in the file `statuses`.
MENU = """
import os, pathlib, sys

assert ".venv" in __file__ and sys.argv[1:] == ["start"]
with open("starts", "a") as starts:
    print("old", os.environ["UNITED_XL_LAUNCHED"], file=starts)
statuses = pathlib.Path("statuses")
status, *later = statuses.read_text().split() or ["0"]
statuses.write_text(" ".join(later))
sys.exit(int(status))
"""


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "Jörg's [new] league (1) & co!"
    (home / "united_xl/cli").mkdir(parents=True)
    for name in (LAUNCHER, "united_xl/cli/launch.py"):
        shutil.copy(ROOT / name, home / name)
    files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "united_xl/__main__.py": MENU}
    for name, text in (files | {"united_xl/__init__.py": "", "statuses": ""}).items():
        (home / name).write_text(text)
    return home


def starts(home):
    return (home / "starts").read_text().splitlines()


def double_click(home, *programs):
    """From another folder, with only these folders of programs and the system's own."""
    if WINDOWS:
        command = f'cmd /s /c ""{home / LAUNCHER}""'
        system = Path(os.environ["SYSTEMROOT"], "system32")
    else:
        command, system = [home / LAUNCHER], home.parent / "system"
        system.mkdir(exist_ok=True)
        shutil.copy(shutil.which("uname"), system)
    path = os.pathsep.join(map(str, (*programs, system)))
    done = subprocess.run(
        command,
        input=b"\n",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=home.parent,
        env=os.environ | {"PATH": path, "WINEPATH": "", "PIP_NO_INDEX": "1"},
        timeout=300,
    )
    said = done.stdout.decode(errors="replace")
    assert ("Press" in said) == bool(done.returncode), f"It waits after a failure only: {said}"
    return done.returncode, said


@pytest.fixture
def useless_python(tmp_path):
    """Windows' pointer to its Store, or an old Python on a Mac, in a folder of its own."""
    folder = tmp_path / "useless"
    folder.mkdir()
    program = folder / ("py.cmd" if WINDOWS else "python3")
    program.write_text("@exit /b 9009\n" if WINDOWS else "#!/bin/sh\nexit 1\n")
    program.chmod(0o755)
    return folder


def test_the_first_double_click_installs_and_the_next_only_opens(home, useless_python):
    pythons = useless_python, Path(sys.executable).parent
    if not WINDOWS:
        (useless_python / "python3.12").symlink_to(sys.executable)
    status, said = double_click(home, *pythons)
    assert (status, "Installing" in said) == (0, True), said
    (home / "statuses").write_text("3")
    status, said = double_click(home, *pythons)
    assert (status, "Installing" in said) == (1, False), said
    assert starts(home) == ["old installed", "old unchanged"]


@pytest.mark.skipif(sys.platform == "darwin", reason="A Mac's Pythons are found off the PATH too")
def test_without_a_usable_python_it_says_where_to_get_one(home, useless_python):
    status, said = double_click(home, useless_python)
    assert (status, "python.org/downloads" in said) == (1, True), said


def test_alone_as_in_an_unopened_zip_it_says_to_unpack(home):
    shutil.rmtree(home / "united_xl")
    status, said = double_click(home)
    assert (status, "still in a zip" in said) == (1, True), said


def test_each_launcher_has_its_systems_line_ends():
    batch = (ROOT / "Start.cmd").read_bytes()
    assert batch.count(b"\n") == batch.count(b"\r\n") > 0
    assert b"\r" not in (ROOT / "Start.command").read_bytes()


class Quick(Installation):
    """Copies the package in place of pip, and then raises `trouble`, if any."""

    trouble = None

    def _build(self):
        venv.create(self.venv, symlinks=not WINDOWS)
        if self.trouble:
            raise self.trouble
        library = sysconfig.get_path("purelib", "venv", {"base": str(self.venv)})
        shutil.copytree(self.home / "united_xl", Path(library, "united_xl"))


def unpack_newer(home):
    (home / "united_xl/__main__.py").write_text(MENU.replace('"old"', '"new"'))


def test_it_installs_again_when_asked_or_moved_or_under_a_newer_copy(home):
    (home / "statuses").write_text(str(launch.INSTALL_AGAIN))
    assert launch.launch(Quick(home)) == 0
    home = home.rename(home.with_name("moved"))
    launch.launch(Quick(home))
    unpack_newer(home)
    launch.launch(Quick(home))
    assert starts(home) == [*["old installed"] * 3, "new installed"]
    assert [path.name for path in home.glob(".venv*")] == [".venv"]


def test_a_failed_installation_leaves_the_earlier_one_in_use(home, capsys):
    offline = Quick(home)
    offline.trouble = NotInstalled("No internet.")
    assert (launch.launch(offline), offline.venv.exists()) == (1, False)
    launch.launch(Quick(home))
    unpack_newer(home)
    assert launch.launch(offline) == 0
    assert starts(home) == ["old installed", "old unchanged"]
    assert capsys.readouterr().out.count("No internet.") == 2


def test_an_installation_that_was_cut_off_is_made_again(home):
    killed = Quick(home)
    killed.install()
    unpack_newer(home)
    killed._set_aside()
    killed._build()
    launch.launch(Quick(home))
    assert starts(home) == ["new installed"]
    assert [path.name for path in home.glob(".venv*")] == [".venv"]


@pytest.mark.skipif(WINDOWS, reason="Windows reads a .pth file in its own code page")
def test_a_developers_editable_installation_is_left_alone(home):
    own = Quick(home)
    venv.create(own.venv, symlinks=True)
    assert not own.is_current()
    library = Path(sysconfig.get_path("purelib", "venv", {"base": str(own.venv)}))
    (library / "united_xl.pth").write_bytes(os.fsencode(home))
    assert own.is_current()
