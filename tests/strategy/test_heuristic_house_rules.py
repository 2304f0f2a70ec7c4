"""The heuristic uses each house rule as a sensible player would."""

import random

import pytest
from helpers.games import after_bids, after_cards, dealt, endgame

import spadeslib as sp
from spadeslib.bots import HeuristicBot, SearchBot

pytestmark = pytest.mark.usefixtures("compiled_engine")

HEURISTIC = HeuristicBot()
SAFE_NIL, POOR = ".6432.5432.65432", ".QJT9.JT98.JT987"
LAST_SET = sp.Standing(sets=1)


def choice(game, bot=HEURISTIC):
    return str(bot(sp.view(game, game.turn), random.Random(1)))


def closing_bid(hand, opening, **options):
    return choice(after_bids(dealt({2: hand}, "tournament", **options), opening))


@pytest.mark.parametrize("bot", [HEURISTIC, SearchBot()], ids=repr)
@pytest.mark.parametrize(("top", "action"), [("AS", "keep"), ("JS", "keep"), ("3H", "discard")])
def test_it_keeps_good_cards_in_the_draw(bot, top, action):
    game = sp.new_game("two_handed", seed=1)
    rest = sp.view(sp.deal(game), None).unseen - [top]
    assert choice(sp.deal(game, stock=[top, *rest]), bot) == action


@pytest.mark.parametrize("habit", ["keep", "discard"])
def test_its_draw_beats_a_fixed_habit(habit):
    def thoughtless(view, rng):
        return habit if view.phase == "drawing" else HEURISTIC(view, rng)

    assert sp.simulate("two_handed", ["heuristic", thoughtless], games=4, seed=1).wins == (4, 0)


@pytest.mark.parametrize(("preset", "seats"), [("two_handed", 2), ("tournament", 4)])
def test_its_bids_are_close_to_the_tricks_that_it_takes(preset, seats):
    summary = sp.simulate(preset, "heuristic", games=15, seed=1, engine="python")
    rows = list(summary.hand_rows(engine="python"))
    bid = sum(
        int(row[f"bid_{n}"].replace("zero", "0").replace("nil", "0"))
        for row in rows
        for n in range(seats)
    )
    assert 10 < bid / len(rows) < 13


def test_its_bids_stay_close_when_it_does_not_see_its_discards():
    rules = sp.Rules(mode="two_handed", draw_discard="unseen")
    summary = sp.simulate(rules, "heuristic", games=10, seed=1)
    assert summary.unfinished == 0
    assert summary.sides[0].set_rate.value < 0.25


def test_two_handed_it_does_not_take_short_suits_to_make_high_cards_safe_for_nil():
    assert choice(dealt({0: "32.AKQ2.AKQ.AKQ2"}, "two_handed")) != "nil"
    assert choice(dealt({0: ".5432.5432.65432"}, "two_handed")) == "nil"


def test_it_closes_with_zero_only_on_a_weak_hand():
    assert closing_bid("43.8543.7543.632", 5) == "zero"
    assert int(closing_bid("AKQJ2.AK3.A43.32", 2, sets_to_lose=None)) >= 5


def test_it_stretches_to_ten_for_its_value_and_not_against_its_penalty():
    def reaches(**options):
        hand = "AKQ43.A43.K43.43"
        return 7 + int(closing_bid(hand, 7, sets_to_lose=None, **options))

    plain = reaches(ten_for_200=False)
    assert plain < 10 <= reaches(ten_for_200=False, ten_value=300)
    assert reaches(ten_for_200=False, ten_value=300, ten_penalty=1000) < 10


@pytest.mark.parametrize("prize", [{"boston_bid_value": 1000}, {"boston_wins": "when_bid"}])
def test_it_bids_every_trick_for_a_prize(prize):
    def bid(**options):
        return int(closing_bid("AKQJ2.AK3.AK3.A3", 7, sets_to_lose=None, **options))

    assert bid() < bid(**prize) == 6


def test_it_bids_less_on_its_last_set():
    def total(**options):
        games = (dealt(rules="tournament", seed=seed, **options) for seed in range(30))
        return sum(tricks(after_bids(g, 4)) for g in games)

    def tricks(game):
        return HEURISTIC(sp.view(game, game.turn), None).tricks

    assert total(start=[LAST_SET, sp.Standing()]) < total() < total(sets_to_lose=None)


def test_it_bids_less_after_a_set_when_two_in_a_row_lose():
    def total(run):
        start = [sp.Standing(sets_in_a_row=run), sp.Standing()]
        rules = sp.PRESETS["tournament"].replace(sets_to_lose=None, sets_in_a_row_to_lose=2)
        return sum(
            int(choice(after_bids(dealt(None, rules, start, n), 4)).replace("zero", "0"))
            for n in range(30)
        )

    assert total(1) < total(0)


@pytest.mark.parametrize(
    ("hand", "points", "bid"),
    [
        ("432.5432.432.432", [0, 0], "4"),  # The most that is still thrown in, with no trick.
        ("AKQJT98.AK2.32.2", [0, 0], "8"),
        ("AKQJT98.AK2.32.2", [300, 450], "4"),  # It is enough to win.
    ],
)
def test_as_last_bidder_it_weighs_a_hand_thrown_in(hand, points, bid):
    game = dealt({3: hand}, start=map(sp.Standing, points), nil=False, min_table_bid=11)
    assert choice(after_bids(game, 2, 2, 2)) == bid


