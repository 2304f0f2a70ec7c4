"""Generated games, played to their ends with legal and illegal actions beside the naive referee."""

import pickle
import sys
from functools import partial, reduce
from operator import sub
from random import Random

import pytest
from helpers.examples import examples
from helpers.games import random_rules
from helpers.lockstep import Lockstep, score_by_tally
from helpers.reach import BONUSES, EVERYTHING, Reach, missed
from helpers.referee import is_unseen_bid
from helpers.spaces import EVERY_ACTION, plain
from hypothesis import given, note
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

import spadeslib as sp
from spadeslib import testing
from spadeslib.conformance.aims import AIMS, aimed_action, aimed_deal, edge_points

# Rules under which the rarer calls and endings come up in most games.
BLIND = sp.Rules(blind_bid_min=4, blind_bid_deficit=0, misdeal="no_spades_or_faces", sets_to_lose=2)
HOUSE_RULES = [
    BLIND,
    BLIND.replace(mode="cutthroat", double_nil=False, boston_wins="always"),
    BLIND.replace(bid_order="by_side", exchange_after="any_nil", max_team_bid=9, zero_bid=True),
    sp.PRESETS["tournament"].replace(first_hand="bids_itself", first_trick="lowest_club"),
    sp.PRESETS["two_handed"].replace(deck="joker_deuce", removed_twos="diamonds_clubs"),
    sp.PRESETS["two_handed"].replace(first_hand="bids_itself"),
    BLIND.replace(
        misdeal_dealer="next", sets_to_lose=4, sets_in_a_row_to_lose=2, exact_total="barred"
    ),
    sp.Rules(mode="two_handed", draw_discard="unseen", min_table_bid=13, exact_total="barred"),
    sp.Rules(max_team_bid=7, zero_bid=True, nil=False, min_table_bid=12, exact_total="barred"),
    sp.Rules(bidding="whiz", deck="jokers", exact_total="barred", first_hand="bids_itself"),
    sp.Rules(first_hand="bids_itself", first_hand_min_tricks=6, sets_in_a_row_to_lose=1),
    sp.Rules(bidding="suicide", boston_wins="when_bid", losing_score=-200, bag_limit=4),
    sp.Rules(boston_wins="when_bid", boston_bonus=50, tie_break="reach_target", max_hands=6),
    sp.Rules(mode="individual", sets_to_lose=3, sets_in_a_row_to_lose=2, losing_score=-100),
    sp.Rules(exchange_after="any_nil", exchange_blind=True, exchange_cards=1, bid_order="by_side"),
    sp.Rules(mode="individual", zero_bid=True, exact_total="barred", misdeal="no_spades"),
    sp.Rules(min_table_bid=13, thrown_in_score="nothing", bag_limit=2, sets_to_lose=3),
    sp.Rules(mode="cutthroat", tie_break="reach_target", losing_score=-150, max_hands=4),
]
# These are seldom reached unless they are small.
LIMITS = {"max_hands": 9, "sets_to_lose": 4, "sets_in_a_row_to_lose": 3, "bag_limit": 10}
# Where a hand leaves the points: where they fall, on an edge, all level, or anywhere that plays on.
LANDINGS = ("as scored", "edge", "tie", "open")
MOVES = {"bidding": sp.bid, "exchanging": sp.apply, "playing": sp.play, "drawing": sp.apply}
MOST_LAST_HANDS = 6


def whole(game):
    """The game, with what ``==`` leaves out because it should follow from the rest."""
    return game, game.hands, game.last_trick


