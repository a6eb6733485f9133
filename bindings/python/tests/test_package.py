"""Positions, errors, interrupts, and the examples in the documentation."""

import _thread
import doctest
import importlib
import itertools
import pickle
import pkgutil
import threading
import time
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT
from IPython.core.formatters import DisplayFormatter

import sedaps


def test_docstrings():
    modules = [importlib.import_module(f"sedaps.{module.name}") for module in pkgutil.iter_modules(sedaps.__path__)]
    results = [doctest.testmod(module) for module in [sedaps, *modules]]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_every_way_to_write_a_position(tmp_path):
    (tmp_path / "hands.csv").write_text("1,4\n2,5\n3,6\n", encoding="utf-16")
    ways = ["1 4 | 2 5 | 3 6", [[1, 4], [2, 5], [3, 6]], range(1, 7), np.arange(1, 7), [np.int8(1), 2, 3, 4, 5, 6]]
    expected = sedaps.Position(((1, 4), (2, 5), (3, 6)))
    assert {sedaps.position(way) for way in [*ways, expected, str(expected)]} == {expected}
    assert sedaps.position(tmp_path / "hands.csv", layout="hands") == expected


@pytest.mark.parametrize("text", ["9 2 6 | | 5 8", "| 1 2 |", "10D AC | 4S"])
def test_a_position_prints_as_it_is_read(text):
    assert str(sedaps.position(text)) == text


def test_a_position_keeps_its_turn_and_its_rule():
    present = sedaps.position(seed=3, low_wins=True).after(10).after(20)
    assert (present, present.turn) == (sedaps.position(seed=3, low_wins=True, after=30), 30)
    assert sedaps.past(present) == sedaps.past(seed=3, low_wins=True, after=30)
    assert sedaps.position(present, face_down=True).turn is None
    assert sedaps.play(sedaps.play(example="spivey-52", at=5).state).period == 31_920
    assert next(sedaps.list_deals(present)).deal.after(30) == present


def test_a_position_draws_as_cards():
    html = sedaps.position("10D AS | | 4C")._repr_html_()
    assert all(part in html for part in ["10<br>♦", "A<br>♠", "4<br>♣", "Player 3", "no cards"])
    assert "<script>" not in sedaps.Position((("<script>",),))._repr_html_()


def test_jupyter_shows_answers_as_text_and_charts_as_pictures():
    show, game = DisplayFormatter().format, sedaps.play(example="finish-144")
    assert show(game)[0] == {"text/plain": game.text.rstrip()}
    assert "<svg" in show(game.plot())[0]["image/svg+xml"]
    assert "Player 1" in show(game.start)[0]["text/html"]


def test_counts_are_exact_integers():
    assert sedaps.encode_record(10**60 + 1, scale=0).rank == 10**60 + 1
    assert sedaps.encode_record(Decimal("1E-7")).value == Decimal("0.0000001")
    assert sedaps.play(seed=2**64 - 1, index=np.uint64(2**64 - 1), at=1e18).status == "answered"


def test_a_range_of_one_deck_is_still_a_range():
    assert [deck.loop for deck in sedaps.censuses(range(5, 6), players=2).decks] == [30]
    assert [deck.verdict for deck in sedaps.atlas(range(12, 13)).decks] == ["found"]


