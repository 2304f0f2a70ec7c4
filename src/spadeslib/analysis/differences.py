"""The options in which two rule sets differ, each with an example.

The examples are found by trying small situations, smallest first. None is written for a particular
option, so a new option needs one only if it affects a part of the game that none of them reaches.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, permutations
from typing import Any, NamedTuple

import attrs

from ..display.text import status
from ..errors import IllegalActionError, RulesError
from ..game.dealing import deal, new_game, position
from ..game.game import Game, hand_logs
from ..game.moves import apply, bid, legal_actions, legal_bids, look
from ..game.public_state import state_of
from ..game.refusals import bid_ranges
from ..game.score_sheet import ScoreSheet, Standing
from ..game.scoring import score_hand
from ..game.tallies import bids_of_tricks
from ..game.views import view
from ..rules import deck, ending, seats
from ..rules.state import Standings
from ..support.arguments import counted, listed
from ..values.actions import KEEP, LOOK, MISDEAL, Action, number_of
from ..values.bids import DOUBLE_NIL, NIL, ZERO, Bid
from ..values.cards import CARDS, Card, CardSet, cards_in
from ..values.rules import Rules, int_rules

Start = tuple[Standing, ...]
# More than any hand can make up.
_FAR_BEHIND = 100_000


@attrs.frozen(kw_only=True)
class Example:
    """A small situation, and its outcome under each of two rule sets."""

    situation: str
    a: str
    b: str
    isolated: bool
    """Whether the other options had to be made equal, to show this one's effect alone."""


@attrs.frozen(kw_only=True)
class Difference:
    """An option that two rule sets set differently."""

    option: str
    a: bool | int | str | None
    b: bool | int | str | None
    example: Example | None
    """``None`` where the option changes nothing, given the others."""


def differences(a: Rules, b: Rules) -> tuple[Difference, ...]:
    """Each option that differs, with the first and smallest example that is found."""
    return tuple(
        Difference(option=name, a=ours, b=getattr(b, name), example=_find_example(a, b, name))
        for name, ours in a.to_dict().items()
        if ours != getattr(b, name)
    )


def _find_example(a: Rules, b: Rules, name: str) -> Example | None:
    """Find an example for an option, preferring one that no other difference affects."""
    fallback = None
    for ours, theirs in _differing_only_in(a, b, name):
        for situation in _situations(ours, theirs):
            first, second = situation.outcome(ours), situation.outcome(theirs)
            if first and second and first != second:
                isolated = (situation.outcome(a), situation.outcome(b)) != (first, second)
                example = Example(situation=situation.text, a=first, b=second, isolated=isolated)
                if not isolated:
                    return example
                fallback = fallback or example
    return fallback


def _differing_only_in(a: Rules, b: Rules, name: str) -> list[tuple[Rules, Rules]]:
    """Pairs of rule sets that differ as these do in one option, and in no other."""
    ours: Any = {name: getattr(a, name)}
    theirs: Any = {name: getattr(b, name)}
    pairs = []
    for rest in (a, b):
        with suppress(RulesError):
            pairs.append((rest.replace(**ours), rest.replace(**theirs)))
    return list(dict.fromkeys(pairs)) or [(Rules(**ours), Rules(**theirs))]


class _Situation(NamedTuple):
    """A situation in words, and the function that says what some rules make of it."""

    text: str
    describe_outcome: Callable[[Rules], str | None]

    def outcome(self, rules: Rules) -> str | None:
        """The outcome under the rules, or ``None`` if the situation cannot arise under them."""
        try:
            return self.describe_outcome(rules)
        except IllegalActionError:
            return None


class _Tally(NamedTuple):
    """A hand's bids and tricks, and the score before it."""

    start: Start
    bids: tuple[Bid, ...] | None
    tricks_won: tuple[int, ...]

    def points(self, rules: Rules) -> str:
        """What each side scores."""
        return "; ".join(
            f"side {number}: {side}"
            + (f" with {counted(side.standing.bags, 'bag')}" if side.standing.bags else "")
            for number, side in enumerate(self._scored(rules).rows[0].sides)
        )

    def ending(self, rules: Rules) -> str | None:
        """Whether the game goes on."""
        if self.bids is None and rules.first_hand == "bid":
            return None
        sheet = self._scored(rules)
        return _describe_ending(sheet.is_over, sheet.winning_side)

    def _scored(self, rules: Rules) -> ScoreSheet:
        return score_hand(_sheet(rules, self.start), self.bids, self.tricks_won)

    def __str__(self) -> str:
        tricks = listed(self.tricks_won, "and")
        if self.bids is None:
            return f"The first hand bids itself, and the seats take {tricks}."
        bids = listed(self.bids, "and")
        return f"{_describe_start(self.start)}The seats bid {bids}, and take {tricks}."


