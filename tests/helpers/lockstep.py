"""A game beside the naive referee. Each step is made in both, and they must then agree."""

from copy import deepcopy
from itertools import starmap

import attrs

import spadeslib as sp
from helpers import naive
from helpers.referee import Referee
from helpers.spaces import plain


def as_plain(action):
    (only,) = plain([action])
    return only


def score_by_tally(referee, sheet, **rulings):
    """The sheet with the hand that the referee is waiting to score."""
    bids = None if referee.bids_itself else referee.bids
    told = referee.told(rulings["forfeit_tricks"], rulings["award_tricks"])
    won = referee.tricks_won if referee.played else None
    return sp.score_hand(sheet, bids, won, bonuses=told, **rulings)


class Lockstep:
    def __init__(self, rules, seed, dealer, start):
        self.referee = Referee(rules, dealer, *zip(*start, strict=True))
        self.game = sp.new_game(rules, seed=seed, dealer=dealer, start=starmap(sp.Standing, start))
        self.rules, self.seed, self.states = rules, seed, [self.game]
        self.events, self.undone = [], {}
        """Each step's events; and what ``undo`` should give for each seat, and for ``None``."""

    def fork(self):
        """A copy, in which to try a step."""
        copy = object.__new__(Lockstep)
        vars(copy).update(vars(self), states=self.states[:], events=self.events[:])
        referee = self.referee
        unchanging = referee.deck, referee.rules, *referee.rows, *referee.history, *referee.tricks
        copy.referee = deepcopy(referee, {id(each): each for each in unchanging})
        return copy

    def reach(self, after, *actors):
        """Take the game that a step gave, and compare what is quick to compare."""
        before, referee = self.game, self.referee
        self.game, self.undone = after, self.undone | dict.fromkeys(actors, before)
        self.states.append(after)
        assert (after.phase, after.turn) == (referee.phase, referee.turn)
        assert plain(sp.legal_actions(after)) == referee.legal_actions()
        self.events.append(sp.events(before, after))
        assert list(map(self.facts, self.events[-1])) == referee.events
        referee.events = []

    def facts(self, event):
        if isinstance(event, sp.HandScored):
            assert event.row == self.game.sheet.rows[-1]
            return {"kind": event.kind}
        return event.to_dict()

    def deal(self, hands=None, stock=None):
        after = sp.deal(self.game, hands, stock=stock)
        if stock:
            self.referee.deal_stock(stock)
        elif hands:
            assert all(after.hands[seat] == hand for seat, hand in hands.items())
            self.referee.deal([map(str, hand) for hand in after.hands])
        else:
            self.referee.deal_from(self.seed)
        self.reach(after)

    def act(self, action, move=sp.apply):
        seat = self.game.turn
        self.referee.act(as_plain(action))
        self.reach(move(self.game, action), seat, None)

    def look(self, seat):
        self.referee.look(seat)
        self.reach(sp.look(self.game, seat=seat), seat, None)

    def score(self, adjust, forfeit_tricks, award_tricks):
        rulings = {"adjust": adjust, "forfeit_tricks": forfeit_tricks, "award_tricks": award_tricks}
        before, referee = self.game, self.referee
        tally = score_by_tally(referee, before.sheet, **rulings)
        referee.score(adjust, forfeit_tricks, award_tricks)
        self.reach(sp.score(before, **rulings))
        assert self.game.sheet == tally
        self.check_sheet(self.game.sheet, referee)

    def check_sheet(self, sheet, referee):
        assert (sheet.ending, sheet.winning_side) == (referee.ending, referee.winner)
        assert (sheet.is_over, sheet.time_called_at) == (referee.ending is not None, referee.time)
        standings = map(sp.Standing, referee.points, referee.bags, referee.sets, referee.runs)
        assert (sheet.standings, len(sheet.rows)) == (tuple(standings), len(referee.rows))
        if sheet.rows:
            self.check_row(sheet.rows[-1], referee.rows[-1])

    def check_row(self, row, expected):
        assert list(map(str, row.bids)) == expected["bids"]
        assert list(row.tricks_won) == expected["tricks_won"]
        for side, items in zip(row.sides, expected["sides"], strict=True):
            found = attrs.asdict(side)
            assert found | items == found
            is_played = sum(row.tricks_won) == self.rules.hand_size
            has_points = is_played or self.rules.thrown_in_score == "made"
            assert side.bag_points == self.rules.bag_value * side.new_bags * has_points
            assert side.total == sum(found[name] for name in found if name.endswith("_points"))

    def call_time(self):
        self.referee.call_time()
        self.reach(sp.call_time(self.game), None)

    def concede(self, side):
        self.referee.concede(side)
        self.reach(sp.concede(self.game, side), None)

    def check(self, public):
        """Compare all that a game and a view have in common."""
        referee = self.referee
        assert (public.phase, public.turn) == (referee.phase, referee.turn)
        assert (public.dealer, public.leader) == (referee.dealer, referee.leader)
        assert list(map(str, public.bids)) == list(map(str, referee.bids))
        assert list(public.contracts) == [
            naive.contract(referee.bids[seat] or 0 for seat in side)
            for side in naive.sides(self.rules)
        ]
        assert list(public.face_down) == referee.face_down
        assert list(map(str, public.trick)) == referee.trick
        assert [trick.to_dict() for trick in public.tricks] == referee.tricks
        assert (public.last_trick and public.last_trick.to_dict()) == referee.last_trick
        assert public.winning_seat == referee.winning_seat()
        assert (list(public.tricks_won), public.spades_broken) == (
            referee.tricks_won,
            referee.broken,
        )
        assert (public.ending, public.winning_side) == (referee.ending, referee.winner)
        assert public.is_over == public.sheet.is_over
        self.check_sheet(public.sheet, referee)
