"""Arrays and lines, against the plain rule."""

import csv
import itertools
import random

import numpy as np
import pandas as pd
import pytest

import sedaps

KEYS = ["outcome", "turns", "winner", "entry", "period", "live"]


def plain_fate(hands):
    """The rule, one turn at a time, with a ledger of every state."""
    hands, seen = [list(hand) for hand in hands], {}
    for turn in itertools.count():
        live = [seat for seat, hand in enumerate(hands) if hand]
        if len(live) == 1:
            return "finish", turn, live[0] + 1, None, None, None
        entry = seen.setdefault(tuple(map(tuple, hands)), turn)
        if entry < turn:
            return "loop", None, None, entry, turn - entry, len(live)
        best = live.index(max(live, key=lambda seat: hands[seat][0]))
        hands[live[best]] += [hands[seat].pop(0) for seat in live[best:] + live[:best]]


def rows(fates):
    return list(zip(*(fates[key].tolist() for key in KEYS), strict=True))


@pytest.mark.parametrize(("players", "cards"), [(2, 1), (2, 10), (2, 13), (3, 14), (4, 17), (6, 20)])
def test_decks_follow_the_rule(players, cards):
    decks = sedaps.deal(200, players=players, cards=cards)
    expected = [plain_fate(deck[seat::players] for seat in range(players)) for deck in decks.tolist()]
    assert rows(sedaps.play_batch(decks)) == expected


@pytest.mark.parametrize("top", [12, 255, 257, 2**63])
@pytest.mark.parametrize("low_wins", [False, True])
def test_uneven_hands_of_any_numbers_follow_the_rule(top, low_wins):
    chance, array, expected = random.Random(top), np.full((300, 3, 11), -1), []
    for row in array:
        cards = chance.sample([0, *range(top - 11, top)], chance.randint(1, 11))
        first, second = sorted(chance.choices(range(len(cards) + 1), k=2))
        hands = cards[:first], cards[first:second], cards[second:]
        for place, hand in zip(row, hands, strict=True):
            place[: len(hand)] = hand
        expected.append(plain_fate([-card if low_wins else card for card in hand] for hand in hands))
    assert rows(sedaps.play_batch(array, low_wins=low_wins)) == expected


def unaligned(decks):
    array = np.zeros(decks.size * 4 + 1, np.uint8)[1:].view(np.int32).reshape(decks.shape)
    array[:] = decks
    return array


LAYOUTS = {
    **{code: lambda decks, code=code: decks.astype(code) for code in [*np.typecodes["AllInteger"], ">i4", ">u8"]},
    "fortran": np.asfortranarray,
    "strided": lambda decks: np.repeat(decks, 2, axis=1)[:, ::2],
    "reversed": lambda decks: decks[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": unaligned,
    "huge": lambda decks: decks.astype(np.uint64) + np.uint64(2**63),
    "hands": lambda decks: decks.reshape(-1, 17, 3).transpose(0, 2, 1),
    "lists": np.ndarray.tolist,
    "pandas": pd.DataFrame,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_type_and_memory_order(layout):
    decks = sedaps.deal(2500)
    assert rows(sedaps.play_batch(LAYOUTS[layout](decks))) == rows(sedaps.play_batch(decks, threads=1))


def test_a_batch_is_the_survey_row_by_row(cli, tmp_path):
    dealing = {"seed": 9, "index": 70, "players": 4, "face_down": True, "low_wins": True}
    flags = ["--seed", 9, "--index", 70, "--players", 4, "--face-down", "--low-wins", "--forgive-at-most", 1]
    cli("survey", "--deals", 5000, *flags, "--rows", tmp_path / "rows.csv")
    expected = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    decks = sedaps.deal(5000, **dealing)
    fates, names = sedaps.play_batch(decks, players=4, forgive_at_most=1), np.array(sedaps.card_names(**dealing))
    for key in expected[0].keys() - {"index", "cards", "top_cards"}:
        assert ["" if cell is None else str(cell) for cell in fates[key].tolist()] == [row[key] for row in expected]
    dealt = [" | ".join(" ".join(deck[seat::4]) for seat in range(4)) for deck in names[decks]]
    assert dealt == [row["cards"] for row in expected]


def test_pandas_leaves_out_what_does_not_apply():
    frame, survey = pd.DataFrame(sedaps.play_batch(sedaps.deal(3000))), sedaps.survey(3000)
    assert frame.outcome.value_counts().to_dict() == {"loop": survey.loop, "finish": survey.finish}
    assert frame.turns.mean() == pytest.approx(survey.turns.mean)
    assert frame.period.value_counts().to_dict() == survey.periods


def test_a_limit_is_undecided():
    fates = sedaps.play_batch(sedaps.deal(5, cards=254, players=2), players=2, turn_limit=10)
    assert rows(fates) == [("undecided", *[None] * 5)] * 5


def test_an_empty_batch():
    assert rows(sedaps.play_batch(np.empty((0, 51), int))) == []


@pytest.mark.parametrize(("card", "cause"), [(-1, "-1 is not a card"), (None, "appears twice: hand 1, card 1 and")])
@pytest.mark.parametrize("row", [0, 2048, 4999])
@pytest.mark.parametrize("offset", [0, 1000])
def test_the_first_bad_row_is_named(row, card, cause, offset):
    decks = sedaps.deal(5000).astype(int) + offset
    decks[row:, 50] = decks[row:, 0] if card is None else card
    with pytest.raises(sedaps.PositionError, match=f"^row {row}: .*{cause}"):
        sedaps.play_batch(decks)


@pytest.mark.parametrize(
    ("games", "options", "cause"),
    [
        ([[1.0, 2.0, 3.0]], {}, "not float64"),
        ([["AS", "2S"]], {}, "holds integers"),
        ([1, 2, 3], {}, "shape"),
        ([[1, 2, 3], [1, 2]], {}, "differ in shape"),
        (np.ma.masked_equal([[1, 2, 3]], 2), {}, "masked"),
        ([[[1], [2]]], {"players": 3}, "players is 3"),
        ([[1, 2, 3]], {"players": 1e12}, "2 to 6 players"),
        ([[[1]] * 7], {}, "2 to 6 players"),
        ([list(range(256))], {}, "1 to 255 cards"),
        ([[list(range(128)), list(range(128, 256))]], {}, "row 0: .*1 to 255 cards"),
        ([[[-1], [-1]]], {}, "row 0: .*1 to 255 cards"),
        ([[[-1, 1], [2, 3]]], {}, "row 0: -1 is not a card"),
    ],
)
def test_bad_batches(games, options, cause):
    with pytest.raises(sedaps.InputError, match=cause):
        sedaps.play_batch(games, **options)


def test_lines_stream_from_an_endless_iterator():
    lines = sedaps.play_lines(itertools.cycle(["3 | 1 2\n", "", [[1], [2]], "x | y"]))
    last = list(itertools.islice(lines, 15_000))[-3:]
    assert [(line.line, line.winner) for line in last] == [(19_997, 1), (19_999, 2), (20_000, None)]
    assert "is not a card" in last[-1].error


def test_lines_keep_a_positions_rule():
    start = sedaps.position(example="spivey-52")
    (line,) = sedaps.play_lines([start], at=0)
    assert (line.period, line.state) == (31_920, start)


def test_lines_from_a_spreadsheets_file(tmp_path):
    (tmp_path / "deals.txt").write_text("1 | 2\r\nK♠ | A♣\r\n", encoding="utf-16")
    assert [line.winner for line in sedaps.play_lines(tmp_path / "deals.txt")] == [2, 1]
