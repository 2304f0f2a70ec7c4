"""Generated games, with legal and illegal actions, in step with the naive referee."""

import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule
from support import naive
from support.referee import Referee
from support.spaces import EVERY_BID, EVERY_CARD, plain

import spadeslib as sp
from spadeslib import testing

EVERY_ACTION = ["look", *EVERY_BID, *EVERY_CARD]


class Table(RuleBasedStateMachine):
    @initialize(rules=testing.rules(), data=st.data())
    def sit_down(self, rules, data):
        dealer = data.draw(st.integers(0, rules.seats - 1))
        points = data.draw(st.tuples(*[st.integers(-400, 400)] * rules.sides))
        bags = data.draw(st.tuples(*[st.integers(0, (rules.bag_limit or 9) - 1)] * rules.sides))
        self.referee = Referee(rules, dealer, points, bags)
        self.states = []
        self.reach(sp.new_game(rules, seed=0, dealer=dealer, start=map(sp.Standing, points, bags)))

    def reach(self, game):
        self.game = game
        self.states.append((game, pickle.dumps(game)))
        self.check_agreement()
        testing.check_invariants(game)

    def check_agreement(self):
        game, referee = self.game, self.referee
        assert (game.phase, game.turn, game.dealer) == (referee.phase, referee.turn, referee.dealer)
        assert game.hands == tuple(map(sp.CardSet, referee.hands))
        assert list(map(str, game.bids)) == list(map(str, referee.bids))
        assert list(map(str, game.trick)) == referee.trick
        assert (list(game.tricks_won), list(game.face_down)) == (
            referee.tricks_won,
            referee.face_down,
        )
        assert (game.spades_broken, game.winning_side) == (referee.broken, referee.winner)
        assert game.sheet.standings == tuple(map(sp.Standing, referee.points, referee.bags))
        assert plain(sp.legal_actions(game)) == referee.legal_actions()
        assert plain(sp.legal_bids(game)) == (
            referee.legal_bids() if game.phase == "bidding" else set()
        )
        assert sp.legal_plays(game) == (sp.legal_actions(game) if game.phase == "playing" else ())
        assert list(game.contracts) == [
            naive.contract(referee.bids[seat] or 0 for seat in side)
            for side in naive.sides(game.rules)
        ]

    @rule(data=st.data(), steps=st.integers(1, 25), rng=st.randoms(use_true_random=True))
    def go_on(self, data, steps, rng):
        for _ in range(steps):
            before = self.game
            if before.phase == "dealing":
                after = sp.deal(before, data.draw(st.none() | testing.deals(before.rules)))
                self.referee.deal([map(str, hand) for hand in after.hands])
            elif before.phase == "scoring":
                adjust = [rng.choice([0, 0, 35]) for _ in before.contracts]
                after = sp.score(before, adjust=adjust)
                self.referee.score(adjust)
            elif not before.is_over:
                action = rng.choice(sorted(self.referee.legal_actions(), key=str))
                after = sp.apply(before, action)
                self.referee.act(action)
                assert sp.undo(after) == before
            else:
                return
            self.reach(after)
            if after.phase != before.phase:
                return

    @precondition(lambda self: any(self.referee.face_down))
    @rule(data=st.data())
    def look_early(self, data):
        seat = data.draw(
            st.sampled_from([s for s, down in enumerate(self.referee.face_down) if down])
        )
        self.referee.face_down[seat] = False
        self.reach(sp.look(self.game, seat=seat))

    @rule(offset=st.sampled_from([0, 0, 0, 1, 2]))
    def try_every_action(self, offset):
        seat = ((self.game.turn or 0) + offset) % self.game.rules.seats
        seen = sp.view(self.game, seat)
        for action in EVERY_ACTION:
            reason = self.referee.objection(seat, action)
            assert sp.why_not(seen, action) == reason
            assert (action in seen.legal_actions) == (reason is None)
            if reason is None:
                sp.apply(self.game, action, seat=seat)
            else:
                with pytest.raises(sp.IllegalActionError) as caught:
                    sp.apply(self.game, action, seat=seat)
                assert caught.value.reason == reason

    @rule()
    def compare_views(self):
        referee = self.referee
        for seat, hand in enumerate(referee.hands):
            seen = sp.view(self.game, seat)
            assert seen.hand == (None if referee.face_down[seat] else sp.CardSet(hand))
            assert list(seen.hand_sizes) == list(map(len, referee.hands))
            assert plain(seen.passed) == set(referee.passed[seat])
            assert plain(seen.received) == set(referee.received[seat])
            if referee.phase != "exchanging":
                held = {card for hand in referee.hands for card in hand}
                assert plain(seen.unseen) == held - plain(seen.hand or ())

    def teardown(self):
        if states := getattr(self, "states", None):
            assert sp.replay(self.game) == tuple(state for state, _ in states)
            for state, pickled_at_the_time in states:
                assert pickle.loads(pickled_at_the_time) == state


TestTable = Table.TestCase
TestTable.settings = settings(stateful_step_count=50)
