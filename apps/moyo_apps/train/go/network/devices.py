"""All that differs between a CPU and a CUDA device: the same steps, with less overhead."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import torch

from moyo.errors import MoyoError

F = TypeVar("F", bound=Callable[..., Any])

REHEARSALS = 2  # plain calls before a recording, in which libraries compile and allocate


def device_named(name: str) -> torch.device:
    try:
        device = torch.device(name)
        torch.ones(1, device=device).item()
    except Exception as error:  # each backend fails in its own way
        raise MoyoError(f"PyTorch cannot use the device {name!r}: {error}") from None
    if device.type == "cuda" and device.index is not None:
        torch.cuda.set_device(device)
    return device


def mixed_precision(device: torch.device) -> torch.autocast:
    """For learning: bf16, where the hardware has it."""
    return torch.autocast(device.type, torch.bfloat16, _has_bf16(device), cache_enabled=False)


def labelling_type(device: torch.device) -> torch.dtype:
    """The quickest type for the teacher's boards. With no gradients, fp16 has range enough."""
    if device.type == "cuda":
        return torch.float16
    return torch.bfloat16 if _has_bf16(device) else torch.float32


def _has_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def fused(function: F) -> F:
    """While CUDA learns, make one pass over memory of a function that goes number by number."""
    compiled = functools.cache(lambda: torch.compile(function))

    def run(*tensors: torch.Tensor) -> Any:
        learning = tensors[0].is_cuda and tensors[0].requires_grad
        return (compiled() if learning else function)(*tensors)

    return cast(F, run)


class Replayer:
    """Runs steps that repeat exactly. CUDA records each as a graph, and so launches it at once."""

    def __init__(self, device: torch.device) -> None:
        self._records = device.type == "cuda"
        self._calls: dict[Callable[[], None], int] = {}
        self._graphs: dict[Callable[[], None], torch.cuda.CUDAGraph] = {}
        if self._records:
            torch.backends.cudnn.benchmark = True  # rehearsals find the fastest convolutions
            self._stream, self._memory = torch.cuda.Stream(), torch.cuda.graph_pool_handle()

    def run(self, step: Callable[[], None]) -> None:
        self._calls[step] = self._calls.get(step, 0) + 1
        if not self._records:
            step()
        elif self._calls[step] <= REHEARSALS:
            torch.cuda.synchronize()
            with torch.cuda.stream(self._stream):
                step()
            torch.cuda.synchronize()
        else:
            if step not in self._graphs:
                self._graphs[step] = torch.cuda.CUDAGraph()
                with torch.cuda.graph(self._graphs[step], self._memory, self._stream):
                    step()
            self._graphs[step].replay()
