"""Claims, checked against every play of every layout."""

from functools import cache
from itertools import combinations
from random import Random

import pytest
from helpers import naive
from helpers.games import ONE_SUIT_EACH, after_bids, after_cards, dealt, endgame, on_lead, refused

import spadeslib as sp

MODES = ["partnership", "individual", "cutthroat", "two_handed"]
DECKS = ["standard", "jokers", "joker_deuce", "joker_deuce_deuce"]


def layouts(view, deck):
    """Every way to give the other seats unseen cards, apart from suits that they did not follow."""
    seats, voids = view.rules.seats, set()
    for trick in view.tricks:
        suits = [deck.suit[str(card)] for card in trick.cards]
        voids |= {
            ((trick.leader + n) % seats, suits[0]) for n in range(seats) if suits[n] != suits[0]
        }
    passed = set(map(str, view.passed & view.unseen))

    def from_seat(seat, cards):
        if seat == seats:
            yield []
            return
        options = [list(map(str, view.hand))]
        if seat != view.seat:
            own = sorted(card for card in cards if (seat, deck.suit[card]) not in voids)
            own = [card for card in own if card not in passed or seat == (view.seat + 2) % 4]
            options = combinations(own, len(view.hand))
        for hand in options:
            yield from ([list(hand), *rest] for rest in from_seat(seat + 1, cards - set(hand)))

    return from_seat(0, set(map(str, view.unseen)))


def always_takes_all(game, deck, all_hands):
    """Whether in each layout the leader, seeing every hand, takes every trick against any play."""

    @cache  # Many layouts and orders of play lead to the same last tricks.
    def takes_all(hands, broken):
        return not hands[0] or takes_this_and_the_rest(hands, broken, ())

    def takes_this_and_the_rest(hands, broken, trick):
        if len(trick) == len(hands):
            left = tuple(hand.difference(trick) for hand in hands)
            return deck.winning_card(trick) == trick[0] and takes_all(left, broken)
        hand = sorted(hands[(game.turn + len(trick)) % len(hands)])
        led = deck.suit[trick[0]] if trick else None
        return (all if trick else any)(
            takes_this_and_the_rest(hands, broken or deck.suit[card] == "S", (*trick, card))
            for card in naive.legal_cards(game.rules, deck, hand, led, broken, False)
        )

    return all(takes_all(tuple(map(frozenset, hands)), game.spades_broken) for hands in all_hands)


def endings(rules, rng, size):
    """An ending from play, with its voids; and one set up from few suits, with a strong leader."""
    game = sp.deal(sp.new_game(rules, seed=rng.randrange(10**9)))
    while sum(game.tricks_won) < rules.hand_size - size:
        game = sp.apply(game, rng.choice(sp.legal_actions(game)))
    yield game
    suits = rng.sample(["spades", "hearts", "diamonds", "clubs"], rng.choice([2, 2, 3]))
    cards = rng.sample([c for c in rules.cards if rules.suit_of(c) in suits], size * rules.seats)
    cards.sort(key=lambda card: -card.rank + rng.gauss(0, 2))
    yield sp.position(
        rules, hands=[cards[n * size :][:size] for n in range(rules.seats)], bids=[3] * rules.seats,
        tricks_won=[rules.hand_size - size, 0, 0, 0][: rules.seats], leader=0,
        spades_broken=rng.random() < 0.5,
    )  # fmt: skip


@pytest.mark.parametrize("deck_name", DECKS)
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("size", "rounds"), [(2, 60), pytest.param(3, 40, marks=pytest.mark.slow)])
def test_a_claim_is_allowed_exactly_when_no_layout_can_stop_it(mode, deck_name, size, rounds):
    rng, answers = Random(f"{mode} {deck_name}"), []
    for _ in range(rounds):
        rules = sp.Rules(
            mode=mode, deck=deck_name, spade_lead=rng.choice(["when_broken", "any_time"])
        )
        deck = naive.Deck(rules)
        for game in endings(rules, rng, size + (mode == "two_handed")):
            seen = sp.view(game, game.turn)
            answers.append(sp.can_claim(seen))
            is_sure = always_takes_all(game, deck, layouts(seen, deck))
            assert answers[-1] == is_sure, f"{seen}\n{seen.unseen}"
            if answers[-1]:
                won = sp.claim(game).tricks_won[game.turn] - game.tricks_won[game.turn]
                assert won == len(seen.hand)
    assert 5 < sum(answers) < len(answers) - 5


@pytest.mark.parametrize(
    ("hands", "broken", "is_good"),
    [
        (["AS KS AH", "2S 3S 2H", "2D 3D 4D", "2C 3C 4C"], True, True),
        (["AS KS AH", "2S 3S 2H", "2D 3D 4D", "2C 3C 4C"], False, False),
        (["AS KS AH", "2S 3S 2H", "4S 3D 4D", "2C 3C 4C"], True, False),  # One seat may have three.
        (["AH KH 2H", "QH 3H 2D", "5D 3D 4D", "2C 3C 4C"], False, True),  # The queen must fall.
        (["KH 2D 3D", "2C 3C 4C", "AH 5C 6C", "7C 8C 9C"], True, False),  # The partner overtakes.
    ],
)
def test_ordinary_claims(hands, broken, is_good):
    assert sp.can_claim(sp.view(endgame(*hands, broken=broken), 0)) == is_good


def test_a_void_can_make_a_claim_good():
    game = on_lead(["A.AKQJT9876543..", ONE_SUIT_EACH[2]], mode="two_handed", spade_lead="any_time")
    assert not sp.can_claim(sp.view(game, 0))
    game = after_cards(game, "AS 2D")
    assert sp.can_claim(sp.view(game, 0))


@pytest.mark.parametrize("first_trick", ["free", "no_spades", "lowest_club"])
def test_at_the_first_trick(first_trick):
    game = on_lead(ONE_SUIT_EACH, first_trick=first_trick)
    assert sp.can_claim(sp.view(game, game.turn)) == (first_trick != "lowest_club")


def test_a_seat_that_must_lead_the_lowest_club_cannot_claim():
    game = on_lead({0: "AKQJT987654...A2"}, first_trick="lowest_club", spade_lead="any_time")
    assert not sp.can_claim(sp.view(game, 0))


def test_a_claim_is_ordinary_moves():
    game = on_lead(ONE_SUIT_EACH)
    done = sp.claim(game, seat=0)
    assert (done.phase, done.tricks_won) == ("scoring", (13, 0, 0, 0))
    assert sum(isinstance(event, sp.CardPlayed) for event in sp.events(game, done)) == 52
    assert sp.loads(sp.dumps(done)) == done


def test_only_the_seat_on_lead_can_claim():
    game = on_lead(ONE_SUIT_EACH)
    led = sp.play(game, "2S")
    others = [sp.view(game, 1), sp.view(game, None), sp.view(led, 0), sp.view(led, 1)]
    assert not any(map(sp.can_claim, [*others, sp.view(dealt(ONE_SUIT_EACH), 0)]))
    with refused("not_your_turn"):
        sp.claim(game, seat=1)
    with refused("cannot_claim", "seat 1", "not on lead"):
        sp.claim(led)
    with refused("wrong_phase"):
        sp.claim(after_bids(dealt(), 3))


def test_a_refusal_is_the_same_whether_or_not_the_claim_would_have_worked():
    for second, third in ("2S 2H", "2D 3D"), ("2S 2D", "2H 3D"):
        with refused("cannot_claim", "seat 0", "cannot be sure of every trick"):
            sp.claim(endgame("AH AS", second, third, "2C 3C"))
