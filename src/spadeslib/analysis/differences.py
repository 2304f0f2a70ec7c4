"""The options in which two rule sets differ, each with an example.

The examples are found by trying small situations, smallest first. None is written for a particular
option, so a new option needs one only if it affects a part of the game that none of them reaches.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, permutations
from typing import Any, NamedTuple, Protocol

import attrs

from ..display.text import status
from ..errors import IllegalActionError, RulesError
from ..game.dealing import deal, new_game, position
from ..game.game import Game, hand_logs
from ..game.moves import apply, bid, legal_actions, legal_bids, look
from ..game.public_state import position_of, state_of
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

__all__ = ["Difference", "Example"]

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
            first, second = situation.answer(ours), situation.answer(theirs)
            if first and second and first != second:
                isolated = (situation.answer(a), situation.answer(b)) != (first, second)
                example = Example(situation=str(situation), a=first, b=second, isolated=isolated)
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


class Situation(Protocol):
    """A situation whose outcome depends on the rules. ``str`` describes it."""

    def answer(self, rules: Rules) -> str | None:
        """The outcome under the rules, or ``None`` if it cannot arise under them."""


class DeckSituation(NamedTuple):
    """The cards, before any are dealt."""

    def answer(self, rules: Rules) -> str:
        """The hands, the top trumps and the cards left out."""
        top = " ".join(map(str, cards_in(int_rules(rules).cards)[:5]))
        left_out = CardSet(CARDS) - rules.cards or "none"
        drawn = ", drawn from a stock" if rules.mode == "two_handed" else ""
        hands = f"{rules.seats} hands of {rules.hand_size}{drawn}"
        return f"{hands}; top trumps {top}; left out {left_out}"

    def __str__(self) -> str:
        return "The cards are dealt."


class SidesSituation(NamedTuple):
    """The score sheet, before any hand."""

    def answer(self, rules: Rules) -> str:
        """How many scores are kept."""
        return f"{rules.seats} seats keep {rules.sides} scores"

    def __str__(self) -> str:
        return "The game begins."


class TallySituation(NamedTuple):
    """A hand's bids and tricks."""

    start: Start
    bids: tuple[Bid, ...] | None
    tricks_won: tuple[int, ...]

    def answer(self, rules: Rules) -> str | None:
        """Each side's points."""
        if (sheet := self.scored(rules)) is None:
            return None
        return "; ".join(
            f"side {number}: {side}"
            + (f" with {counted(side.standing.bags, 'bag')}" if side.standing.bags else "")
            for number, side in enumerate(sheet.rows[0].sides)
        )

    def scored(self, rules: Rules) -> ScoreSheet | None:
        """The sheet after this hand, or ``None`` if the rules do not allow it."""
        if self.bids is None and rules.first_hand == "bid":
            return None
        try:
            sheet = ScoreSheet(rules, self.start if _has_score(self.start) else None)
            return score_hand(sheet, self.bids, self.tricks_won)
        except IllegalActionError:
            return None

    def __str__(self) -> str:
        tricks = listed(self.tricks_won, "and")
        if self.bids is None:
            return f"The first hand bids itself, and the seats take {tricks}."
        bids = listed(self.bids, "and")
        return f"{_describe_start(self.start)}The seats bid {bids}, and take {tricks}."


class LastHandSituation(NamedTuple):
    """A hand that may end the game, whatever it scores."""

    tally: TallySituation

    def answer(self, rules: Rules) -> str | None:
        """Whether the game goes on."""
        sheet = self.tally.scored(rules)
        return None if sheet is None else _describe_ending(sheet.is_over, sheet.winning_side)

    def __str__(self) -> str:
        return str(self.tally)