def _deck(rules: Rules) -> str:
    top = " ".join(map(str, cards_in(int_rules(rules).cards)[:5]))
    left_out = CardSet(CARDS) - rules.cards or "none"
    drawn = ", drawn from a stock" if rules.mode == "two_handed" else ""
    return f"{rules.seats} hands of {rules.hand_size}{drawn}; top trumps {top}; left out {left_out}"


def _sides(rules: Rules) -> str:
    return f"{rules.seats} seats keep {rules.sides} scores"


def _discard(rules: Rules) -> str | None:
    if rules.mode != "two_handed":
        return None
    seen = view(apply(deal(new_game(rules, seed=0, dealer=1)), KEEP), 0).discards
    return f"it {'sees' if seen else 'does not see'} the card that it discards"


def _ending(scores: dict[int, tuple[int, ...]], sets: int = 0, is_run: bool = False) -> _Situation:
    """The points by side after some hands, by their numbers, and how often side 0 has been set."""

    def outcome(rules: Rules) -> str | None:
        standings = Standings()
        standings.sets[0], standings.sets_in_a_row[0] = sets, sets if is_run else 0
        for hands, points in scores.items():
            is_too_late = standings.is_over or hands > (rules.max_hands or hands)
            if is_too_late or len(points) != rules.sides:
                return None
            standings.hands, standings.points = hands, list(points)
            ending.judge(int_rules(rules), standings)
        winner = None if standings.winner == seats.NOBODY else standings.winner
        return _describe_ending(standings.is_over, winner)

    parts = [f"After hand {n:,} the score is {' to '.join(map(str, scores[n]))}." for n in scores]
    if sets:
        parts.append(f"Side 0 has been set {counted(sets, 'time')}{' in a row' * is_run}.")
    return _Situation(" ".join(parts), outcome)


def _last_two_tricks(game: Game) -> _Situation:
    """With the game's bids, seat 0 is to lead, and holds a spade and one other card."""
    pack = list(game.rules.cards)
    hands = [CardSet([pack[seat + 2], pack[seat + 20]]) for seat in range(game.rules.seats)]

    def outcome(rules: Rules) -> str | None:
        won = [rules.hand_size - 2, *[0] * (rules.seats - 1)]
        bids = None if rules.first_hand == "bids_itself" else filter(None, game.bids)
        return _choices(
            position(rules, hands=hands, bids=bids, tricks_won=won, leader=0, spades_broken=False)
        )

    text = f"Two tricks are left, spades are unbroken, and seat 0 holds {hands[0]}."
    return _Situation(text, outcome)


def _turn(game: Game) -> _Situation:
    """A moment in the first hand of a game."""
    moves, held = _moves(game), _dealt(game)[state_of(game).turn]
    bids = [(seat, action) for seat, action in moves if isinstance(action, Bid)]
    parts = [f"{_describe_start(game.sheet.start)}Seat {game.turn} is dealt {held}."]
    if any(seat != place for place, (seat, _) in enumerate(bids)):
        parts += [f"Seat {seat} bids {made}." for seat, made in bids]
    elif bids:
        parts.append(f"From seat 0, the bidding goes {', '.join(str(b) for _, b in bids)}.")
    if cards := [str(action) for _, action in moves[len(bids) :]]:
        parts.append(f"Then come the cards {' '.join(cards)}.")
    return _Situation(" ".join(parts), lambda rules: _choices(_replayed(game, rules)))


def _call(game: Game, call: Action) -> _Situation:
    """A call that may end the hand before a card is played."""

    def outcome(rules: Rules) -> str:
        after = apply(_face_up(_replayed(game, rules)), call)
        return "the hand is thrown in" if after.phase == "scoring" else _describe_turn(after)

    words = "calls a misdeal" if call == MISDEAL else f"bids {call}"
    return _Situation(f"{_turn(game).text} Seat {game.turn} {words}.", outcome)


def _choices(game: Game) -> str | None:
    """Who is to act, and what they may do."""
    if game.phase == "scoring":
        return None  # ``_call`` shows a hand that is thrown in.
    if game.phase != "bidding":
        return f"{_describe_turn(game)}: {' '.join(map(str, legal_actions(game)))}"
    bids = sum(1 << number_of(int_rules(game.rules), each) for each in legal_bids(game))
    misdeal = ", or it may call a misdeal" * (MISDEAL in legal_actions(_face_up(game)))
    return f"{_describe_turn(game)}: {bid_ranges(bids)}{misdeal}"


