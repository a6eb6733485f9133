from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import Any, Self, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "MAX_SHARDS",
    "Stream",
    "__version__",
    "ask",
    "check_environment",
    "command",
    "deal",
    "estimate",
    "merge",
    "play_rows",
    "plot",
    "png",
    "read",
    "resolve",
    "save",
    "series",
    "shard",
    "svg",
    "write_ledger",
]

_Path: TypeAlias = str | PathLike[str]
_Work: TypeAlias = tuple[int | None, int | None, Callable[[int, float], bool] | None]

@type_check_only
class _Seating(TypedDict):
    hands: Sequence[Sequence[int]]
    padded: bool
    rule: str

__version__: str
MAX_SHARDS: int

@final
class Stream:
    @staticmethod
    def trace(request: str, work: _Work, labels: str | None) -> Stream: ...
    @staticmethod
    def deals(request: str, work: _Work) -> Stream: ...
    @staticmethod
    def batch(request: str, work: _Work, lines: Iterator[bytes] | PathLike[str]) -> Stream: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Any: ...

def ask(request: str, work: _Work, checkpoint: _Path | None) -> str: ...
def shard(request: str, name: str, work: _Work, checkpoint: _Path | None) -> tuple[str, bool, int]: ...
def merge(shards: Sequence[tuple[str, str]]) -> str: ...
def estimate(request: str) -> str: ...
def resolve(source: str) -> str: ...
def series(dealing: str) -> str: ...
def plot(request: str, work: _Work) -> str: ...
def svg(figure: str) -> str: ...
def png(figure: str) -> bytes: ...
def check_environment() -> None: ...
def command(arguments: Sequence[str]) -> int: ...
def write_ledger(request: str, work: _Work, path: _Path) -> None: ...
def read(path: _Path) -> str: ...
def save(path: _Path, content: bytes) -> None: ...
def deal(survey: str, work: _Work, decks: NDArray[np.uint8], places: Sequence[int]) -> NDArray[np.uint64] | None: ...
def play_rows(
    survey: str, work: _Work, array: NDArray[np.integer[Any]], seating: _Seating, pickup_seeds: NDArray[np.uint64]
) -> tuple[NDArray[np.int64], NDArray[np.int8]]: ...