class EndingSituation(NamedTuple):
    """The points by side after each of the latest hands."""

    hands: int
    latest: tuple[tuple[int, ...], ...]
    sets: int = 0
    """How often side 0 has been set."""
    in_a_row: bool = False

    def answer(self, rules: Rules) -> str | None:
        """Whether the game goes on."""
        standings = Standings()
        standings.sets[0], standings.sets_in_a_row[0] = self.sets, self.sets if self.in_a_row else 0
        for hands, points in self._numbered():
            is_too_late = standings.is_over or hands > (rules.max_hands or hands)
            if is_too_late or len(points) != rules.sides:
                return None
            standings.hands, standings.points = hands, list(points)
            ending.judge(int_rules(rules), standings)
        winner = None if standings.winner == seats.NOBODY else standings.winner
        return _describe_ending(standings.is_over, winner)

    def _numbered(self) -> Iterator[tuple[int, tuple[int, ...]]]:
        return enumerate(self.latest, self.hands - len(self.latest) + 1)

    def __str__(self) -> str:
        sets = counted(self.sets, "time") + " in a row" * self.in_a_row
        return " ".join(
            f"After hand {hands:,} the score is {' to '.join(map(str, points))}."
            for hands, points in self._numbered()
        ) + (f" Side 0 has been set {sets}." if self.sets else "")


class TurnSituation(NamedTuple):
    """A moment in the first hand of a game."""

    game: Game

    def answer(self, rules: Rules) -> str | None:
        """Who is to act, and what they may do."""
        try:
            game = self.under(rules)
        except IllegalActionError:
            return None
        if game.phase == "scoring":
            return None  # A call situation shows a hand that is thrown in.
        if game.phase == "bidding":
            allowed = bid_ranges(
                sum(1 << number_of(int_rules(rules), each) for each in legal_bids(game))
            )
            if MISDEAL in legal_actions(look(game) if LOOK in legal_actions(game) else game):
                allowed += ", or it may call a misdeal"
        else:
            allowed = " ".join(map(str, legal_actions(game)))
        return f"{_describe_turn(game)}: {allowed}"

    def under(self, rules: Rules) -> Game:
        """The same moment under other rules."""
        game = self.game
        if position_of(game):
            return _two_cards_each(rules, game.hands, [made for made in game.bids if made])
        start = game.sheet.start if _has_score(game.sheet.start) else None
        twin = deal(new_game(rules, seed=0, dealer=game.dealer, start=start), self._dealt())
        for seat, action in self.moves():
            twin = (bid if isinstance(action, Bid) else apply)(twin, str(action), seat=seat)
        return twin

    def _dealt(self) -> list[CardSet]:
        return [CardSet(cards_in(hand)) for hand in hand_logs(self.game)[0].deal.hands]

    def moves(self) -> list[tuple[int, Action]]:
        """Each seat's actions so far, except looks."""
        moves = hand_logs(self.game)[0].moves
        return [(move.seat, move.action) for move in moves if move.action != LOOK]

    def __str__(self) -> str:
        game = self.game
        if position_of(game):
            return f"Two tricks are left, spades are unbroken, and seat 0 holds {game.hands[0]}."
        held = self._dealt()[state_of(game).turn]
        bids = [(seat, action) for seat, action in self.moves() if isinstance(action, Bid)]
        cards = [str(action) for _, action in self.moves()[len(bids) :]]
        parts = [f"{_describe_start(game.sheet.start)}Seat {game.turn} is dealt {held}."]
        if any(seat != place for place, (seat, _) in enumerate(bids)):
            parts += [f"Seat {seat} bids {made}." for seat, made in bids]
        elif bids:
            parts.append(f"From seat 0, the bidding goes {', '.join(str(b) for _, b in bids)}.")
        if cards:
            parts.append(f"Then come the cards {' '.join(cards)}.")
        return " ".join(parts)


class CallSituation(NamedTuple):
    """A call that may end the hand before a card is played."""

    turn: TurnSituation
    call: Action

    def answer(self, rules: Rules) -> str | None:
        """What comes next."""
        try:
            game = self.turn.under(rules)
            game = apply(look(game) if LOOK in legal_actions(game) else game, self.call)
        except IllegalActionError:
            return None
        return "the hand is thrown in" if game.phase == "scoring" else _describe_turn(game)

    def __str__(self) -> str:
        seat = f"Seat {self.turn.game.turn}"
        call = "calls a misdeal" if self.call == MISDEAL else f"bids {self.call}"
        return f"{self.turn} {seat} {call}."


