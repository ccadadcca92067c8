"""The errors that Moyo raises on purpose. Each message is complete enough to show to a user."""

import functools
import logging
from collections.abc import Iterable
from pathlib import Path


class MoyoError(Exception):
    """Something that the user can put right. Whatever raised it has changed nothing."""


class IllegalMove(MoyoError):
    """The rules forbid the move."""


class BadRecord(MoyoError):
    """A game record or game file cannot be read."""


class BadPlugin(MoyoError):
    """A module type or an implementation breaks the rules of the blackboard."""


class Unanswered(MoyoError):
    """The implementation in use does not answer this question."""


class StorageError(MoyoError):
    """A game file cannot be written: it is in use, read-only, or the disk is full."""


class EngineError(MoyoError):
    """An outside engine died, hung, or answered out of protocol."""

    died = hung = False


class RulesDisagreement(MoyoError):
    """An outside engine reads the rules otherwise, so the game has no winner."""


class ModuleFault(MoyoError):
    """A module raised, hung, or returned what its type does not allow."""

    def __init__(self, module: str, problem: str, details: str = "", hung: bool = False) -> None:
        super().__init__(module, problem, details, hung)
        self.module = module
        self.problem = problem
        self.details = details  # the traceback
        self.hung = hung
        self.saved: Path | None = None  # a game file that holds the position

    def __str__(self) -> str:
        where = f"; the position is saved in {self.saved}" if self.saved else ""
        return f"module {self.module} {self.problem}{where}"


# What comes of using data that does not have the shape that it should.
MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


def unknown(kind: str, name: object, choices: Iterable[object]) -> MoyoError:
    """The refusal of a name that is not among the choices."""
    listed = ", ".join(sorted(map(str, choices)))
    return MoyoError(
        f"unknown {kind} {name!r}; " + (f"choose from: {listed}" if listed else "there are none")
    )


@functools.lru_cache(maxsize=256)
def warn_once(notice: str) -> None:
    """For what is no error, but would be said again for each game or kernel."""
    logging.getLogger("moyo").warning("%s", notice)
