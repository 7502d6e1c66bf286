"""A second process, which works through a list of tasks from its end while a job does other things.

The job never waits for it and never depends on it: whatever is not ready when it is wanted, the job
does itself. The process is given only the tasks, and writes only into a temporary folder, so a
crash of either leaves the league as it would be without it.

`multiprocessing` would not do. On Windows and macOS its processes import from the current folder,
where managers' files may lie, and they wait for ever once their parent has been killed.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")

FEWEST_TASKS = 30  # with fewer, the job is done before the process is of much use

_TASKS = "tasks"
_START = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import work; work(sys.argv[1])"


@contextmanager
def worked_ahead(
    tasks: Mapping[K, Callable[[], T]], *, alone: bool = False
) -> Iterator[Iterator[tuple[K, T]]]:
    """Gives each task's name and result, in any order. With `alone`, no process is started.

    The tasks must change nothing, and both they and their results must be fit to be pickled.
    """
    with ExitStack() as stack:
        results = ((name, task()) for name, task in tasks.items())
        if not alone and len(tasks) >= FEWEST_TASKS and usable_cores() > 1:
            with suppress(Exception):  # it only saves time
                results = _shared(tasks, stack.enter_context(_started(list(tasks.values()))))
        yield results


def usable_cores() -> int:
    """On Linux, a process may be held to fewer cores than the machine has."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def work(path: str) -> None:
    """All that the second process does. It ends where it meets the job."""
    gc.set_threshold(50_000)  # as in cli/app.py
    folder = Path(path)
    with (folder / _TASKS).open("rb") as given:
        tasks = pickle.load(given)
    (folder / _TASKS).unlink()  # they hold secrets, and a job that is killed cannot clear up
    for number in reversed(range(len(tasks))):
        file, unready = folder / str(number), folder / "unready"
        if file.exists():
            return
        unready.write_bytes(pickle.dumps(tasks[number]()))
        unready.replace(file)


@contextmanager
def _started(tasks: list[Callable[[], T]]) -> Iterator[Path]:
    with TemporaryDirectory(prefix="united-xl-", ignore_cleanup_errors=True) as folder:
        with Path(folder, _TASKS).open("wb") as file:
            pickle.dump(tasks, file)
        with subprocess.Popen(
            [sys.executable, "-I", "-c", _START, folder, *sys.path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,  # a task that fails there fails again in the job
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process:
            try:
                yield Path(folder)
            finally:
                process.kill()


def _shared(tasks: Mapping[K, Callable[[], T]], folder: Path) -> Generator[tuple[K, T], None, None]:
    """What is ready comes first. An empty file tells the process how far the job has come."""
    left = deque((folder / str(number), name) for number, name in enumerate(tasks))
    while left:
        if ready := _content(left[-1][0]):
            yield left.pop()[1], pickle.loads(ready)
        else:
            file, name = left.popleft()
            with suppress(OSError):
                file.touch()
            yield name, tasks[name]()


def _content(file: Path) -> bytes:
    with suppress(OSError):
        return file.read_bytes()
    return b""
