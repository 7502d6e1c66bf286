"""Time and peak memory of refusing a file past each limit, and of reading the largest real ones.

From the project's root, on Linux or macOS: python -m benchmarks.limits
Each file is read in a process of its own, whose start and imports count. The exit status is 1 if
a file is not refused, or if that takes over 2 s or 500 MB.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

SECONDS, MEGABYTES = 2, 500
RUNS = 3


def read_inbox(inbox: Path) -> None:
    """The measured process: prints how many refusals there were."""
    from united_xl.model.findings import Refusal
    from united_xl.office.inbox.unpack import unpack
    from united_xl.sheets.files import read_book
    from united_xl.sheets.grid import Unusable

    try:
        received, _, findings = unpack(inbox)
        for file in received:
            list(read_book(file.name, file.data).grids())
        refused = bool(findings)
    except (Refusal, Unusable):
        refused = True
    print(json.dumps([refused, _peak_megabytes()]))


def _peak_megabytes() -> float:
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    # On Linux getrusage would count the peak of the parent, which made the files.
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10


def measure(files: dict[str, bytes]) -> tuple[bool, float, float]:
    """Whether there was a refusal, the median of the seconds, and the peak in MB."""
    with tempfile.TemporaryDirectory() as inbox:
        for name, data in files.items():
            Path(inbox, name).write_bytes(data)
        seconds = []
        for _ in range(RUNS):
            start = time.perf_counter()
            answer = subprocess.check_output([sys.executable, "-m", "benchmarks.limits", inbox])
            seconds.append(time.perf_counter() - start)
    refused, megabytes = json.loads(answer)
    return refused, statistics.median(seconds), megabytes


def past_the_limits() -> Iterator[tuple[str, dict[str, bytes]]]:
    from tests.support import oversized
    from united_xl.sheets import limits

    for name, (make, _) in oversized.FILES.items():
        yield name, {"file": make()}
    yield "files in the inbox", oversized.many(limits.INBOX_FILES + 1)
    count = limits.INBOX_BYTES // limits.FILE_BYTES + 1
    yield "size of the inbox", dict.fromkeys(oversized.many(count), bytes(limits.FILE_BYTES))


def within_the_limits() -> Iterator[tuple[str, dict[str, bytes]]]:
    from tests.support import oversized

    styled = '<row r="{0}"><c r="A{0}" s="1"/></row>'.format
    rows = "".join(map(styled, range(1, 1_048_577)))
    yield "all 1,048,576 rows formatted", {"file": oversized.with_rows(rows)}
    yield "18,000 rows of 20 values", {"file": _table(18_000, 20)}
    yield "150,000 rows of 8 values", {"file": _table(150_000, 8)}


def _table(rows: int, columns: int) -> bytes:
    from united_xl.sheets.writer import writing

    with writing("Made up") as writer:
        sheet = writer.sheet("Table")
        for row in range(rows):
            sheet.write_row(row, 0, [f"Name {row % 18_000}", row] * (columns // 2))
    return writer.data


def report(cases: Callable[[], Iterator[tuple[str, dict[str, bytes]]]], *, refuse: bool) -> bool:
    """Print a table, and say whether all went as it should."""
    print(f"\n| {'Past the limit' if refuse else 'Read whole'} | Seconds | MB |\n|---|---:|---:|")
    passed = True
    for name, files in cases():
        refused, seconds, megabytes = measure(files)
        good = refused == refuse and megabytes <= MEGABYTES and (seconds <= SECONDS or not refuse)
        print(f"| {name}{'' if good else ' FAILED'} | {seconds:.2f} | {megabytes:.0f} |")
        passed &= good
    return passed


if __name__ == "__main__":
    if sys.argv[1:]:
        read_inbox(Path(sys.argv[1]))
    else:
        results = report(past_the_limits, refuse=True), report(within_the_limits, refuse=False)
        sys.exit(not all(results))
