"""A seed keeps its deals for good. If one of these fails, mend the code and not the test."""

import pytest

import spadeslib as sp
from spadeslib.bots.play_out import seat_streams
from spadeslib.rules import seeds

DEALS = [
    (
        0,
        "standard",
        0,
        2,
        [
            "KS 8S 3S KH JH 9H 5H AD KD QD 6C 3C 2C",
            "AS QS JS TS 2S AH 6H 4H 2H 5D JC 8C 5C",
            "9S 7S 6S QH TD 6D 4D 3D AC KC TC 9C 7C",
        ],
    ),
    (
        7,
        "standard",
        1,
        1,
        [
            "KS QS 6S TH 9H 7H 6H 5H JD 7D 4D 6C 5C",
            "7S KH QH QD 9D 8D 6D 5D KC 8C 7C 3C 2C",
            "JS TS 8S 5S 4S AH 4H 2H AD JC TC 9C 4C",
        ],
    ),
    (
        -1,
        "joker_deuce",
        0,
        0,
        [
            "AS 4S AH QH 8H 6H 4H 3H AD 3D QC 7C 5C",
            "BJ KS JS 9S 7S 5S KH QD 6D JC TC 6C 4C",
            "QS 8S 3S TH 7H 5H KD TD 7D 5D AC 3C 2C",
        ],
    ),
    (
        128,
        "standard",
        0,
        3,
        [
            "AS 9S 7S 4S KH 7H 5H 2H QD JD 7D 5D 2C",
            "2S AH QH JH 8H 3H TD 9D 8D 6D 4D KC 5C",
            "QS JS TS 8S 6S 5S 3S AD 2D 9C 8C 4C 3C",
        ],
    ),
    (
        2**255,
        "cutthroat",
        2,
        0,
        [
            "KS QS JS 9S 8S 5S 2S 9H 8H 4H 2H QD 2D AC KC 8C 5C",
            "AS 6S 3S AH KH QH JH 6H 5H 3H 7D 6D 5D JC 9C 7C 3C",
        ],
    ),
]


@pytest.mark.parametrize(("seed", "preset", "number", "dealer", "hands"), DEALS)
def test_a_seed_keeps_its_deals(seed, preset, number, dealer, hands):
    game = sp.new_game(sp.PRESETS[preset].replace(target=10_000), seed=seed)
    for _ in range(number):
        game = sp.play_out(game, "random", seed=0, until="hand")
    game = sp.deal(game)
    assert (game.dealer, [str(hand) for hand in game.hands[:-1]]) == (dealer, hands)


def test_a_seed_keeps_the_rest_of_a_partly_given_deal():
    game = sp.deal(sp.new_game(seed=7), {1: "AKQJT98765432..."})
    assert str(game.hands[2]) == "KH JH 5H 2H QD JD 2D AC TC 7C 4C 3C 2C"


def test_a_simulation_keeps_the_seeds_of_its_games():
    summary = sp.simulate(sp.Rules(max_hands=1), "random", games=2, seed=7)
    assert [summary.game(number).seed for number in range(2)] == [
        4632288575491688203,
        4615341239282069739,
    ]


def test_a_seed_keeps_the_seats_streams():
    assert [rng.getrandbits(64) for rng in seat_streams(7, 2)] == [
        11750330605784605512,
        256612433848840630,
    ]


def test_a_stream_moves_on_to_another_key_instead_of_repeating():
    assert seeds.draw(7, 2**32) == seeds.draw(7 + 2**32, 0) != seeds.draw(7, 0)