def _replayed(game: Game, rules: Rules) -> Game:
    """The same moment under other rules."""
    start = _sheet(rules, game.sheet.start)
    twin = deal(new_game(rules, seed=0, dealer=game.dealer, start=start), _dealt(game))
    for seat, action in _moves(game):
        twin = (bid if isinstance(action, Bid) else apply)(twin, str(action), seat=seat)
    return twin


def _face_up(game: Game) -> Game:
    return look(game) if LOOK in legal_actions(game) else game


def _dealt(game: Game) -> list[CardSet]:
    return [CardSet(cards_in(hand)) for hand in hand_logs(game)[0].deal.hands]


def _moves(game: Game) -> list[tuple[int, Action]]:
    """Each seat's actions so far, except looks."""
    return [(move.seat, move.action) for move in hand_logs(game)[0].moves if move.action != LOOK]


def _situations(rules: Rules, other: Rules) -> Iterator[_Situation]:
    """Situations that arise under the first rules, at the thresholds that either sets."""
    yield _Situation("The cards are dealt.", _deck)
    deals = list(_deals(rules))
    dealt = [_first_deal(rules, start, hands) for start in _starts(rules, other) for hands in deals]
    auctions = [game for each in dealt for game in _auctions(each, other)]
    finished = [game for game in auctions if game.phase not in ("bidding", "scoring")]
    tallies = dict.fromkeys(tally for game in finished for tally in _tallies(game))
    yield from (_Situation(str(each), each.points) for each in tallies)
    yield from _endings(rules, other)
    bostons = [each for each in tallies if rules.hand_size in each.tricks_won]
    yield from (_Situation(str(each), each.ending) for each in bostons)
    yield from map(_last_two_tricks, finished[:1])
    games = (_first_deal(rules, None, deals[0]), *auctions)
    turns = [game for game in games if game.turn is not None]
    turns += [state for game in dict.fromkeys(finished) for state in _first_cards(game)]
    yield from map(_turn, sorted(dict.fromkeys(turns), key=lambda game: len(_moves(game))))
    # A Boston may win on points too, unless its side began far behind.
    behind = (Standing(-_FAR_BEHIND), *[Standing()] * (rules.sides - 1))
    comebacks = (each._replace(start=behind) for each in bostons if each.tricks_won[0])
    yield from (_Situation(str(each), each.ending) for each in comebacks)
    yield _Situation("The game begins.", _sides)
    yield _Situation("Seat 0 keeps the first card that it draws.", _discard)
    yield from (_call(game, MISDEAL) for game in dealt)
    for before, after in pairwise(auctions):
        if before.bids.count(None) == 1:
            yield _call(before, hand_logs(after)[0].moves[-1].action)
    for least in filter(None, (rules.first_hand_min_tricks, other.first_hand_min_tricks)):
        tally = _Tally((), None, (least - 1, rules.hand_size - least + 1, 0, 0)[: rules.seats])
        yield _Situation(str(tally), tally.ending)


def _starts(rules: Rules, other: Rules) -> Iterator[Start]:
    """Scores at which a hand is bid."""
    points = 10 if "bids_itself" in (rules.first_hand, other.first_hand) else 0
    level = (Standing(points),) * rules.sides
    yield level
    deficits = {each.double_nil_deficit for each in (rules, other)}
    deficits |= {each.blind_bid_deficit for each in (rules, other) if each.blind_bid_min}
    for deficit in sorted(deficits - {0}):
        yield (Standing(), *[Standing(deficit)] * (rules.sides - 1))
    if limits := {rules.bag_limit or 0, other.bag_limit or 0} - {0}:
        yield (Standing(points, min(limits) - 1), *level[1:])


def _deals(rules: Rules) -> Iterator[list[list[Card]]]:
    """Deals in which seat 0 has two suits; only spades; ten spades; no spade; and no high card."""
    pack, size, cards = list(rules.cards), rules.hand_size, int_rules(rules).cards

    def split(order: list[Card]) -> list[list[Card]]:
        return [order[at : at + size] for at in range(0, len(order), size)]

    trumps = len(cards_in(cards & deck.TRUMPS))
    # A promoted two of diamonds is a trump that the pack does not list among the spades.
    spades = sum(card.suit == "spades" for card in pack)
    for cut in (6, 0, spades - 10):
        first, *others = split(pack[cut:] + pack[:cut])
        yield [first, *reversed(others)][: rules.seats]
    first, *others, last = split(pack[trumps:] + pack[:trumps])
    yield [first, last, *others][: rules.seats]
    low = sorted(cards_in(cards & ~deck.ABOVE_TEN), key=lambda card: card.rank)
    yield split([*low, *cards_in(cards & deck.ABOVE_TEN)])[: rules.seats]


