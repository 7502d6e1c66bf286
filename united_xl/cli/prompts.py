"""Asking at a prompt. A slip gets a hint and the question again; Ctrl-C and end of input stop."""

import sys
from collections.abc import Callable, Mapping
from typing import TypeVar

from united_xl.cli.terminal import say
from united_xl.model.names import tidy
from united_xl.model.words import listed

T = TypeVar("T")

_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class Stopped(Exception):
    """The user pressed Ctrl-C at a prompt, or the input has ended."""


def ask(question: str, parse: Callable[[str], T], default: str = "") -> T:
    """What `parse` makes of the answer, which is `default` where only Enter is pressed.

    `parse` gets one line without spaces around it. For a slip it raises ValueError, whose message
    is the hint. Raises Stopped.
    """
    prompt = f"{question} [{default}] " if default else f"{question} "
    while True:
        answer = _line(prompt) or default
        try:
            return parse(answer)
        except ValueError as hint:
            say(str(hint))


def choose(question: str, choices: Mapping[str, str], default: str = "") -> str:
    """List the choices, each after its key, and return the key that is typed, in any case."""
    keys = {key.casefold(): key for key in choices}
    width = max(map(len, choices))
    for key, label in choices.items():
        say(f"  {key:>{width}}  {label}")
    return ask(question, _one_of(keys, f"Type {listed(choices, 'or')}."), default)


def confirm(question: str, *, default: bool) -> bool:
    return ask(f"{question} (y/n)", _one_of(_YES_OR_NO, "Type y or n."), "y" if default else "n")


def _one_of(meanings: Mapping[str, T], hint: str) -> Callable[[str], T]:
    def parse(answer: str) -> T:
        if answer.casefold() not in meanings:
            raise ValueError(hint)
        return meanings[answer.casefold()]

    return parse


def _line(prompt: str) -> str:
    while True:
        try:
            if sys.stdin is None:
                raise EOFError
            line = input(f"{tidy(prompt)} ")
        except UnicodeDecodeError:
            say("That has a letter which this terminal cannot pass on. Type it again.")
            continue
        except (EOFError, KeyboardInterrupt):
            say()
            raise Stopped from None
        if not sys.stdin.isatty():
            say(line)  # as a terminal would have shown it
        return line.strip()
