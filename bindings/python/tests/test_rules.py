"""House rules, through every door: one game, arrays, lines and shards."""

import copy
import csv
import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest

import sedaps

RULES = [
    {"rule": "classic"},
    {"rule": "classic", "pickup": "reshuffle", "short": "last", "players": 3},
    {"rule": "bataille", "cards": 12, "short": "draw"},
    {"rule": "bataille", "pickup": "sorted", "low_wins": True},
    {"war": 1, "pickup": "seat", "cards": 12, "suits": 3, "players": 4, "face_down": True},
    {"pickup": "loser", "players": 2, "cards": 9},
    {"ace": "high", "low_wins": True},
    {"rule": "classic", "holding": "A A A A | K K Q Q 5 5 2 2 2"},
]


def flags(options):
    words = [[f"--{key.replace('_', '-')}"] + ([] if value is True else [value]) for key, value in options.items()]
    return [word for flag in words for word in flag]


def cells(column):
    return ["" if cell is None else str(cell) for cell in column]


@pytest.mark.parametrize("options", RULES, ids=str)
def test_arrays_and_lines_play_the_surveys_games(cli, tmp_path, options):
    file = tmp_path / "rows.csv"
    cli("survey", "--deals", 60, "--seed", 4, *flags(options), "--rows", file)
    expected = list(csv.DictReader(file.read_text().splitlines()))
    fates = sedaps.play_batch(sedaps.deal(60, seed=4, **options))
    assert fates.keys() - {"live"} == expected[0].keys() - {"index", "cards", "top_cards", "pickup_seed"}
    for key in fates.keys() - {"live"}:
        assert cells(fates[key].tolist()) == [row[key] for row in expected], key
    decks = sedaps.deal(60, seed=4, **options)
    assert [line.turns for line in sedaps.play_lines(decks)] == fates["turns"].tolist()
    assert sedaps.play(decks[7]).turns == sedaps.play(seed=4, index=7, **options).turns
    rule = sedaps.position(seed=4, **options).rule
    for source in [file, file.read_text(), file.read_text().splitlines(), pd.read_csv(file)]:
        lines = list(sedaps.play_lines(source, rule=rule))
        for key in ["outcome", "turns", "winner", "period"]:
            assert cells(getattr(line, key) for line in lines) == [row[key] for row in expected], key


@pytest.mark.parametrize("options", RULES, ids=str)
def test_a_position_keeps_its_rule_and_its_luck(options):
    game = sedaps.play(seed=2, at=3, **options)
    assert game.start == sedaps.position(seed=2, **options)
    assert game.state == game.position == game.start.after(3)
    assert list(game.trace())[-1].state.hands == game.state.hands
    rest, (line,) = sedaps.play(game.state), sedaps.play_lines([game.state], at=0)
    assert (rest.rule, rest.end.hands) == (game.rule, game.end.hands) or rest.period == game.period is not None
    assert (line.turns, line.wars, line.state) == (rest.turns, rest.wars, game.state)


def test_a_trace_tells_a_war():
    _, first, *_ = sedaps.play("5 3 K | 5 2 9 4", war=1).trace()
    assert first.bouts[-1] == (sedaps.Laid(1, ("3",), "K", False), sedaps.Laid(2, ("2",), "9", False))
    assert first.state == sedaps.Position((("5", "3", "K", "5", "2", "9"), ("4",)), war=1)


def test_a_keyword_changes_its_part_of_a_rule():
    start = sedaps.position("1 2 | 3 4", rule="classic")
    assert sedaps.position(start, pickup="seat").rule == sedaps.Rule(war=3, pickup="seat", ace="high")
    assert sedaps.position(start, rule=sedaps.Rule(pickup="seat"), ace="high").rule == sedaps.Rule(
        None, "lose", "seat", "high"
    )


def turns(games, **options):
    return sedaps.play_batch(games, **options)["turns"].tolist()


def test_deals_remember_how_they_were_dealt():
    decks = sedaps.deal(50, rule="classic", cards=24)
    expected, chosen = turns(decks), decks[:, 0] > 2
    for same in [decks.copy(), copy.deepcopy(decks), decks.astype(int), pickle.loads(pickle.dumps(decks))]:
        assert turns(same) == turns(same, rule="classic", players=2) == expected
    assert turns(decks[::-2]) == expected[::-2]
    assert turns(decks[chosen, :]) == np.array(expected)[chosen].tolist()
    assert turns(np.asarray(decks), rule="classic", pickup_seed=decks.pickup_seeds) == expected
    assert {type(chosen), type(decks + 1), type(decks.sum(axis=1))} == {np.ndarray}
    assert isinstance(decks.max(), np.integer)


@pytest.mark.parametrize(
    "options", [{"low_wins": True}, {"ace": "high"}, {"war": 0, "pickup": "latest", "ace": "high"}]
)
def test_a_rule_counts_once_wherever_it_is_given(options):
    ruled, plain = sedaps.deal(40, players=2, **options), sedaps.deal(40, players=2)
    assert turns(ruled) == turns(ruled, **options) == turns(plain, **options) != turns(plain)


def test_rows_of_any_numbers_have_luck_of_their_own():
    rows = np.tile([7, 7, 1, 900, 900, 3, 3, 1], (20, 1))
    expected = [sedaps.play(row, rule="classic", war=0, pickup_seed=5 + i).turns for i, row in enumerate(rows)]
    assert turns(rows, rule="classic", war=0, pickup_seed=5) == expected
    assert len(set(expected)) > 1


def test_a_found_loop_plays_as_found():
    (family, *_) = sedaps.loops(5, players=2, pickup="loser").families
    assert (family.state.pickup, sedaps.play(family.state).period) == ("loser", family.period)
    longest = sedaps.census(8, rule="bataille").longest
    assert sedaps.play(longest.deal).turns == longest.turns


def test_shards_take_a_rule():
    whole = sedaps.job(sedaps.survey, 3000, rule="classic", holding="A A 2 3 | K K Q Q")
    assert sedaps.merge(whole.shard(1, 2), whole.shard(2, 2)) == whole.run()


def test_an_edited_position_is_played_as_edited():
    present = sedaps.position(seed=3).after(10)
    edited = dataclasses.replace(present, hands=present.hands[::-1], pickup="seat")
    assert (sedaps.play(edited, budget=100).start, edited.turn) == (edited, None)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sedaps.play("5 3 | 5 2"), "war="),
        (lambda: sedaps.play("1 | 2", short="last"), "short= .* war="),
        (lambda: sedaps.play("1 | 2", rule="texas"), "texas"),
        (lambda: sedaps.past("1 | 2", rule="classic"), "default rule"),
        (lambda: sedaps.play_batch([[1, 1, 2]]), "row 0: 1 appears twice"),
        (lambda: sedaps.play_batch([[1, 2]], pickup_seed=1), "no luck"),
        (lambda: sedaps.play_batch([[1, 2]], rule="classic", pickup_seed=[1, 2]), "each of the 1 games"),
        (lambda: sedaps.play_batch([[1, 2]], rule="classic", forgive=True), "forgive="),
        (lambda: sedaps.play_batch(np.asarray(sedaps.deal(2, players=2))), "players="),
        (lambda: sedaps.play_batch(sedaps.deal(2), rule="classic"), "players="),
        (lambda: list(sedaps.play_lines("0,1,2\n2,0,1")), 'skip="header"'),
    ],
)
def test_refusals_name_their_keyword(call, cause):
    with pytest.raises(sedaps.InputError, match=cause):
        call()