class DrawSituation(NamedTuple):
    """The first choice of a two-handed draw."""

    def answer(self, rules: Rules) -> str | None:
        """Whether the seat knows its discard."""
        if rules.mode != "two_handed":
            return None
        seen = view(apply(deal(new_game(rules, seed=0, dealer=1)), KEEP), 0).discards
        return f"it {'sees' if seen else 'does not see'} the card that it discards"

    def __str__(self) -> str:
        return "Seat 0 keeps the first card that it draws."


def _situations(rules: Rules, other: Rules) -> Iterator[Situation]:
    """Situations that arise under the first rules, at the thresholds that either sets."""
    yield DeckSituation()
    deals = list(_deals(rules))
    dealt = [_first_deal(rules, start, hands) for start in _starts(rules, other) for hands in deals]
    auctions = [game for each in dealt for game in _auctions(each, other)]
    finished = [game for game in auctions if game.phase not in ("bidding", "scoring")]
    tallies = dict.fromkeys(tally for game in finished for tally in _tallies(game))
    yield from tallies
    yield from _scores(rules, other)
    yield from (LastHandSituation(each) for each in tallies if rules.hand_size in each.tricks_won)
    pack = list(rules.cards)
    hands = [CardSet([pack[seat + 2], pack[seat + 20]]) for seat in range(rules.seats)]
    for game in finished[:1]:
        yield TurnSituation(_two_cards_each(rules, hands, [made for made in game.bids if made]))
    games = (_first_deal(rules, None, deals[0]), *auctions)
    turns = [TurnSituation(game) for game in games if game.turn is not None]
    turns += [
        TurnSituation(state) for game in dict.fromkeys(finished) for state in _first_cards(game)
    ]
    yield from sorted(dict.fromkeys(turns), key=lambda turn: len(turn.moves()))
    # A Boston may win on points too, unless its side began far behind.
    behind = (Standing(-_FAR_BEHIND), *[Standing()] * (rules.sides - 1))
    sweeps = (each for each in tallies if each.tricks_won[0] == rules.hand_size)
    yield from (LastHandSituation(each._replace(start=behind)) for each in sweeps)
    yield SidesSituation()
    yield DrawSituation()
    yield from (CallSituation(TurnSituation(game), MISDEAL) for game in dealt)
    for before, after in pairwise(auctions):
        if before.bids.count(None) == 1:
            yield CallSituation(TurnSituation(before), hand_logs(after)[0].moves[-1].action)
    for least in filter(None, (rules.first_hand_min_tricks, other.first_hand_min_tricks)):
        tricks = (least - 1, rules.hand_size - least + 1, 0, 0)[: rules.seats]
        yield LastHandSituation(TallySituation((Standing(),), None, tricks))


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


def _tallies(game: Game) -> Iterator[TallySituation]:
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
    return (TallySituation(game.sheet.start, bids, split) for split in splits)


def _scores(rules: Rules, other: Rules) -> Iterator[EndingSituation]:
    rest = (0,) * (rules.sides - 1)
    for each in (rules, other):
        yield EndingSituation(1, ((each.target, *rest),))
        if each.losing_score:
            yield EndingSituation(1, ((each.losing_score + 1, *[each.losing_score] * len(rest)),))
        if each.max_hands:
            yield EndingSituation(each.max_hands, ((0, *rest),))
        points = (0, 0, -10, -10)[: rules.sides]  # With side 0 out, one side leads.
        for sets, in_a_row in (each.sets_to_lose, False), (each.sets_in_a_row_to_lose, True):
            if sets:
                yield EndingSituation(sets, (points,), sets, in_a_row)
        below = each.target - 1
        yield EndingSituation(2, ((each.target,) * rules.sides, (below, *[below - 1] * len(rest))))


def _first_cards(game: Game) -> Iterator[Game]:
    """The exchange and the first trick, with each seat's lowest card."""
    while not game.tricks:
        game = apply(game, legal_actions(game)[-1])
        yield game


def _two_cards_each(rules: Rules, hands: Sequence[CardSet], bids: Sequence[Bid]) -> Game:
    tricks_won = [rules.hand_size - 2, *[0] * (rules.seats - 1)]
    made = None if rules.first_hand == "bids_itself" else bids
    return position(
        rules, hands=hands, bids=made, tricks_won=tricks_won, leader=0, spades_broken=False
    )


def _has_score(start: Start) -> bool:
    return any(standing != Standing() for standing in start)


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
