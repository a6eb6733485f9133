"""Every command, flag and key of the command line has a counterpart here, and gives the same answer."""

import dataclasses
import inspect
import json
import re
import types
import typing
from decimal import Decimal

import pytest

import sedaps
from sedaps._answers import key_of

COMMANDS = {
    "census": [sedaps.census, sedaps.censuses, sedaps.estimate_census],
    "deal": [sedaps.deal],
    "examples": [sedaps.examples],
    "extend": [sedaps.extend],
    "find": [sedaps.find],
    "history decode": [sedaps.decode_history],
    "history encode": [sedaps.encode_history],
    "loops": [sedaps.loops, sedaps.atlas, sedaps.build_loop],
    "merge": [sedaps.merge],
    "past": [sedaps.past],
    "play": [sedaps.play],
    **{f"print {document}": [sedaps.pdf] for document in ["cards", "deal", "guide", "record", "worksheet"]},
    "reach": [sedaps.reach],
    "record decode": [sedaps.decode_record],
    "record encode": [sedaps.encode_record],
    "reproduce": [sedaps.reproduce],
    "survey": [sedaps.survey],
    "verify": [sedaps.verify],
}
# They are about the program itself, and answer no question.
ONLY_IN_A_SHELL = {"completions", "help", "man", "serve"}
# The flags that are not keywords of the same name.
FLAGS = {
    "as": "layout",
    "batch": sedaps.play_lines,
    "certificate": sedaps.Answer.save_certificate,
    "estimate": sedaps.estimate_census,
    "help": help,
    "json": sedaps.Answer,
    "labels": sedaps.Game.trace,
    "ledger": sedaps.Game.save_ledger,
    "list": sedaps.list_deals,
    "out": sedaps.Shard.save,
    "plot": (sedaps.Game.plot, sedaps.Survey.plot),
    "rows": sedaps.play_batch,
    "shard": sedaps.Job.shard,
    "trace": sedaps.Game.trace,
}
EXIT_CODES = {"answered": 0, "false": 1, "undecided": 3}


def commands(cli, *path):
    listed = re.search(r"^Commands:\n((?:  .*\n)+)", cli(*path, "--help"), re.M)
    if not listed:
        return [" ".join(path)]
    names = set(re.findall(r"^  (\S+)", listed[1], re.M)) - ONLY_IN_A_SHELL
    return [command for name in names for command in commands(cli, *path, name)]


def keywords(function):
    for name, parameter in inspect.signature(function).parameters.items():
        is_group = parameter.kind == parameter.VAR_KEYWORD
        yield from typing.get_args(parameter.annotation)[0].__annotations__ if is_group else [name]