def test_it_does_not_throw_in_a_hand_that_gives_the_game_away():
    start = [sp.Standing(440), sp.Standing(300)]
    game = after_bids(
        dealt({3: "AK2.A432.432.432"}, start=start, nil=False, min_table_bid=11), 3, 1, 3
    )
    assert sp.bid(game, choice(game)).phase == "playing"


def test_it_bids_blind_when_that_pays():
    def call(lowest, start=None, **options):
        options |= {"blind_bid_min": lowest, "blind_bid_deficit": 0, "double_nil": False}
        return choice(dealt(start=start, **options))

    assert call(7) == "look"
    assert call(4, blind_bid_loss="single", bag_limit=None).startswith("blind")
    assert call(7, [sp.Standing(390), sp.Standing(460)], blind_bid_loss="single") == "blind 7"


def test_it_bids_blind_after_low_bids_and_looks_after_high_ones():
    def call(*bids):
        start = [sp.Standing(100), sp.Standing()]
        game = dealt(start=start, blind_bid_min=6, double_nil=False, bid_order="by_side")
        return choice(after_bids(game, *bids))

    assert call(2, 1).startswith("blind")
    assert call(4, 4) == "look"


def test_it_calls_a_misdeal_unless_it_has_a_good_nil_or_a_strong_partner():
    def call(hand, *bids, **options):
        return choice(
            after_bids(dealt({len(bids): hand}, "short", misdeal="no_spades", **options), *bids)
        )

    assert call(POOR) == call(SAFE_NIL, nil=False) == "misdeal"
    assert call(SAFE_NIL) == "nil"
    assert call(POOR, 9, 1) != "misdeal"


def test_it_is_slower_to_join_a_nil_when_both_fail_together():
    def nils(partner_nils):
        options = {"nil_value": 400, "partner_nils": partner_nils}
        hands = [
            f"{spades}.{side}.5432.5432"
            for spades in ("2", "5", "9")
            for side in ("5432", "7432", "9732")
        ]
        games = (after_bids(dealt({2: hand}, "short", **options), "nil", 3) for hand in hands)
        return [choice(game) for game in games].count("nil")

    assert nils("together") < nils("separate")


def last_to_play(bids, tricks_won, **options):
    """Seat 3 may take the trick with AH, or lose it with 2H."""
    game = endgame("5H 2C", "3H 3C", "7H 4C", "AH 2H", bids=bids, tricks_won=tricks_won, **options)
    return choice(after_cards(game, "5H 3H 7H"))


@pytest.mark.parametrize(("partner_nils", "card"), [("separate", "2H"), ("together", "AH")])
def test_it_gives_up_a_nil_that_its_partner_has_lost(partner_nils, card):
    assert last_to_play([5, "nil", 6, "nil"], [5, 1, 5, 0], partner_nils=partner_nils) == card


@pytest.mark.parametrize(("bids", "card"), [([2, "zero", 2, 4], "2H"), ([2, "zero", 2, 6], "AH")])
def test_zero_adds_nothing_to_the_tricks_that_it_needs(bids, card):
    assert last_to_play(bids, [3, 2, 3, 3], zero_bid=True) == card


@pytest.mark.parametrize(("boston_wins", "card"), [("never", "2H"), ("always", "AH")])
def test_it_plays_on_for_a_boston_that_wins_the_game(boston_wins, card):
    assert last_to_play([2, 4, 2, 4], [0, 6, 0, 5], boston_wins=boston_wins) == card


def test_it_plays_for_tricks_when_the_hand_bids_itself():
    rules = sp.Rules(first_hand="bids_itself")
    hands = ["5H 2C", "3H 3C", "7H 4C", "AH 2H"]
    game = sp.position(
        rules, hands=hands, bids=None, tricks_won=[3, 3, 2, 3], leader=0, spades_broken=False
    )
    assert choice(after_cards(game, "5H 3H 7H")) == "AH"


def test_on_its_last_set_it_makes_its_contract_before_it_attacks_a_nil():
    def card(start):
        hands = ["5H 2C 5C 8C", "3H 3C 6C 9C", "7H 4C 7C TC", "AH 2H 2D 3D"]
        game = endgame(
            *hands, bids=[3, 3, "nil", 4], tricks_won=[3, 3, 0, 3], sets_to_lose=2, start=start
        )
        return choice(after_cards(game, "5H 3H 7H"))

    assert (card(None), card([sp.Standing(), LAST_SET])) == ("2H", "AH")


@pytest.mark.parametrize("preset", ["two_handed", "tournament"])
def test_it_beats_random_play(preset):
    summary = sp.simulate(preset, ["heuristic", "random"], games=100, seed=1, engine="python")
    assert summary.wins[0] >= 99


def test_the_heuristic_makes_a_forced_lead_however_little_it_appeals():
    # It would never choose to lead its last two trumps while eleven are unseen.
    game = after_bids(dealt(["53.AKQJT987654..", "..AKQJT98765432."], "two_handed"), 13, 1)
    for _ in range(22):
        game = sp.play(game, sp.legal_plays(game)[0])
    seen = sp.view(game, 0)
    assert HeuristicBot()(seen, None) in seen.legal_actions == tuple(sp.CardSet("5S 3S"))
