"""The PettingZoo environment."""

import random
from functools import partial

import numpy as np
import pytest
from helpers.examples import examples
from helpers.games import ONE_SUIT_EACH, dealt, on_lead
from hypothesis import given
from pettingzoo.test import api_test, seed_test

import spadeslib as sp
from spadeslib import rl, testing

# PettingZoo advises against a dictionary with a mask in any game but those that it ships.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("preset", ["standard", "cutthroat", "suicide", "two_handed", "tournament"])
def test_pettingzoos_own_tests_pass(preset):
    api_test(rl.env(preset, abandon_after=3), num_cycles=300)
    seed_test(partial(rl.env, preset, abandon_after=2), num_cycles=200)


def episode(env, seed):
    """Each seat's return under random play."""
    env.reset(seed=seed)
    rng, returns = random.Random(seed), dict.fromkeys(env.possible_agents, 0)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        returns[agent] += reward
        assert env.observation_space(agent).contains(seen)
        env.step(
            None if terminated or truncated else rng.choice(np.flatnonzero(seen["action_mask"]))
        )
    return list(returns.values())


@examples(10)
@given(testing.rules())
def test_under_any_rules_the_return_is_the_sides_margin(rules):
    env = rl.env(rules, abandon_after=2)
    returns = episode(env, 1)
    points = [standing.points for standing in env.unwrapped.game.sheet.standings]
    assert returns[0] == pytest.approx(points[0] - np.mean(points[1:]))


def test_the_reward_can_be_the_win():
    env = rl.env(sp.Rules(max_hands=2), reward="win")
    returns = episode(env, 1)
    assert returns == [
        1 if seat % 2 == env.unwrapped.game.winning_side else -1 for seat in range(4)
    ]


def observed(game, agent):
    env = rl.SpadesEnv()
    env.game = game
    return {name: array.tolist() for name, array in env.observe(agent).items()}


def test_an_agent_observes_its_own_cards_and_no_others():
    spades, hearts, diamonds, clubs = ONE_SUIT_EACH
    one = on_lead([spades, hearts, diamonds, clubs], seed=1)
    other = on_lead([clubs, hearts, spades, diamonds], seed=2)
    alike = [observed(one, f"seat_{n}") == observed(other, f"seat_{n}") for n in range(4)]
    assert alike == [False, True, False, False]
    assert observed(dealt(seed=1), "seat_0") == observed(dealt(seed=2), "seat_0")  # face down


@examples(60)
@given(testing.games())
def test_the_mask_has_the_legal_actions(game):
    actions = rl.actions(game.rules)
    for seat in (None, *range(game.rules.seats)):
        seen = sp.view(game, seat)
        mask = rl.observation(seen)["action_mask"]
        assert len(mask) == len(actions)
        assert {actions[n] for n in np.flatnonzero(mask)} == set(seen.legal_actions)


def documented_observation(view):
    """The layout in the manual, from the view's public attributes, with the extension apart."""
    rules, me, actions = view.rules, view.seat or 0, rl.actions("two_handed")
    tricks = [(trick.leader, trick.cards) for trick in view.tricks] + [(view.leader, view.trick)]

    def flags(chosen, among=actions[:54]):
        return [each in chosen for each in map(str, among)]

    def card_flags(cards):
        return flags({str(card) for card in cards})

    row = flags({view.phase}, ["dealing", "bidding", "exchanging", "playing", "scoring", "over"])
    row += [view.spades_broken, len(view.sheet.rows) / (rules.max_hands or np.inf)]
    row += card_flags(view.hand or ()) + card_flags(view.passed) + card_flags(view.received)
    more = [view.phase == "drawing", *card_flags([view.drawn]), *card_flags(view.discards)]
    for seat in (*range(me, rules.seats), *range(me)):
        standing, bid = view.sheet.standings[rules.side_of(seat)], {str(view.bids[seat])}
        plays = [
            (cards[0], card)
            for leader, cards in tricks
            for place, card in enumerate(cards)
            if (leader + place) % rules.seats == seat
        ]
        suits = [tuple(map(rules.suit_of, play)) for play in plays]
        row += [seat == view.turn, seat == view.dealer, seat == view.leader, view.face_down[seat]]
        row += flags(bid, actions[54:74])
        row += [counts[seat] / rules.hand_size for counts in (view.tricks_won, view.hand_sizes)]
        row += [standing.points / rules.target, standing.bags / (rules.bag_limit or np.inf)]
        voids = {led for led, suit in suits if led != suit}
        row += flags(voids, ["clubs", "diamonds", "hearts", "spades"])
        row += card_flags(card for _, card in plays)
        row += card_flags(card for _, card in plays if card in view.trick)
        more += [*flags(bid, actions[75:94]), standing.sets / (rules.sets_to_lose or np.inf)]
    for seat in (*range(me, rules.seats), *range(me)) if rules.sets_in_a_row_to_lose else ():
        run = view.sheet.standings[rules.side_of(seat)].sets_in_a_row
        more.append(run / rules.sets_in_a_row_to_lose)
    return row, more