class Table(RuleBasedStateMachine):
    def __init__(self, reach):
        super().__init__()
        self.reach, self.met, self.pickles, self.table = reach, set(), [], None

    @property
    def game(self):
        return self.table.game

    @initialize(rules=testing.rules() | st.sampled_from(HOUSE_RULES), seed=st.integers(0, 2**32))
    def sit_down(self, rules, seed):
        self.rng = rng = Random(seed)
        limits = rules.bag_limit or 9, rules.sets_to_lose or 1, rules.sets_in_a_row_to_lose or 1
        start = [(0, 0, 0, 0)] * rules.sides
        if rng.random() < 0.3:
            start = [(rng.randint(-400, 400), *map(rng.randrange, limits)) for _ in start]
        self.table = Lockstep(rules, rng.getrandbits(70), rng.randrange(rules.seats), start)
        self.is_timed = rng.random() < 0.25
        self.check_everything()

    def step(self, aim, landing="as scored", table=None):
        table, rng = table or self.table, self.rng
        game = table.game
        self.met.add(f"phase {game.phase}")
        if game.phase == "dealing":
            hands = aimed_deal(game.rules, aim, rng)
            is_stacked = game.rules.seats == 2 and not hands and rng.random() < 0.5
            table.deal(hands, rng.sample(list(table.referee.deck.suit), 52) if is_stacked else None)
        elif game.phase == "scoring":
            self.try_more_tallies()
            table.score(**self.rulings(partial(sp.score, game), landing, 0.08))
        elif any(game.face_down) and rng.random() < 0.1:
            table.look(rng.choice([seat for seat, down in enumerate(game.face_down) if down]))
        else:
            action = aimed_action(game, aim, rng)
            is_word = action in (sp.LOOK, sp.MISDEAL)
            table.act(action, sp.apply if is_word or rng.random() < 0.5 else MOVES[game.phase])

    def rulings(self, score, landing, chance):
        """Tricks to forfeit and award, each by this chance, and the points for the landing."""
        rng, rules, sides = self.rng, self.game.rules, range(self.game.rules.sides)
        rulings = {
            name: [rng.choice([1, 3, 13]) if rng.random() < chance else 0 for _ in sides]
            for name in ("forfeit_tricks", "award_tricks")
        }
        least, most = max(rules.losing_score or -500, -500) + 1, min(rules.target, 500) - 1
        scored, edges = score(**rulings), edge_points(rules, rng)
        fallen = [side.points for side in getattr(scored, "sheet", scored).standings]
        points = {
            "as scored": fallen,
            "edge": edges,
            "tie": edges[:1] * rules.sides,
            "open": [rng.randint(least, most) for _ in sides],
            "won": rng.sample(range(rules.target, rules.target + rules.sides), rules.sides),
        }
        return rulings | {"adjust": list(map(sub, points[landing], fallen))}

    def try_more_tallies(self):
        """Score this hand again and again on a sheet, which is a quick way to many endings."""
        referee, sheet, rng = self.table.fork().referee, self.game.sheet, self.rng
        bids, won, played, tricks = referee.bids, referee.tricks_won, referee.played, referee.tricks
        if referee.bids_itself or any(map(is_unseen_bid, bids)):
            return  # These bids need a certain score.
        while not sheet.is_over and len(sheet.rows) < len(self.game.sheet.rows) + 12:
            bids, won = bids[1:] + bids[:1], won[1:] + won[:1]
            tricks = [trick | {"winner": (trick["winner"] - 1) % len(won)} for trick in tricks]
            referee.bids, referee.tricks_won = bids, won
            referee.played, referee.tricks = played, tricks
            score = partial(score_by_tally, referee, sheet)
            rulings = self.rulings(score, rng.choice((*LANDINGS, "tie", "open")), 0.4)
            sheet = score(**rulings)
            referee.score(*map(rulings.get, ("adjust", "forfeit_tricks", "award_tricks")))
            self.table.check_sheet(sheet, referee)

    def check_everything(self):
        game, referee = self.game, self.table.referee
        self.table.check(game)
        assert game.hands == tuple(map(sp.CardSet, referee.hands))
        assert plain(sp.legal_bids(game)) == (
            referee.legal_bids() if game.phase == "bidding" else set()
        )
        assert sp.legal_plays(game) == (sp.legal_actions(game) if game.phase == "playing" else ())
        testing.check_invariants(game)

    def refused(self, reason, function, *arguments, **keywords):
        with pytest.raises(sp.IllegalActionError) as caught:
            function(*arguments, **keywords)
        assert caught.value.reason == reason
        self.met.add(f"reason {reason}")

    @rule(aim=st.sampled_from(AIMS), steps=st.integers(1, 25))
    def go_on(self, aim, steps):
        """Take some steps, or enough to begin the next phase."""
        phase = self.game.phase
        while steps and self.game.phase == phase != "over":
            self.step(aim)
            self.check_everything()
            steps -= 1
        self.pickles.append((self.game, pickle.dumps(self.game)))

    @rule(aim=st.sampled_from(AIMS), landing=st.sampled_from(LANDINGS))
    def finish_hand(self, aim, landing):
        """Play until one more hand is scored, and look closely at a few moments on the way."""
        hands = len(self.game.sheet.rows)
        self.try_other_auctions()
        while len(self.game.sheet.rows) == hands and not self.game.is_over:
            self.step("fair" if self.table.referee.misdeals > 1 else aim, landing)
            phase, won = self.game.phase, self.game.tricks_won
            is_usual = phase == "drawing" or (phase == "playing" and any(won))
            if self.rng.random() < (0.04 if is_usual else 0.25):
                self.rng.choice(self.CHECKS)(self)
            if self.is_timed and self.rng.random() < (0.01 if is_usual else 0.2):
                self.call_time()
        self.check_everything()
        self.take_back()
        self.look_back()

    @rule(hands=st.integers(2, 8))
    def play_on(self, hands):
        for _ in range(hands):
            self.finish_hand(self.rng.choice(AIMS), "open")

    @rule()
    def call_time(self):
        if self.game.is_over or self.table.referee.time is not None:
            self.refused("wrong_phase", sp.call_time, self.game)
        elif self.rng.random() < 0.4:
            self.table.call_time()
            self.check_everything()

    @rule()
    def try_other_auctions(self):
        """Bid the next hand in other ways, which is far quicker than to play more hands."""
        for aim in self.rng.sample(AIMS, 2) if self.game.phase == "dealing" else ():
            fork = self.table.fork()
            self.step(aim, table=fork)
            while fork.game.phase in ("bidding", "exchanging"):
                self.step(aim, table=fork)
            fork.check(fork.game)

    @rule()
    def try_calling_time(self):
        if not self.game.is_over and self.table.referee.time is None:
            fork = self.table.fork()
            fork.call_time()
            fork.check(fork.game)
            assert whole(sp.undo(fork.game)) == whole(self.game)

    @rule()
    def try_conceding(self):
        for side in range(0 if self.game.is_over else self.game.rules.sides):
            fork = self.table.fork()
            fork.concede(side)
            fork.check(fork.game)
            assert (fork.game.conceded, fork.game.sheet.rows) == (side, self.game.sheet.rows)
            assert whole(sp.undo(fork.game)) == whole(self.game)
            testing.check_invariants(fork.game)

    @rule()
    def try_every_action(self):
        game, referee = self.game, self.table.referee
        seat = ((game.turn or 0) + self.rng.choice([0, 0, 0, 1, 2])) % game.rules.seats
        seen = sp.view(game, seat)
        held = referee.hands[seat]
        for action in [*self.rng.sample(EVERY_ACTION, 30), *held, "look", "double nil", 3]:
            reason = referee.objection(seat, action)
            assert sp.why_not(seen, action) == reason, action
            assert (action in seen.legal_actions) == (reason is None)
            if reason is None:
                sp.apply(game, action, seat=seat)
            elif self.rng.random() < 0.3 or f"reason {reason}" not in self.met:
                self.refused(reason, sp.apply, game, action, seat=seat)

    @rule()
    def try_the_other_functions(self):
        game, referee, rules = self.game, self.table.referee, self.game.rules
        ours = rules.cards[: rules.hand_size]
        self.refused(
            "bad_deal" if game.phase == "dealing" else "wrong_phase",
            sp.deal,
            game,
            {0: ours, 1: ours},
        )
        too_many = {0: rules.hand_size + 1}
        self.refused(
            "bad_tally" if game.phase == "scoring" else "wrong_phase",
            sp.score,
            game,
            forfeit_tricks=too_many,
        )
        if game.is_over:
            self.refused("wrong_phase", sp.concede, game, 0)
        elif game.phase == "exchanging":
            owed, hand = referee.passers.count(game.turn), game.hands[game.turn]
            self.refused("wrong_card_count", sp.pass_cards, game, hand[: owed + 1])
            assert sp.pass_cards(game, hand[:owed]) == reduce(sp.apply, hand[:owed], game)
        elif game.phase == "playing" and not sp.can_claim(sp.view(game, game.turn)):
            self.refused("cannot_claim", sp.claim, game)
        elif game.phase == "playing":
            won = sp.claim(game).tricks_won[game.turn] - game.tricks_won[game.turn]
            assert won == len(game.hands[game.turn])
        assert (sp.advance(game).turn is None) == (sp.advance(game).is_over)

    @rule()
    def take_back(self):
        for seat in (None, self.rng.randrange(self.game.rules.seats)):
            if seat in self.table.undone:
                assert whole(sp.undo(self.game, seat=seat)) == whole(self.table.undone[seat])
            else:
                self.refused("wrong_phase", sp.undo, self.game, seat=seat)

    @rule()
    def look_back(self):
        """The events since an earlier state are those of each step since."""
        states, events = self.table.states, self.table.events
        first = self.rng.randrange(len(states))
        assert sp.events(states[first], self.game) == sum(events[first:], ())

    @rule()
    def compare_views(self):
        referee = self.table.referee
        assert sp.view(self.game, None).hand is None
        for seat, hand in enumerate(referee.hands):
            seen = sp.view(self.game, seat)
            self.table.check(seen)
            assert seen.hand == (None if referee.face_down[seat] else sp.CardSet(hand))
            assert list(seen.hand_sizes) == list(map(len, referee.hands))
            assert plain(seen.passed) == set(referee.passed[seat])
            assert plain(seen.received) == set(referee.received[seat])
            assert plain(seen.discards) == set(referee.discards[seat])
            shown = referee.stock[:1] if seat == referee.turn else []
            assert [str(seen.drawn)] == (shown or ["None"])
            if referee.phase not in ("exchanging", "dealing", "over"):
                known = {*referee.played, *referee.discards[seat], *shown, *plain(seen.hand or ())}
                assert plain(seen.unseen) == referee.deck.suit.keys() - known

    CHECKS = (
        try_calling_time,
        try_conceding,
        try_every_action,
        try_the_other_functions,
        take_back,
        look_back,
        compare_views,
        check_everything,
    )

    def teardown(self):
        if self.table is None or sys.exc_info()[0]:
            note(self.table and self.game)
            return
        rng, last = self.rng, len(self.game.sheet.rows) + MOST_LAST_HANDS
        if not self.game.is_over and rng.random() < 0.1:
            self.table.concede(rng.randrange(self.game.rules.sides))
        while not self.game.is_over:
            landing = rng.choice(("edge", *LANDINGS)) if len(self.game.sheet.rows) < last else "won"
            self.finish_hand(rng.choice(AIMS), landing)
        game, states = self.game, tuple(self.table.states)
        for check in self.CHECKS:
            check(self)
        assert list(map(whole, sp.replay(game))) == list(map(whole, states))
        assert whole(sp.loads(sp.dumps(game))) == whole(game)
        seen = sp.view(rng.choice([game, rng.choice(states)]), rng.randrange(game.rules.seats))
        assert sp.View.from_dict(seen.to_dict()) == seen
        for state, pickled_at_the_time in self.pickles:
            assert whole(pickle.loads(pickled_at_the_time)) == whole(state)
        self.reach.add(game, {*self.met, "phase over"})


