"""Putting a module's name to what went wrong in it."""

import math
import sys
import traceback
from pathlib import Path
from typing import Any, cast

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.codec import SERIALIZABLE, pack
from moyo.blackboard.graph import Module
from moyo.errors import ModuleFault, MoyoError
from moyo.games.base import Position


def fault(module: Module, error: BaseException) -> ModuleFault:
    if isinstance(error, MoyoError):
        problem = f"failed: {error}"
    else:
        frames = traceback.extract_tb(error.__traceback__)
        module = _culprit(module, frames)
        where = _place((_written_in(module, frames) or frames)[-1])
        problem = f"raised {type(error).__name__}: {error} {where}"
    return ModuleFault(module.label, problem, "".join(traceback.format_exception(error)))


def hang(module: Module, thread: int, seconds: float) -> ModuleFault:
    """Names the place where this thread is stuck, which may be in a module that it has asked."""
    top = sys._current_frames().get(thread)
    frames = traceback.extract_stack(top) if top else traceback.StackSummary()
    module = _culprit(module, frames)
    where = map(_place, _written_in(module, frames)[-1:])
    problem = " ".join([f"hung: no answer after {seconds:.1f} s", *where])
    return ModuleFault(module.label, problem, "".join(frames.format()), hung=True)


def misfit(module: Module, what: str, error: Exception) -> ModuleFault:
    return ModuleFault(module.label, f"gave {what} that does not fit its type: {error}")


def _culprit(module: Module, frames: traceback.StackSummary) -> Module:
    """A module beneath this one, if its code was running: a search calls its evaluator's."""
    asked = [each for each in module.beneath if _source(each) != _source(module)]
    return next((each for each in asked if _written_in(each, frames)), module)


def _written_in(module: Module, frames: traceback.StackSummary) -> list[traceback.FrameSummary]:
    return [frame for frame in frames if frame.filename == _source(module)]


def _source(module: Module) -> str:
    return module.implementation.written.__code__.co_filename


def _place(frame: traceback.FrameSummary) -> str:
    return f"({Path(frame.filename).name}, line {frame.lineno})"


def packed_result(module: Module, result: Any) -> bytes:
    """Raises ModuleFault unless the result is data of the module's type."""
    if type(result) is not module.type.result:
        problem = f"returned {type(result).__name__}, not {module.type.result.__name__}"
    elif isinstance(result, Position):
        return result.key
    elif module.type.advises and not is_advice(cast(Any, result).advice):
        problem = "returned advice that is not a tuple of RatedMove, with numbers and Reasons"
    else:
        try:
            return pack(result)
        except TypeError as error:
            problem = f"returned an unserializable result: {error}; results may hold {SERIALIZABLE}"
    raise ModuleFault(module.label, problem)


def is_advice(advice: Any) -> bool:
    return isinstance(advice, tuple | list) and all(
        isinstance(rated, RatedMove)
        and hasattr(rated.move, "__index__")
        and hasattr(rated.value, "__float__")
        and hasattr(rated.confidence, "__float__")
        and math.isfinite(rated.value + rated.confidence)
        and isinstance(rated.reasons, tuple | list)
        and all(isinstance(reason, Reason) for reason in rated.reasons)
        for rated in advice
    )
