"""The command line, which the package must agree with."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

# A background job starts with Ctrl-C ignored, and the tests of it would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def binary():
    path = Path(os.environ.get("SEDAPS_BINARY", ROOT / "target/release/sedaps")).absolute()
    if sys.platform == "win32":
        path = path.with_suffix(".exe")
    assert path.exists(), "run `cargo build --release`, or set SEDAPS_BINARY"
    return path


@pytest.fixture(scope="session")
def cli(binary):
    def run(*words, code=0, stdin=None):
        done = subprocess.run([binary, *map(str, words)], capture_output=True, encoding="utf-8", input=stdin)
        assert done.returncode == code, done.stderr
        return done.stdout

    return run
