"""The wheel's `sedaps` command and `python -m sedaps`, which must behave as the binary does."""

import os
import pkgutil
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from subprocess import PIPE
from urllib.parse import urlsplit

import pytest

import sedaps

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix's signals, shell or file names")


@pytest.fixture(params=["script", "module"])
def command(request):
    if request.param == "module":
        return [sys.executable, "-m", "sedaps"]
    return [shutil.which("sedaps", path=sysconfig.get_path("scripts"))]


def outcome(words, **options):
    done = subprocess.run(words, capture_output=True, **options)
    return done.returncode, done.stdout, done.stderr


@contextmanager
def running(words, **options):
    with subprocess.Popen(words, stdout=PIPE, stderr=PIPE, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_a_file(folder):
    while not any(folder.iterdir()):
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("play --example loop-520", 0),
        ("play --batch - --json", 0),
        ("print cards --out -", 0),
        ("--help", 0),
        ("survey --help", 0),
        ("--version", 0),
        ("man", 0),
        ("completions bash", 0),
        ("", 2),
        ("play --no-such-flag", 2),
        ("play absent.csv", 2),
        ("play --example loop-520 --budget 9", 3),
    ],
)
def test_output_and_exit_code_are_the_binarys(command, binary, line, code):
    ours, theirs = (outcome([*start, *line.split()], input="K♠ | A♣\n".encode()) for start in (command, [binary]))
    assert (ours, ours[0]) == (theirs, code)


def test_a_false_certificate_gives_1(command):
    certificate = outcome([*command, "play", "--example", "loop-520", "--certificate", "-"])[1]
    assert outcome([*command, "verify", "-"], input=certificate.replace(b"520", b"1040"))[0] == 1


def test_a_bad_back_end_is_bad_input(command, binary):
    environment = os.environ | {"SEDAPS_SIMD": "abacus"}
    assert outcome([*command, "examples"], env=environment) == outcome([binary, "examples"], env=environment)
    assert b"InputError: SEDAPS_SIMD" in outcome([sys.executable, "-c", "from sedaps import play"], env=environment)[2]


def test_a_closed_pipe_ends_it_quietly(command):
    with running([*command, "deal", "--deals", "1e12"]) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@unix_only
@pytest.mark.parametrize("line", ['"$@" <&-', '"$@" >&-', '"$@" 2>&-', 'ulimit -c 0; ulimit -f 1; exec "$@"'])
def test_closed_streams_and_a_limit_on_files(command, binary, line, tmp_path):
    words = ["play", "--example", "loop-520", "--ledger", tmp_path / "ledger.csv"]
    assert outcome(["sh", "-c", line, "sh", *command, *words]) == outcome(["sh", "-c", line, "sh", binary, *words])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_an_argument_need_not_be_utf_8(command, binary, tmp_path):
    file = bytes(tmp_path) + b"/\xff.json"
    assert outcome([*command, "play", "--seed", "1", "--certificate", file])[0] == 0
    assert os.listdir(bytes(tmp_path)) == [b"\xff.json"]  # noqa: PTH208
    for words in (["verify", file], ["play", b"\xff"]):
        assert outcome([*command, *words]) == outcome([binary, *words])


def test_serve_has_the_page_and_ctrl_c_stops_it(command):
    with running([*command, "serve", "--port", "0"]) as process:
        connection = HTTPConnection("127.0.0.1", urlsplit(process.stdout.readline().decode()).port)
        connection.request("GET", "/views/table.js")
        assert connection.getresponse().status == 200
        connection.close()
        if sys.platform != "win32":
            process.send_signal(signal.SIGINT)
            assert (process.wait(), process.stderr.read()) == (-signal.SIGINT, b"")


@unix_only
def test_an_ignored_ctrl_c_stays_ignored(command):
    with running(["sh", "-c", 'trap "" INT; exec "$@"', "sh", *command, "serve", "--port", "0"]) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)


@unix_only
def test_ctrl_c_leaves_no_half_written_file(command, tmp_path):
    with running([*command, "play", "--example", "loop-520", "--at", "1e8", "--ledger", tmp_path / "l.csv"]) as process:
        wait_for_a_file(tmp_path)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), list(tmp_path.iterdir())) == (130, [])


@unix_only
def test_ctrl_c_saves_a_long_job(command, tmp_path):
    file = tmp_path / "work.json"
    with running([*command, "survey", "--deals", "1e13", "--threads", "1", "--checkpoint", file]) as process:
        wait_for_a_file(tmp_path)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 3
    assert sedaps.survey(1e13, checkpoint=file, budget=0).status == "undecided"


def test_it_does_not_wait_for_numpy(command):
    imports = outcome([*command, "examples"], env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})[2]
    assert b"sedaps._native" in imports
    assert b"numpy" not in imports


@pytest.mark.parametrize(
    "line",
    [
        "from sedaps import *; play, distributed.run",
        "from sedaps import distributed, errors",
        "import sedaps; sedaps.errors.InputError",
        "import sedaps; assert 'play' in dir(sedaps) and not hasattr(sedaps, 'nothing')",
        # Unpickling can import any module first.
        *(f"import sedaps.{module.name}; sedaps.play" for module in pkgutil.iter_modules(sedaps.__path__)),
    ],
)
def test_the_package_loads_by_any_route(line):
    assert outcome([sys.executable, "-c", line]) == (0, b"", b"")