def test_every_command_has_a_function(cli):
    assert sorted(commands(cli)) == sorted(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_has_a_keyword(cli, command):
    flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", cli(*command.split(), "-h"), re.M)
    wanted = {FLAGS.get(flag, flag.replace("-", "_")) for flag in flags}
    known = {keyword for function in COMMANDS[command] for keyword in keywords(function)}
    assert "help" in flags
    assert {name for name in wanted if isinstance(name, str)} <= known


def case(function, *words, **options):
    return pytest.param(function, words, options, id=f"{function.__name__} {options}")


CASES = [
    case(sedaps.examples),
    case(sedaps.play, example="loop-520", at=10**18),
    case(sedaps.play, example="spivey-52"),
    case(sedaps.play, example="loop-520", forgive=True),
    case(sedaps.play, example="turn-85", forgive_at_most=1, marker="AC"),
    case(sedaps.play, "6 0 1 | 2 10 7 3 | 4 8 11 5 9", low_wins=True, after=2, face_down=True),
    case(sedaps.play, "1 2\n4 3\n5 6", layout="columns"),
    case(sedaps.play, record="3.14", scale=2, swap=(50, 51), seed=3, index=2, shuffle="python"),
    case(sedaps.play, deck="3 1 4 5 9 2 6", players=2),
    case(sedaps.play, seed=1, cards=254, players=2, budget=1),
    case(sedaps.play, example="finish-144", swap=("KS", "10D"), account=True),
    case(sedaps.play, "A K 10 2 | A 3 9 9", war=1, short="draw", ace="high"),
    case(sedaps.play, seed=5, rule="classic", pickup="reshuffle", after=40, at=9),
    case(sedaps.play, "0,1,2\n7,5,9\n4,8,6", skip="header", pickup="random", pickup_seed=2**64 - 1),
    case(sedaps.survey, deals=2000, rule="classic", holding="A A A A | K K Q Q 5 5 2 2 2"),
    case(sedaps.survey, deals=2000, rule="bataille", cards=12, suits=3, short="draw"),
    case(sedaps.survey, deals=3000, seed=5),
    case(sedaps.survey, deals=500, players=4, forgive=True, threads=1),
    case(sedaps.survey, deals=50, cards=254, players=2, turn_limit=10),
    case(sedaps.encode_record, "14.134725141735", explain=True),
    case(sedaps.decode_record, " ".join(sedaps.encode_record(1729, scale=0).cards), scale=0),
    case(sedaps.past, example="turn-32"),
    case(sedaps.past, example="turn-85"),
    case(sedaps.past, example="turn-85", any_turn=True, budget=1, threads=1),
    case(sedaps.reach, example="turn-32", sample=True, sample_seed=4),
    case(sedaps.reach, example="turn-32", any_turn=True, count=True),
    case(sedaps.reach, example="turn-85", any_turn=True, count=True, budget=1, threads=1),
    case(sedaps.reach, example="witness", turn=40),
    case(sedaps.reach, "6 0 1 | 2 10 7 3 | 4 8 11 5 9"),
    case(sedaps.find, pasts=3, all_fair=True, seed=7, cards=15),
    case(sedaps.extend, seed=1, cards=9, width=8),
    case(sedaps.encode_history, seed=7, turns=30, compact=True),
    case(sedaps.decode_history, "| 5 3 2 | 6 4 1", turns=2, bits="0000"),
    case(sedaps.census, cards=9, by_period=True, method="forward"),
    case(sedaps.census, cards=6, audit=True),
    case(sedaps.census, cards=5, players=2, states=True, no_longest=True),
    case(sedaps.census, cards=15, budget=1, threads=1),
    case(sedaps.censuses, cards=range(1, 10), players=2, bfile="loop"),
    case(sedaps.estimate_census, cards=12),
    case(sedaps.loops, cards=36, fair=True),
    case(sedaps.loops, cards=12, all=True),
    case(sedaps.loops, cards=13, max_word=6, symmetric=True),
    case(sedaps.loops, cards=21, players=2, periods=True),
    case(sedaps.atlas, cards=range(9, 13), complete=True),
    case(sedaps.census, rule="bataille", cards=8, short="draw", by_length=True, by_winner=True),
    case(sedaps.censuses, cards=(5, 7), players=2, pickup="loser", csv=True),
    case(sedaps.loops, rule="bataille", cards=12, max_word=8, max_ties=2),
    case(sedaps.atlas, cards=(5, 7), players=2, pickup="loser"),
    case(sedaps.extend, seed=1, cards=12, rule="bataille", width=8, changes=3),
    case(sedaps.build_loop, packets=(2, 2, 12), word="ACB"),
    case(sedaps.reproduce, only="record"),
]


def command_line(function, words, options):
    (command,) = (name for name, functions in COMMANDS.items() if function in functions)
    line = [*command.split(), *words, *["--estimate"] * (function is sedaps.estimate_census)]
    for key, value in options.items():
        line.append("--as" if key == "layout" else f"--{key.replace('_', '-')}")
        if isinstance(value, range):
            line.append(f"{value[0]}..{value[-1]}")
        elif value is not True:
            line.append(",".join(map(str, value)) if isinstance(value, tuple) else value)
    return line


def has_type(value, kind):
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        return any(has_type(value, each) for each in inner)
    if origin is typing.Literal:
        return value in inner
    if origin is tuple:
        return type(value) is tuple and all(has_type(item, inner[0]) for item in value)
    return type(value) is (origin or kind)


def assert_holds(value, data):
    """Checks that ``value`` has every key of its JSON, with the type that it promises."""
    if isinstance(value, sedaps.Position):
        assert [list(hand) for hand in value.hands] == (data["hands"] if isinstance(data, dict) else data)
        assert isinstance(data, list) or dataclasses.asdict(value.rule) == data["rule"]
    elif dataclasses.is_dataclass(value):
        hints = typing.get_type_hints(type(value))
        names = {key_of(name): name for name in hints}
        assert data.keys() <= names.keys(), f"{type(value).__name__} lacks a key"
        for name, kind in hints.items():
            assert has_type(getattr(value, name), kind), f"{type(value).__name__}.{name}"
        for key, item in data.items():
            assert_holds(getattr(value, names[key]), item)
    elif isinstance(value, tuple):
        for pair in zip(value, data, strict=True):
            assert_holds(*pair)
    elif isinstance(value, dict):
        assert {str(key): str(count) for key, count in value.items()} == data
    elif isinstance(value, Decimal):
        assert value == Decimal(data)
    else:
        assert value == data or (type(value) is int and str(value) == data)


@pytest.mark.parametrize(("function", "words", "options"), CASES)
def test_answers_agree(cli, function, words, options):
    answer, line = function(*words, **options), command_line(function, words, options)
    code = EXIT_CODES[answer.status]
    assert answer.json == json.loads(cli(*line, "--json", code=code))
    assert answer.text == cli(*line, code=code)
    assert_holds(answer, answer.json)
    assert answer.certificate is None or sedaps.verify(answer.certificate)


@pytest.mark.parametrize(("period", "status"), [(520, "answered"), (1040, "false")])
def test_verdicts_agree(cli, tmp_path, period, status):
    file = tmp_path / "loop.json"
    sedaps.play(example="loop-520").save_certificate(file)
    file.write_text(file.read_text().replace('"period":520', f'"period":{period}'))
    verdict = sedaps.verify(file)
    assert verdict == sedaps.verify(str(file)) == sedaps.verify(file.read_text())
    (expected,) = json.loads(cli("verify", file, "--json", code=EXIT_CODES[status]))["files"]
    assert expected.pop("file") == str(file)
    assert (verdict.status, bool(verdict)) == (status, status == "answered")
    assert_holds(verdict, expected)


def test_proofs_and_ledgers_are_checked(tmp_path):
    census = sedaps.census(9, players=2)
    assert sedaps.verify(census)
    assert sedaps.verify(sedaps.past(example="witness"))
    whole = sedaps.job(sedaps.verify, census.prove())
    assert sedaps.merge(whole.shard(1, 2), whole.shard(2, 2)).valid is True
    spot = sedaps.verify(census, sample=1, sample_seed=3)
    assert (spot.valid, spot.spot_check.cases, spot.spot_check.seed) == (None, 1, 3)
    game, file = sedaps.play(seed=1, rule="bataille", cards=12), tmp_path / "ledger.csv"
    game.save_ledger(file)
    assert sedaps.verify(file.read_text())
    assert sedaps.position(file) == game.start


def test_streams_agree(cli):
    text = "3 | 1 2\n\n# a comment\n1 | 1\n6 0 1 | 2 10 7 3 | 4 8 11 5 9\n"
    pairs = [
        (
            sedaps.play(example="loop-520", forgive=True).trace(),
            cli("play", "--example", "loop-520", "--forgive", "--trace", "--json"),
        ),
        (
            sedaps.play(seed=1, cards=16, rule="classic", pickup="reshuffle").trace(),
            cli("play", "--seed", 1, "--cards", 16, "--rule", "classic", "--pickup", "reshuffle", "--trace", "--json"),
        ),
        (
            sedaps.play("3 1 | 2").trace(labels="14134725141735000000 21"),
            cli("play", "3 1 | 2", "--trace", "--json", "--labels", "-", stdin="14134725141735000000 21"),
        ),
        (
            sedaps.list_deals(seed=1, cards=9, after=5),
            cli("reach", "--seed", 1, "--cards", 9, "--after", 5, "--list", "--json"),
        ),
        (
            sedaps.play_lines(text, forgive=True, at=3),
            cli("play", "--batch", "-", "--forgive", "--at", 3, "--json", stdin=text, code=2),
        ),
    ]
    for items, printed in pairs:
        assert printed
        assert_holds(tuple(items), [json.loads(line) for line in printed.splitlines()])


def test_charts_agree_as_png(cli, tmp_path):
    charts = {("play", "--seed", 1): sedaps.play(seed=1).plot(), ("survey", "--deals", 99): sedaps.survey(99).plot()}
    for line, chart in charts.items():
        cli(*line, "--plot", tmp_path / "file.png")
        chart.save(tmp_path / "ours.PNG")
        assert (tmp_path / "ours.PNG").read_bytes() == (tmp_path / "file.png").read_bytes(), line


def test_files_agree(cli, tmp_path):
    game, file = sedaps.play(example="finish-144"), tmp_path / "file"
    writers = {
        ("play", "--example", "finish-144", "--ledger"): game.save_ledger,
        ("play", "--example", "finish-144", "--plot"): game.plot().save,
        ("census", "--cards", 7, "--certificate"): sedaps.census(7).save_certificate,
        ("play", f"{2**64 - 1} | 1", "--certificate"): sedaps.play([[2**64 - 1], [1]]).save_certificate,
        ("survey", "--deals", 999, "--plot"): sedaps.survey(999).plot().save,
        ("survey", "--deals", 9999, "--shard", "2/3", "--out"): sedaps.job(sedaps.survey, 9999).shard(2, 3).save,
        ("print", "record", "2.5", "--paper", "letter", "--out"): lambda path: path.write_bytes(
            sedaps.pdf("record", "2.5", paper="letter")
        ),
        ("print", "deal", "A K | 2 A", "--rule", "classic", "--out"): lambda path: path.write_bytes(
            sedaps.pdf("deal", "A K | 2 A", rule="classic")
        ),
        ("print", "worksheet", "--groups", 2, "--seed", 5, "--out"): lambda path: path.write_bytes(
            sedaps.pdf("worksheet", groups=2, seed=5)
        ),
    }
    for line, write in writers.items():
        cli(*line, file)
        write(tmp_path / "ours")
        read = json.loads if line[-1] == "--certificate" else bytes
        assert read((tmp_path / "ours").read_bytes()) == read(file.read_bytes()), line