def test_answers_pickle():
    game = pickle.loads(pickle.dumps(sedaps.play(example="finish-144", progress=lambda _: None)))
    assert len(list(game.trace())) == 145


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: sedaps.play("7C 5D | 7C"), sedaps.PositionError, "7C appears twice: hand 1, card 1 and hand 2"),
        (lambda: sedaps.play([[1, 2.5], [3]]), sedaps.PositionError, "2.5"),
        (lambda: sedaps.play({1, 2, 3}), sedaps.InputError, "not set"),
        (lambda: sedaps.play(), sedaps.InputError, "name a position"),
        (lambda: sedaps.play(Path("absent.txt")), FileNotFoundError, "absent.txt"),
        (lambda: sedaps.play(seed=-1), sedaps.InputError, "seed must be a whole number"),
        (lambda: sedaps.play(seed=1, budget=0.5), sedaps.InputError, "budget must be a whole number"),
        (lambda: sedaps.play(seed=1, forgive="no"), sedaps.InputError, "forgive must be True or False"),
        (lambda: sedaps.play_lines([], seed=1), TypeError, "'seed'"),
        (lambda: sedaps.play(seed=1, shuffle="riffle"), sedaps.InputError, "riffle.*mulberry32"),
        (lambda: sedaps.play(seed=1, checkpoint="a.json"), TypeError, "'checkpoint'"),
        (lambda: sedaps.play(seed=1).save_ledger("absent/a.csv"), FileNotFoundError, "absent/a.csv"),
        (lambda: sedaps.play(seed=1).plot().save("game.jpg"), sedaps.InputError, "SVG"),
        (lambda: sedaps.survey(float("inf")), sedaps.InputError, "deals must be a whole number"),
        (lambda: sedaps.encode_record(0.1), sedaps.InputError, "not exact"),
        (lambda: sedaps.censuses([]), sedaps.InputError, "one size or more"),
        (lambda: sedaps.verify("{}"), sedaps.InputError, "."),
        (lambda: sedaps.verify(sedaps.survey(3)), sedaps.InputError, "nothing for a checker"),
        (lambda: list(sedaps.play_lines(["1\n2"])), sedaps.InputError, "position 1 has several lines"),
        (lambda: list(sedaps.list_deals(example="turn-85", budget=1)), sedaps.UndecidedError, "budget"),
        (lambda: sedaps.job(sedaps.deal, 5), TypeError, "a job needs a command"),
    ],
)
def test_errors_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_stream_is_made_as_it_is_read():
    first = list(itertools.islice(sedaps.list_deals(example="turn-85"), 100))
    assert len({origin.deal for origin in first}) == 100
    assert first[-1].deal.after(85) == sedaps.position(example="turn-85")


def endless_batch(**work):
    decks = np.broadcast_to(sedaps.deal(1, cards=254, players=2), (10**7, 254))
    return sedaps.play_batch(decks, players=2, **work)


@pytest.mark.parametrize(
    "endless",
    [
        lambda **work: sedaps.survey(1e15, **work),
        lambda **work: sedaps.loops(51, fair=True, budget=1e18, **work),
        lambda **work: sedaps.job(sedaps.survey, 1e15, **work).shard(1, 2),
        endless_batch,
    ],
)
def test_long_calls_release_the_gil_and_stop_on_ctrl_c(endless):
    # The call ends only if another Python thread gets to run meanwhile, and its signal is noticed.
    started = threading.Event()
    other = threading.Thread(target=lambda: started.wait(60) and _thread.interrupt_main())
    other.start()
    with pytest.raises(KeyboardInterrupt):
        endless(progress=lambda _: started.set())
    other.join()


def interrupted(call):
    """The processor time that a call takes, when Ctrl-C comes soon after its start."""
    timer, start = threading.Timer(0.2, _thread.interrupt_main), time.process_time()
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        call()
    return time.process_time() - start


def test_ctrl_c_stops_a_replay():
    hands = [[1, 3, 0], [4, 2]]
    claim = {"reach": {"turn": 10**18, "state": hands}}
    certificate = {"format": "sedaps-certificate", "version": 1, "start": hands, "claim": claim}
    assert interrupted(lambda: sedaps.verify(certificate, budget=10**18)) < 1


def test_ctrl_c_does_not_wait_for_a_step_that_cannot_be_cancelled():
    assert interrupted(lambda: sedaps.encode_history(seed=1, cards=254, players=6, turns=1e7)) < 1


def test_progress_ends_at_one(capsys):
    seen = []
    sedaps.survey(20_000, progress=seen.append)
    assert (seen[-1].done, seen[-1].nodes > 0) == (pytest.approx(1), True)
    sedaps.play_batch(sedaps.deal(10), progress=True)
    assert "100%" in capsys.readouterr().err