def play_from_seed(table, seed):
    """Make the machine's choices by chance, as Hypothesis gives most of its games a few setups."""
    rng = Random(seed)
    limits = {name: rng.randint(1, most) for name, most in LIMITS.items() if rng.random() < 0.3}
    rules = rng.choice(HOUSE_RULES) if rng.random() < 0.4 else random_rules(seed).replace(**limits)
    table.sit_down(rules, seed)
    steps = [
        lambda: table.go_on(rng.choice(AIMS), rng.randint(1, 25)),
        lambda: table.finish_hand(rng.choice(AIMS), rng.choice(LANDINGS)),
        lambda: table.finish_hand(rng.choice(("boston", "sweep", "overbid")), "edge"),
        lambda: table.finish_hand(rng.choice(("misdeal", "short_table")), "open"),
        lambda: table.play_on(rng.randint(2, 8)),
        table.call_time,
    ]
    try:
        for step in rng.choices(steps, k=rng.randint(1, 5)):
            step()
    finally:
        table.teardown()


@pytest.mark.hypothesis
def test_any_steps_agree_with_the_referee():
    run_state_machine_as_test(lambda: Table(Reach()), settings=examples(50, stateful_step_count=12))


@pytest.mark.hypothesis
def test_whole_games_agree_with_the_referee_and_reach_everything():
    def run(reach, seeded):
        @seeded
        @examples(200)
        @given(st.integers(0, 2**32))
        def play(seed):
            play_from_seed(Table(reach), seed)

        play()

    assert missed(EVERYTHING | BONUSES, run) == set()
