"""Seeing each write to a file or to the record just before it is made, without knowing the code."""

import os
import sqlite3
import sys
from contextlib import contextmanager
from pathlib import Path

CHANGES = {"os.rename", "os.mkdir", "os.remove", "os.rmdir"}
watchers = []


def notify(kind):
    if watchers:
        watcher = watchers.pop()  # what the watcher itself writes is not watched
        try:
            watcher(kind)
        finally:
            watchers.append(watcher)


def audit(event, args):
    if not watchers or not (event in CHANGES or event == "open"):
        return
    if event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR):
        return
    futile = (event == "os.mkdir" and Path(args[0]).exists()) or "__pycache__" in str(args[0])
    if not futile:
        notify("file")


sys.addaudithook(audit)


class Watched(sqlite3.Connection):
    def execute(self, statement, *values):
        if not statement.startswith(("SELECT", "PRAGMA")):
            notify("record")
        return super().execute(statement, *values)

    def __exit__(self, kind, error, trace):
        if kind is None:
            try:
                notify("record")
            except sqlite3.Error:
                self.rollback()
                raise
        return super().__exit__(kind, error, trace)


@contextmanager
def watching(watcher):
    watchers.append(watcher)
    try:
        yield
    finally:
        watchers.clear()


def connect(path):
    """In place of `store._connect`."""
    return sqlite3.connect(path, isolation_level=None, factory=Watched)
