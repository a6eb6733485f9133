"""Checkpoints and shards, and the shell recipes of the documentation."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT

import sedaps

JOBS = [
    sedaps.job(sedaps.survey, 20_000, forgive=True),
    sedaps.job(sedaps.census, 10, by_period=True),
    sedaps.job(sedaps.censuses, range(3, 9), players=2),
    sedaps.job(sedaps.loops, 12, all=True),
    sedaps.job(sedaps.atlas, range(9, 12), complete=True),
    sedaps.job(sedaps.reach, example="turn-41", count=True),
    sedaps.job(sedaps.extend, seed=1, cards=9, width=8),
]


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.answer.__name__)
def test_shards_merge_to_the_whole_answer(job, tmp_path):
    first, second = job.shard(1, 2), job.shard(2, 2)
    second.save(tmp_path / "2.json")
    assert first.complete
    assert sedaps.merge(tmp_path / "2.json", first) == job.run()


def test_merge_names_what_is_wrong():
    first, other = JOBS[0].shard(1, 2), sedaps.job(sedaps.survey, 10).shard(2, 2)
    for shards, cause in [([], "no shards"), ([first], "2/2"), ([first] * 2, "repeated"), ([first, other], "another")]:
        with pytest.raises(sedaps.MergeError, match=cause):
            sedaps.merge(*shards)


def test_an_unfinished_shard_merges_as_undecided():
    shard = sedaps.job(sedaps.survey, 100_000, budget=1000).shard(1, 1)
    assert (shard.complete, sedaps.merge(shard).status) == (False, "undecided")


def test_an_interrupted_call_leaves_its_work_in_the_checkpoint(tmp_path):
    def interrupt(progress):
        if progress.nodes:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sedaps.survey(1e12, checkpoint=tmp_path / "work.json", progress=interrupt)
    assert sedaps.survey(1e12, checkpoint=tmp_path / "work.json", budget=0).played > 0


def test_a_checkpoint_resumes(tmp_path):
    file = tmp_path / "work.json"
    assert sedaps.survey(50_000, checkpoint=file, budget=1e6).status == "undecided"
    assert sedaps.survey(50_000, checkpoint=file) == sedaps.survey(50_000)
    with pytest.raises(sedaps.InputError, match="another job"):
        sedaps.survey(50_001, checkpoint=file)
    with pytest.raises(sedaps.CheckpointError, match="absent"):
        sedaps.survey(10, checkpoint=tmp_path / "absent/work.json")


def recipes(heading):
    """The shell blocks under a heading, with a job that takes no time."""
    section = (ROOT / "docs/clusters.md").read_text(encoding="utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    blocks = re.findall(r"```sh\n(.*?)```", section, re.S)
    return [re.sub(r"--cards \d+", "--cards 7", block) for block in blocks]


@pytest.fixture
def shell(binary, tmp_path):
    if sys.platform == "win32":
        pytest.skip("the recipes are for Unix")

    def run(script, **variables):
        environment = os.environ | {"PATH": f"{binary.parent}{os.pathsep}{os.environ['PATH']}"} | variables
        done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.skipif(not shutil.which("parallel"), reason="GNU parallel is not installed")
def test_the_gnu_parallel_recipe(shell, tmp_path):
    assert shell(recipes("GNU parallel")[0]).endswith(sedaps.census(7).text)
    assert len(list(tmp_path.glob("shard-*.json"))) == 16


def test_the_body_of_the_slurm_script(shell, tmp_path):
    script = recipes("Slurm")[0].replace("=256", "=2")
    for task in "12":
        shell(script, SLURM_ARRAY_TASK_ID=task, SLURM_CPUS_PER_TASK="1")
    assert sedaps.merge(*tmp_path.glob("shard-*.json")) == sedaps.census(7)
