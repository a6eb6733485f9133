"""Data frames and arrays mean what their CSV files mean."""

import numpy as np
import pandas as pd
import pytest

import sedaps


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (pd.DataFrame({"P1": [0, 3, 5], "P2": [1, 2, None]}), {}),
        (pd.DataFrame({"Player 2": pd.array([1, 2, None]), "Player 1": [0, 3, 5]}).set_axis([9, 4, 7]), {}),
        (pd.DataFrame({"Ann": [0, 3, 5], "Ben": [1, 2, None]}), {"layout": "columns"}),
        (pd.DataFrame({"P1": [[0, 3, 5]], "P2": ["1 2"]}), {}),
        (pd.DataFrame([[0, 3, 5], [1, 2, None]]), {}),
        (pd.DataFrame([[0, 3, 5], [1, 2, None]], columns=[7, 8, 9]), {}),
        (pd.DataFrame([[1, 2, None], [0, 3, 5]], index=["P2", "P1"]), {}),
        (pd.DataFrame([[0, 1], [3, 2], [5, None]]), {"layout": "columns"}),
        (pd.DataFrame({"card": [0, 1, 3, 2, 5]}), {"players": 2}),
        (pd.DataFrame([0, 1, 3, 2, 5]), {"players": 2}),
        (pd.Series([0, 1, 3, 2, 5]), {"players": 2}),
        ({"P1": [0, 3, 5], "P2": np.array([1, 2])}, {}),
        ([[0, 1, 3], [2, 5]], {"layout": "deck", "players": 2}),
    ],
)
def test_a_table_is_one_position(table, options):
    assert str(sedaps.position(table, **options)) == "0 3 5 | 1 2"


def test_layout_applies_to_arrays():
    assert str(sedaps.position(np.array([[1, 2], [3, 4], [5, 6]]), layout="columns")) == "1 3 5 | 2 4 6"
    assert str(sedaps.position(np.array([(1, 2), (3, 4)], dtype=[("P1", int), ("P2", int)]))) == "1 3 | 2 4"


def test_names_above_columns_are_not_guessed_at():
    with pytest.raises(sedaps.PositionError, match='layout="columns"'):
        sedaps.play(pd.DataFrame({"Ann": [5, 3], "Ben": [4, 2]}))
    with pytest.raises(sedaps.InputError, match="play_lines"):
        sedaps.play_batch(pd.DataFrame({"P1": [5, 3], "P2": [4, 2]}))


def test_a_frame_of_games_is_played_row_by_row():
    decks = sedaps.deal(30, cards=9)
    expected = list(enumerate(sedaps.play_batch(decks)["turns"].tolist(), 1))
    numbered = pd.DataFrame(decks).add_prefix("c")
    hands = pd.DataFrame({f"P{seat + 1}": decks[:, seat::3].tolist() for seat in range(3)})
    for games in [decks, pd.DataFrame(decks), numbered.assign(seed=3), hands]:
        assert [(line.line, line.turns) for line in sedaps.play_lines(games)] == expected
    assert list(enumerate(sedaps.play_batch(numbered)["turns"].tolist(), 1)) == expected


def test_a_header_holds_for_a_long_iterator():
    lines = sedaps.play_lines(["index,cards", *(f"{index},2 | 1" for index in range(10_000))])
    assert [(line.line, line.winner) for line in lines] == [(number, 1) for number in range(2, 10_002)]


def test_numbers_past_a_double_come_back_as_integers():
    game = sedaps.play([[2**64 - 1], [1]], at=1)
    (line,) = sedaps.play_lines([game.start], at=1)
    assert game.end.hands == line.state.hands == list(game.trace())[-1].state.hands == ((2**64 - 1, 1), ())
    assert sedaps.survey(1, index=2**64 - 1, players=2).longest.index == 2**64 - 1
