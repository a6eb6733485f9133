"""Run a long job on a Dask cluster.

Each task works on one shard for a stint, and hands back the shard's text. Dask places the tasks, and runs them again
if they fail or their worker dies. Workers need this package, and no shared file system.
"""

import dataclasses
import math
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from . import _native
from ._answers import Answer, opened
from ._jobs import Job
from ._options import File, Progress, Whole, whole
from ._work import native_work, watching
from .errors import InputError

if TYPE_CHECKING:
    from distributed import Client, Future

__all__ = ["run"]

A = TypeVar("A", bound=Answer)

# More shards even out the end of a job, but each spends the time to divide the whole job.
_SHARDS_PER_THREAD = 4
_LEAST_SHARDS = 16
# A shard's stints double from the first to the longest, in seconds. Short ones show progress, and let a witness end
# the job soon; the longest is what a lost worker costs, and how long workers go on after Ctrl-C.
_FIRST_STINT = 1.0
_LONGEST_STINT = 8.0
# Stints grow longer still on a cluster so large that the client would have to save more shards than this a second.
_SAVES_PER_SECOND = 25


@dataclasses.dataclass(frozen=True)
class _Stint:
    """A shard to work on, and what has been done on it."""

    index: int
    of: int
    file: Path
    """Where the client keeps it."""
    text: str
    seconds: float = _FIRST_STINT
    nodes: int = 0
    left: float = 0.0
    """The fraction of the whole job that it has still to do."""
    complete: bool = False


def _work(question: str, threads: int | None, budget: int | None, stint: _Stint) -> _Stint:
    """Runs on a worker."""
    deadline, left = time.monotonic() + stint.seconds, stint.left

    def is_over(nodes: int, done: float) -> bool:
        nonlocal left
        left = 1 - done if done else left
        # However long the job takes to set up, a stint must get somewhere.
        return nodes > 0 and time.monotonic() > deadline

    work = (threads, None if budget is None else budget - stint.nodes, is_over)
    with tempfile.TemporaryDirectory() as folder:
        checkpoint = Path(folder, stint.file.name)
        checkpoint.write_text(stint.text, encoding="utf-8")
        try:
            text, complete, nodes = _native.shard(question, f"{stint.index}/{stint.of}", work, checkpoint)
        except InputError as error:
            raise type(error)(str(error).replace(str(checkpoint), str(stint.file))) from None
    longest = max(_LONGEST_STINT, stint.of / _SHARDS_PER_THREAD / _SAVES_PER_SECOND)
    seconds, left = min(2 * stint.seconds, longest), 0.0 if complete else left
    return dataclasses.replace(
        stint, text=text, seconds=seconds, nodes=stint.nodes + nodes, left=left, complete=complete
    )


def _count_shards(client: "Client", folder: Path | None, asked: Whole | None) -> int:
    names = (re.fullmatch(r"shard-\d+-of-(\d+)\.json", file.name) for file in (folder.iterdir() if folder else ()))
    found = {int(name[1]) for name in names if name}
    if asked is not None:
        found.add(whole("shards", asked))
    if len(found) > 1:
        raise InputError(f"{folder} has a job in one number of shards, and cannot be both of {sorted(found)}")
    count = found.pop() if found else max(_LEAST_SHARDS, _SHARDS_PER_THREAD * sum(client.nthreads().values()))
    if not 1 <= count <= _native.MAX_SHARDS:
        raise InputError(f"shards is from 1 to {_native.MAX_SHARDS}, not {count}")
    return count


def run(
    client: "Client",
    job: Job[A],
    *,
    folder: File | None = None,
    shards: Whole | None = None,
    retries: int = 3,
    progress: bool | Callable[[Progress], object] = True,
) -> A:
    """Run a long `sedaps.job` on ``client``'s cluster, and give its answer.

    With ``folder``, each shard is saved on this machine as it advances, and the same call resumes. The files are those
    of ``sedaps merge``. ``shards`` defaults to what the folder has, or else to four for each thread of the cluster.
    The job's ``budget`` is for each shard, and its ``threads`` are for each task, one by default.
    """
    from distributed import as_completed

    if "checkpoint" in job.work:
        raise InputError("on a cluster, folder= takes the place of checkpoint=")
    question, (threads, budget, _) = job.to_json(), native_work({"threads": 1, **job.work})
    home = None if folder is None else Path(folder)
    if home:
        home.mkdir(parents=True, exist_ok=True)
    count = _count_shards(client, home, shards)

    def start(index: int) -> _Stint:
        file = Path(home or "", f"shard-{index}-of-{count}.json")
        return _Stint(index, count, file, _native.read(file) if home and file.exists() else "", left=1 / count)

    def submit(stint: _Stint) -> "Future[_Stint]":
        return client.submit(_work, question, threads, budget, stint, retries=retries, pure=False)

    def total() -> A:
        return cast(A, opened(_native.merge([(str(each.file), each.text) for each in stints.values()]), job.answer))

    stints = {index: start(index) for index in range(1, count + 1)}
    # A stint with no budget refuses a bad request, or another job's folder, before anything is sent or saved.
    _work(question, 1, 0, next((each for each in stints.values() if each.text), _Stint(1, 1, Path("trial"), "")))
    running = {submit(stint) for stint in stints.values()}
    ended = as_completed(running, loop=client.loop)
    try:
        with watching(job.work.get("progress", progress)) as watcher:
            for turn, future in enumerate(ended, 1):
                stint = future.result()
                running.remove(future)
                stints[stint.index] = stint
                if home:
                    _native.save(stint.file, stint.text.encode())
                if watcher:
                    left = sum(each.left for each in stints.values())
                    watcher(sum(each.nodes for each in stints.values()), max(0.0, round(1 - left, 9)))
                if not stint.complete and stint.nodes < (math.inf if budget is None else budget):
                    running.add(following := submit(stint))
                    ended.add(following)
                # A witness in one shard can settle a search whose other shards would never end.
                is_round_over = turn % count == 0 and all(each.text for each in stints.values())
                if running and is_round_over and (answer := total()).status == "answered":
                    return answer
        return total()
    finally:
        client.cancel(list(running))