def _first_deal(rules: Rules, start: Start | None, hands: list[list[Card]]) -> Game:
    return deal(new_game(rules, seed=0, dealer=rules.seats - 1, start=start), hands)


def _auctions(dealt: Game, other: Rules) -> Iterator[Game]:
    """Each state of some rounds of bidding, in which one side departs from an even share."""
    rules, size = dealt.rules, dealt.rules.hand_size
    alone = (NIL, DOUBLE_NIL, Bid(1), Bid(7), Bid(10), Bid(size))
    wishes: list[dict[int, Bid]] = [{}, *({0: wish} for wish in alone)]
    if rules.blind_bid_min:
        wishes += [{0: Bid(tricks, blind=True)} for tricks in (rules.blind_bid_min, size)]
    if rules.mode == "partnership":
        wishes += [{0: NIL, 2: NIL}, {0: Bid(size - 1), 2: Bid(1)}]
    others_nil = dict.fromkeys(range(1, rules.seats), NIL if rules.nil else ZERO)
    wishes.append({0: Bid(size), **others_nil})  # A Boston that sets nobody.
    if rules.exact_total != other.exact_total:  # Where nils are forced, even shares are not bid.
        wishes.append({0: Bid(7), 1: NIL, 2: NIL})
    for least in filter(None, (rules.min_table_bid, other.min_table_bid)):
        shares = (len(range(seat, least - 1, rules.seats)) for seat in range(rules.seats))
        wishes.append(dict(enumerate(bids_of_tricks(shares))))
    yield dealt
    for wished in wishes:
        game = dealt
        while game.phase == "bidding":
            seat = state_of(game).turn
            even = Bid(len(range(seat, size, rules.seats)))
            game = bid(game, _nearest(legal_bids(game), wished.get(seat, even)))
            yield game


def _nearest(legal: Sequence[Bid], wish: Bid) -> Bid:
    return min(
        legal,
        key=lambda choice: (
            choice != wish,
            choice.is_blind != wish.is_blind,
            abs(choice.tricks - wish.tricks),
        ),
    )


def _tallies(game: Game) -> Iterator[_Tally]:
    """The tricks as bid, as nearly as they can be; then with one moved; then all to one seat."""
    bids = tuple(made for made in game.bids if made)
    size, seats = game.rules.hand_size, range(game.rules.seats)
    fair: list[int] = []
    for made in bids[:-1]:
        fair.append(min(made.tricks, size - sum(fair)))
    fair.append(size - sum(fair))
    splits = [tuple(fair)]
    for taker, loser in permutations(seats, 2):
        if fair[loser]:
            splits.append(tuple(fair[seat] + (seat == taker) - (seat == loser) for seat in seats))
    splits += [tuple(size * (seat == taker) for seat in seats) for taker in seats]
    return (_Tally(game.sheet.start, bids, split) for split in splits)


def _endings(rules: Rules, other: Rules) -> Iterator[_Situation]:
    others = rules.sides - 1
    for each in (rules, other):
        yield _ending({1: (each.target, *[0] * others)})
        if each.losing_score:
            yield _ending({1: (each.losing_score + 1, *[each.losing_score] * others)})
        if each.max_hands:
            yield _ending({each.max_hands: (0,) * rules.sides})
        points = (0, 0, -10, -10)[: rules.sides]  # With side 0 out, one side leads.
        for sets, is_run in (each.sets_to_lose, False), (each.sets_in_a_row_to_lose, True):
            if sets:
                yield _ending({sets: points}, sets, is_run)
        below = each.target - 1
        yield _ending({1: (each.target,) * rules.sides, 2: (below, *[below - 1] * others)})


def _first_cards(game: Game) -> Iterator[Game]:
    """The exchange and the first trick, with each seat's lowest card."""
    while not game.tricks:
        game = apply(game, legal_actions(game)[-1])
        yield game


def _sheet(rules: Rules, start: Start) -> ScoreSheet:
    """A sheet with this start. One with no score fits any number of sides."""
    return ScoreSheet(rules, start if any(each != Standing() for each in start) else None)


def _describe_turn(game: Game) -> str:
    return status(game).partition(", ")[2]


def _describe_start(start: Start) -> str:
    points = [standing.points for standing in start]
    score = f"The score is {' to '.join(map(str, points))}. " if any(points) else ""
    return score + (f"Side 0 has {counted(start[0].bags, 'bag')}. " if start[0].bags else "")


def _describe_ending(is_over: bool, winner: int | None) -> str:
    if not is_over:
        return "play goes on"
    return "a draw" if winner is None else f"side {winner} wins"
