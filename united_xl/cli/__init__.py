"""The command line: thin callers of the GM's jobs."""

from united_xl.cli.app import main

__all__ = ["main"]
