"""A question that is ready to be asked: here, with a checkpoint, or in shards."""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, ParamSpec, TypeVar, cast, get_args

from . import _native
from ._answers import opened
from ._options import File, Whole, to_json, whole
from ._work import working

A = TypeVar("A", covariant=True)
P = ParamSpec("P")


@dataclass(frozen=True)
class Shard:
    """One shard of a job, for `merge`."""

    name: str
    """Such as ``"3/64"``."""
    complete: bool
    nodes: int = field(compare=False)
    """The nodes that this run spent on it."""
    text: str = field(repr=False)
    """What ``--out`` writes."""

    def save(self, path: File) -> None:
        """Write it as a file that `merge` and ``sedaps merge`` read."""
        _native.save(path, self.text.encode())


@dataclass(frozen=True)
class Job(Generic[A]):
    """A command with its arguments. `job` makes one."""

    command: str
    request: Mapping[str, Any]
    answer: Any = field(repr=False)
    """The class of its answer."""
    work: Mapping[str, Any] = field(default_factory=dict)
    """Its ``threads``, ``budget``, ``progress`` and ``checkpoint``."""

    def to_json(self) -> str:
        """The question, as the engine takes it."""
        return to_json({"command": self.command, "request": self.request})

    def run(self) -> A:
        """Work out the answer on this machine."""
        with working(self.work) as work:
            envelope = _native.ask(self.to_json(), work, self.work.get("checkpoint"))
        return cast(A, opened(envelope, self.answer, request=self.request, budget=self.work.get("budget")))

    def shard(self, index: Whole, of: Whole) -> Shard:
        """Work on shard ``index`` of ``of``, counted from 1. This lifts the default budget."""
        name = f"{whole('index', index)}/{whole('of', of)}"
        with working(self.work) as work:
            text, complete, nodes = _native.shard(self.to_json(), name, work, self.work.get("checkpoint"))
        return Shard(name, complete, nodes, text)


def command(describe: Callable[P, Job[A]]) -> Callable[P, A]:
    """Turns a function that describes a job into one that runs it. `job` gets the first back."""

    @functools.wraps(describe)
    def run(*args: P.args, **kwargs: P.kwargs) -> A:
        return describe(*args, **kwargs).run()

    signature = inspect.signature(describe)
    (answer,) = get_args(signature.return_annotation)
    run.__signature__ = signature.replace(return_annotation=answer)  # type: ignore[attr-defined]
    return run


def job(command: Callable[P, A], /, *args: P.args, **kwargs: P.kwargs) -> Job[A]:
    """Describe a call without making it, to run it in shards or on a cluster.

    >>> import sedaps
    >>> whole = job(sedaps.census, 9, players=2)
    >>> sedaps.merge(whole.shard(1, 2), whole.shard(2, 2)).loop
    218680
    """
    describe = getattr(command, "__wrapped__", None)
    if describe is None:
        raise TypeError(f"a job needs a command itself, such as sedaps.survey, not {type(command).__name__}")
    return cast(Job[A], describe(*args, **kwargs))
