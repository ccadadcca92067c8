"""A base for whatever holds threads, processes or files until it is closed."""

from abc import ABC, abstractmethod
from typing import Self


class Closing(ABC):
    """The end of a `with` block closes it."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
