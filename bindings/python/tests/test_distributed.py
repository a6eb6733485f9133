"""Long jobs on a local cluster of two worker processes."""

import os
import re
import signal
import time

import pytest
from distributed import Client, LocalCluster
from test_jobs import JOBS

import sedaps
from sedaps import distributed


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def survey():
    """A job of several stints, with its answer."""
    job = sedaps.job(sedaps.survey, 2_000_000, seed=5)
    return job, job.run()


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.answer.__name__)
def test_every_long_job_gives_its_local_answer(client, job):
    assert distributed.run(client, job, shards=3, progress=False) == job.run()


def test_a_witness_ends_a_search_whose_other_shards_are_endless(client):
    answer = distributed.run(client, sedaps.job(sedaps.loops, 36, fair=True), shards=3, progress=False)
    assert answer.verdict == "found"
    assert sedaps.verify(answer)


def test_a_worker_is_killed_in_the_middle(client, survey):
    (job, expected), killed, seen = survey, [], []
    workers = client.run(os.getpid)

    def kill_a_busy_worker(progress):
        seen.append(progress.done)
        while not killed:
            busy = [address for address, tasks in client.processing().items() if tasks]
            killed.extend(workers[address] for address in busy[:1])
            for process in killed:
                os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))
            time.sleep(0.01)

    assert distributed.run(client, job, shards=8, progress=kill_a_busy_worker) == expected
    assert 0 < seen[0] < seen[-1] == 1
    client.wait_for_workers(2)
    assert killed[0] not in client.run(os.getpid, on_error="ignore").values()


def test_an_interrupted_job_resumes_from_its_folder(client, survey, tmp_path, cli):
    (job, expected), before, after = survey, [], []

    def interrupt(progress):
        before.append(progress)
        if progress.done > 0.4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        distributed.run(client, job, folder=tmp_path, shards=6, progress=interrupt)
    assert distributed.run(client, job, folder=tmp_path, progress=after.append) == expected
    assert after[-1].nodes < 2 * before[-1].nodes
    assert cli("merge", *tmp_path.iterdir()) == expected.text


def test_a_budget_is_undecided_and_another_job_is_refused(client, tmp_path):
    answer = distributed.run(client, sedaps.job(sedaps.survey, 1e9, budget=1e5), folder=tmp_path, shards=2)
    assert (answer.status, answer.played > 0) == ("undecided", True)
    saved = {file: file.read_text() for file in tmp_path.iterdir()}
    shard = re.escape(str(tmp_path / "shard"))
    with pytest.raises(sedaps.InputError, match=f"{shard}-.-of-2.json is from another job"):
        distributed.run(client, sedaps.job(sedaps.survey, 1000), folder=tmp_path)
    with pytest.raises(sedaps.InputError, match="number of shards"):
        distributed.run(client, sedaps.job(sedaps.survey, 1e9), folder=tmp_path, shards=3)
    assert saved == {file: file.read_text() for file in tmp_path.iterdir()}


@pytest.mark.parametrize(
    ("job", "options", "cause"),
    [
        (sedaps.job(sedaps.play, seed=1), {}, "no checkpoints or shards"),
        (sedaps.job(sedaps.survey, 10, players=9), {}, "2 to 6 players"),
        (sedaps.job(sedaps.survey, 10, checkpoint="work.json"), {}, "folder="),
        (sedaps.job(sedaps.survey, 10), {"shards": 1e9}, "shards is from 1"),
    ],
)
def test_bad_jobs_are_refused(client, job, options, cause):
    with pytest.raises(sedaps.InputError, match=cause):
        distributed.run(client, job, **options)


def test_a_failed_task_is_tried_again(client):
    def fail_once():
        from sedaps import _native

        def fail(*_, shard=_native.shard):
            _native.shard = shard
            raise OSError("the disk is full")

        _native.shard = fail

    job = sedaps.job(sedaps.census, 8)
    client.run(fail_once)
    assert distributed.run(client, job, shards=8) == job.run()
    client.run(fail_once)
    with pytest.raises(OSError, match="disk is full"):
        distributed.run(client, job, shards=1, retries=0)