@examples(60)
@given(testing.games())
def test_the_observation_is_as_documented(game):
    rules = game.rules
    is_longer = rl.actions(rules) != rl.ACTIONS or rules.sets_to_lose or rules.sets_in_a_row_to_lose
    for seat in (None, game.turn or 1):
        seen = sp.view(game, seat)
        row, more = documented_observation(seen)
        assert is_longer or not any(more)
        expected = np.array(row + more if is_longer else row, np.float32).clip(-2, 2)
        assert rl.observation(seen)["observation"].tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"zero_bid": True}, 97),
        ({"blind_bid_min": 6, "blind_bid_deficit": 10_000}, 97),
        ({"misdeal": "no_spades"}, 97),
        ({"mode": "two_handed"}, 97),
        ({"sets_to_lose": 2, "first_hand": "bids_itself", "bid_order": "by_side"}, 75),
        ({"bidding": "mirror", "zero_bid": True, "blind_bid_min": 6}, 75),
    ],
)
def test_only_rules_that_need_more_actions_have_them(options, count):
    actions = rl.actions(sp.Rules(**options))
    assert (len(actions), actions[:75]) == (count, rl.ACTIONS)


def test_a_score_too_large_for_a_float_is_cut_off():
    def seen(points, bags):
        start = [sp.Standing(points, bags), sp.Standing(-points)]
        game = sp.new_game(sp.Rules(bag_limit=None), seed=1, start=start)
        return rl.observation(sp.view(game, 0))["observation"].tolist()

    assert seen(10**400, 10**400) == seen(1000, 0) != seen(999, 0)


def test_an_agent_observes_nothing_of_the_others_draw_or_of_the_stock():
    def after_a_draw(stock):
        game = sp.deal(sp.new_game("two_handed", seed=1, dealer=1), stock=stock)
        return sp.apply(game, "keep")

    stock = list(sp.PRESETS["two_handed"].cards)
    one, other = after_a_draw(stock), after_a_draw([*stock[:2], *stock[:1:-1]])
    assert observed(one, "seat_0") == observed(other, "seat_0")
    other = after_a_draw([*stock[-2:], *stock[2:-2], *stock[:2]])
    assert observed(one, "seat_1") == observed(other, "seat_1")
    assert observed(one, "seat_0") != observed(other, "seat_0")


def test_a_misdeal_is_dealt_again_with_no_reward():
    env = rl.SpadesEnv(sp.PRESETS["short"].replace(misdeal="no_spades"))
    env.reset(seed=1)
    env.game = sp.deal(sp.new_game(env.game.rules, seed=1, dealer=0), ONE_SUIT_EACH)
    before, env.agent_selection = env.game, "seat_1"
    env.step(rl.actions(before.rules).index(sp.MISDEAL))
    assert (env.game.phase, env.agent_selection) == ("bidding", "seat_1")
    assert env.game.hands != before.hands
    assert not any(env.rewards.values())


def test_nothing_can_be_read_before_a_reset():
    env = rl.env()
    for read in (env.last, lambda: env.agents, lambda: env.agent_selection):
        with pytest.raises(AttributeError, match="before reset"):
            read()


def test_an_illegal_action_is_refused():
    env = rl.env()
    env.reset(seed=1)
    with pytest.raises(sp.IllegalActionError):
        env.step(0)
