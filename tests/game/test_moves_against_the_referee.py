"""Generated games, with legal and illegal actions, in step with the naive referee."""

import pickle
from copy import copy
from itertools import starmap

import pytest
from helpers import naive
from helpers.referee import Referee
from helpers.spaces import EVERY_ACTION, plain
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

import spadeslib as sp
from spadeslib import testing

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
]


class Table(RuleBasedStateMachine):
    @initialize(rules=testing.rules() | st.sampled_from(HOUSE_RULES), data=st.data())
    def sit_down(self, rules, data):
        dealer = data.draw(st.integers(0, rules.seats - 1))
        standings = st.tuples(
            st.integers(-400, 400),
            st.integers(0, (rules.bag_limit or 9) - 1),
            st.integers(0, (rules.sets_to_lose or 1) - 1),
            st.integers(0, (rules.sets_in_a_row_to_lose or 1) - 1),
        )
        start = data.draw(
            st.just([(0, 0, 0, 0)] * rules.sides) | st.tuples(*[standings] * rules.sides)
        )
        self.referee = Referee(rules, dealer, *zip(*start, strict=True))
        self.states = []
        self.reach(sp.new_game(rules, seed=0, dealer=dealer, start=starmap(sp.Standing, start)))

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
        assert game.sheet.standings == tuple(
            map(sp.Standing, referee.points, referee.bags, referee.sets, referee.runs)
        )
        assert game.ending == game.sheet.ending == referee.ending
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
                after = self.deal(data.draw(st.none() | testing.deals(before.rules)), rng)
            elif before.phase == "scoring":
                adjust = [rng.choice([0, 0, 35]) for _ in before.contracts]
                forfeits = [rng.choice([0, 0, 0, 3, 13]) for _ in before.contracts]
                awards = [rng.choice([0, 0, 0, 3, 13]) for _ in before.contracts]
                after = sp.score(
                    before, adjust=adjust, forfeit_tricks=forfeits, award_tricks=awards
                )
                self.referee.score(adjust, forfeits, awards)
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

    def deal(self, hands, rng):
        if hands is None and self.game.rules.mode == "two_handed":
            stock = rng.sample(list(self.referee.deck.suit), 52)
            self.referee.deal_stock(stock)
            return sp.deal(self.game, stock=stock)
        after = sp.deal(self.game, hands)
        self.referee.deal([map(str, hand) for hand in after.hands])
        return after

    @rule()
    def try_conceding(self):
        for side in range(0 if self.game.is_over else self.game.rules.sides):
            after, referee = sp.concede(self.game, side), copy(self.referee)
            referee.concede(side)
            assert (after.phase, after.winning_side) == (referee.phase, referee.winner)
            assert (after.conceded, after.sheet.rows) == (side, self.game.sheet.rows)
            assert sp.undo(after) == self.game
            testing.check_invariants(after)

    @precondition(lambda self: self.referee.time is None and not self.referee.ending)
    @rule(is_called=st.integers(0, 7).map((7).__eq__))
    def call_time(self, is_called):
        if is_called:
            assert sp.undo(sp.call_time(self.game)) == self.game
            self.referee.call_time()
            self.reach(sp.call_time(self.game))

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
            assert sp.why_not(seen, action) == reason, action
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
            assert plain(seen.discards) == set(referee.discards[seat])
            shown = referee.stock[:1] if seat == referee.turn else []
            assert [str(seen.drawn)] == (shown or ["None"])
            if referee.phase not in ("exchanging", "dealing", "over"):
                known = {*referee.played, *referee.discards[seat], *shown, *plain(seen.hand or ())}
                assert plain(seen.unseen) == referee.deck.suit.keys() - known

    def teardown(self):
        if states := getattr(self, "states", None):
            assert sp.replay(self.game) == tuple(state for state, _ in states)
            assert sp.loads(sp.dumps(self.game)) == self.game
            for state, pickled_at_the_time in states:
                assert pickle.loads(pickled_at_the_time) == state


TestTable = Table.TestCase
TestTable.settings = settings(stateful_step_count=50)
