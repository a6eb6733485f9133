"""The threads, the budget and the progress of a call, as the engine takes them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

from ._options import Progress, whole

# Takes the nodes spent and the fraction done, and says whether to stop.
Watcher: TypeAlias = Callable[[int, float], bool]
NativeWork: TypeAlias = tuple[int | None, int | None, Watcher | None]


@contextmanager
def watching(progress: bool | Callable[[Progress], object] | None) -> Iterator[Watcher | None]:
    """The watcher for a ``progress`` keyword."""
    if not progress:
        yield None
    elif progress is True:
        from tqdm.auto import tqdm  # Importing it takes longer than most answers.

        with tqdm(total=1.0, bar_format="{percentage:3.0f}%|{bar}| {elapsed}, about {remaining} left{postfix}") as bar:

            def draw(nodes: int, done: float) -> bool:
                bar.set_postfix_str(f"{nodes:,} nodes", refresh=False)
                bar.update(done - bar.n)
                return False

            yield draw
    else:

        def tell(nodes: int, done: float) -> bool:
            progress(Progress(nodes, done))
            return False

        yield tell


def native_work(work: Mapping[str, Any], watcher: Watcher | None = None) -> NativeWork:
    """The threads and the budget, as the engine takes them."""
    threads, budget = (None if work.get(key) is None else whole(key, work[key]) for key in ("threads", "budget"))
    return threads, budget, watcher


@contextmanager
def working(work: Mapping[str, Any]) -> Iterator[NativeWork]:
    """The same, with progress."""
    with watching(work.get("progress")) as watcher:
        yield native_work(work, watcher)
