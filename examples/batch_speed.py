"""Times `play_batch` beside a native survey of the same deals, on one thread and on all."""

import time
from functools import partial

import numpy as np

import sedaps

DEALS = 1_000_000
REPEATS = 3

decks = sedaps.deal(DEALS)
calls = {
    "survey": partial(sedaps.survey, DEALS),
    "deal": partial(sedaps.deal, DEALS),
    "play_batch, uint8": partial(sedaps.play_batch, decks),
    "play_batch, int64": partial(sedaps.play_batch, decks.astype(np.int64)),
    "play_batch, int64 by columns": partial(sedaps.play_batch, decks.astype(np.int64, order="F")),
}


def seconds(call, clock, **work):
    start = clock()
    call(**work)
    return clock() - start


for title, clock, threads in [("One thread, CPU time", time.process_time, 1), ("All threads", time.perf_counter, None)]:
    rounds = [[seconds(call, clock, threads=threads) for call in calls.values()] for _ in range(REPEATS)]
    best = np.min(rounds, axis=0)
    print(title)
    for name, least in zip(calls, best, strict=True):
        print(f"  {name:<30}{least:6.3f} s  {least / best[0]:5.2f} × survey")
