"""Short ways to set a game up."""

import random
from contextlib import suppress

import spadeslib as sp
from helpers import naive
from helpers.errors import raises
from spadeslib.values.rules import DOMAINS

# Seat 0 holds every spade, seat 1 every heart, and so on.
ONE_SUIT_EACH = ["AKQJT98765432...", ".AKQJT98765432..", "..AKQJT98765432.", "...AKQJT98765432"]


def dealt(hands=None, rules="standard", start=None, seed=7, **options):
    """A game with seat 0 to bid."""
    rules = (sp.PRESETS[rules] if isinstance(rules, str) else rules).replace(**options)
    return sp.deal(sp.new_game(rules, seed=seed, dealer=rules.seats - 1, start=start), hands)


def after_bids(game, *bids):
    for bid in bids:
        game = sp.bid(game, bid)
    return game


def on_lead(hands=None, **options):
    """A game at its first trick, everyone having bid 3."""
    game = dealt(hands, **options)
    return after_bids(game, *[3] * game.rules.seats)


def endgame(*hands, bids=(3, 3, 3, 3), tricks_won=None, broken=False, start=None, **options):
    """A position with seat 0 on lead. Unless told otherwise, it took the earlier tricks."""
    rules = sp.Rules(**options)
    played = rules.hand_size - len(hands[0].split())
    return sp.position(
        rules,
        hands=hands,
        bids=bids[: rules.seats],
        tricks_won=tricks_won or [played] + [0] * (rules.seats - 1),
        leader=0,
        spades_broken=broken,
        start=start,
    )


def after_cards(game, cards):
    for card in cards.split():
        game = sp.play(game, card)
    return game


def played_through(game):
    """The game in scoring, every seat having taken its first legal action."""
    while game.turn is not None:
        game = sp.apply(game, sp.legal_actions(game)[0])
    return game


def text(actions):
    return " ".join(map(str, actions))


def refused(reason, *facts):
    """Expect this reason. Any facts that are given must include every number and card."""
    return raises(sp.IllegalActionError, *facts, reason=reason, only=bool(facts))


def random_bonuses(rng, count):
    """Each has one to three conditions, with ranges that hands often meet."""

    def ends(least, most):
        low, high = sorted(rng.randint(least, most) for _ in range(2))
        return rng.choice([(low, high), (low, None), (None, high), low])

    bonuses = []
    for number in range(count):
        values = {name: ends(0, 2) for name in naive.COUNTS}
        values |= {"contract": ends(0, 9), "tricks": ends(0, 13), "lead": ends(-100, 100)}
        values |= {"made": rng.random() < 0.6, "trick": rng.choice(["last", 1, 2, 7, 13])}
        cards = rng.sample(sp.Rules(deck="jokers", mode="cutthroat").cards, rng.choice([1, 4, 30]))
        values[rng.choice(["takes", "wins_with"])] = cards
        conditions = dict(rng.sample(list(values.items()), rng.randint(1, 3)))
        points = rng.choice([-100, -25, 1, 10, 50])
        bonuses.append(sp.Bonus(f"Bonus {number}", points, **conditions))
    return bonuses


def random_rules(seed):
    """About half the options changed. Unlike Hypothesis's, these are the same in every setup."""
    rng, rules = random.Random(seed), sp.Rules()
    for name, domain in DOMAINS.items():
        small = [number for number in range(-300, 301) if number in domain.numbers]
        with suppress(sp.RulesError):
            value = rng.choice(domain.choices or small or [True, False])
            rules = rules.replace(**{name: value}) if rng.random() < 0.5 else rules
    return rules.replace(bonuses=random_bonuses(rng, rng.choice([0, 0, 1, 3, 8])))
