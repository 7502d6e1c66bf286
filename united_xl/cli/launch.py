"""What Start.cmd and Start.command run: install this copy in .venv if need be, and open the menu.

It runs as a script, on the computer's own Python, so it imports only the standard library. It also
installs on the menu's behalf, as Windows lets no program replace the files that it runs from.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

LAUNCHED = "UNITED_XL_LAUNCHED"  # tells the menu that it has a launcher, and what that has done
JUST_INSTALLED, AS_IT_WAS = "installed", "unchanged"
INSTALL_AGAIN = 75  # the exit status with which the menu asks for that


class NotInstalled(Exception):
    """The message is for the user."""


class Installation:
    """The .venv beside a copy of the source. A new one replaces the old only once it is whole."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.venv = home / ".venv"
        self.python = self.venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.log = home / "install-log.txt"
        self._previous = home / ".venv-previous"
        self._receipt = self.venv / "installed-from.txt"

    def is_current(self) -> bool:
        if self._receipt.is_file():
            return self._receipt.read_bytes() == self._fingerprint() and self.starts()
        return self._package() == self.home / "united_xl"  # a developer's, by pip install -e

    def starts(self) -> bool:
        return self._package() is not None

    def install(self) -> None:
        try:
            self._set_aside()
            try:
                self._build()
                self._receipt.write_bytes(self._fingerprint())
            except BaseException:
                shutil.rmtree(self.venv, ignore_errors=True)
                if self._previous.exists():
                    self._previous.rename(self.venv)
                raise
        except OSError as error:
            raise NotInstalled(
                f"{error.filename or self.home} cannot be written: {error.strerror}.\n"
                "Close the master and any other window of united-xl, and try again. If that does\n"
                "not help, move the whole folder to a place of your own, such as Documents."
            ) from None
        shutil.rmtree(self._previous, ignore_errors=True)
        self.log.unlink(missing_ok=True)

    def open_menu(self, state: str) -> int:
        command = [str(self.python), "-I", "-m", "united_xl", "start"]
        usual = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the menu's to answer
        try:
            return subprocess.call(command, cwd=self.home, env=os.environ | {LAUNCHED: state})
        finally:
            signal.signal(signal.SIGINT, usual)

    def _set_aside(self) -> None:
        if self._previous.exists() and self._receipt.is_file():
            shutil.rmtree(self._previous)
        if self.venv.exists() and self._previous.exists():
            shutil.rmtree(self.venv)  # what an installation that was cut off has left
        elif self.venv.exists():
            self.venv.rename(self._previous)

    def _build(self) -> None:
        pip = ("-m", "pip", "install", "--no-input", "--disable-pip-version-check")
        steps = (
            [sys.executable, "-I", "-m", "venv", str(self.venv)],
            [str(self.python), "-I", *pip, "--prefer-binary", "."],
        )
        with self.log.open("wb") as log:
            for step in steps:
                if subprocess.call(step, cwd=self.home, stdout=log, stderr=log):
                    raise NotInstalled(
                        "The installation failed. It needs the internet: check the connection,\n"
                        f"and try again. The details are in {self.log}"
                    )

    def _fingerprint(self) -> bytes:
        """It changes with any file of the source, and with the folder's place."""
        digest = hashlib.sha256(os.fsencode(self.home))
        for path in (self.home / "pyproject.toml", *sorted((self.home / "united_xl").rglob("*"))):
            if path.is_file() and path.suffix != ".pyc" and not path.name.startswith("."):
                digest.update(os.fsencode(path) + path.read_bytes())
        return digest.hexdigest().encode()

    def _package(self) -> Path | None:
        """Where the installed program is, if it starts."""
        code = "import united_xl.cli; print(united_xl.__path__[0])"
        command = [str(self.python), "-I", "-X", "utf8", "-c", code]
        try:
            trial = subprocess.run(command, capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            return None
        return Path(os.fsdecode(trial.stdout.strip()))


def launch(installation: Installation) -> int:
    must_install = not installation.is_current()
    while True:
        state = AS_IT_WAS
        if must_install:
            print("Installing united-xl in this folder. That takes a few minutes.", flush=True)
            try:
                installation.install()
                state = JUST_INSTALLED
            except NotInstalled as failure:
                print(failure, flush=True)
                if not installation.starts():
                    return 1
                print("\nGoing on with the version that was installed before.", flush=True)
        status = installation.open_menu(state)
        if status != INSTALL_AGAIN:
            return status
        must_install = True


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        sys.exit(launch(Installation(Path(__file__).resolve().parents[2])))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Start it again to install.")
