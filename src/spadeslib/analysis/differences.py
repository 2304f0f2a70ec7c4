"""The options in which two rule sets differ, each with an example.

``_KINDS`` gives the kind of situation that shows each option. Situations of that kind are tried,
the most ordinary first, until the two rule sets make different things of one.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise, permutations, product
from typing import Any, NamedTuple, TypeAlias

import attrs

from ..display.text import status
from ..errors import IllegalActionError, RulesError
from ..game.dealing import deal, new_game, position
from ..game.game import Game, hand_logs
from ..game.moves import apply, bid, legal_actions, legal_bids, look
from ..game.public_state import state_of
from ..game.refusals import bid_ranges
from ..game.score_sheet import ScoreSheet, Standing, with_rows
from ..game.scoring import score, score_hand
from ..game.tallies import bids_of_tricks
from ..game.views import view
from ..rules.bits import count
from ..rules.deck import ABOVE_TEN, TRUMPS
from ..rules.ending import judge
from ..rules.state import Scoreboard
from ..support.arguments import counted, listed
from ..values.actions import KEEP, LOOK, MISDEAL, Action, number_of
from ..values.bids import DOUBLE_NIL, NIL, Bid
from ..values.bonus_sentences import sentence
from ..values.bonuses import Bonus
from ..values.cards import CARDS, Card, CardSet, CardsLike, card_set, cards_in
from ..values.rules import Rules, int_rules

_Start: TypeAlias = tuple[Standing, ...] | None
# A situation in words, and what some rules make of it, which is nothing if it cannot arise.
_Situation: TypeAlias = tuple[str, Callable[[Rules], str | None]]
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
    """An option that two rule sets set differently, or a bonus that they do not share."""

    option: str
    """For a bonus it is ``"bonuses"``, and ``a`` or ``b`` is ``None`` if that variant lacks it."""
    a: bool | int | str | Bonus | None
    b: bool | int | str | Bonus | None
    example: Example | None
    """``None`` where the option changes nothing, given the others. Bonuses are left out."""


def differences(a: Rules, b: Rules) -> tuple[Difference, ...]:
    """Each option that differs, with the first and smallest example found; and then each bonus."""
    bonuses = list(_bonus_differences(a, b))
    a, b = a.replace(bonuses=()), b.replace(bonuses=())
    options = (
        Difference(option=name, a=ours, b=getattr(b, name), example=_find_example(a, b, name))
        for name, ours in a.to_dict().items()
        if ours != getattr(b, name)
    )
    return (*options, *bonuses)


def _bonus_differences(a: Rules, b: Rules) -> Iterator[Difference]:
    first, second = ({bonus.name: bonus for bonus in rules.bonuses} for rules in (a, b))
    for name in first | second:
        if (ours := first.get(name)) != (theirs := second.get(name)):
            one, other = (sentence(each) if each else "no such bonus." for each in (ours, theirs))
            example = Example(situation=f"The bonus {name}", a=one, b=other, isolated=False)
            yield Difference(option="bonuses", a=ours, b=theirs, example=example)


def _find_example(a: Rules, b: Rules, name: str) -> Example | None:
    """Find an example for an option, preferring one that no other difference affects."""
    fallback = None
    for ours, theirs in _differing_only_in(a, b, name):
        for situation, outcome in _KINDS.get(name, _scores)(ours, theirs):
            first, second = _try(outcome, ours), _try(outcome, theirs)
            if first and second and first != second:
                isolated = (_try(outcome, a), _try(outcome, b)) != (first, second)
                example = Example(situation=situation, a=first, b=second, isolated=isolated)
                if not isolated:
                    return example
                fallback = fallback or example
    return fallback


def _try(outcome: Callable[[Rules], str | None], rules: Rules) -> str | None:
    with suppress(IllegalActionError):
        return outcome(rules)
    return None


def _differing_only_in(a: Rules, b: Rules, name: str) -> list[tuple[Rules, Rules]]:
    """Pairs of rule sets that differ as these do in one option, and in no other."""
    ours: Any = {name: getattr(a, name)}
    theirs: Any = {name: getattr(b, name)}
    pairs = []
    for rest in (a, b):
        with suppress(RulesError):
            pairs.append((rest.replace(**ours), rest.replace(**theirs)))
    return list(dict.fromkeys(pairs)) or [(Rules(**ours), Rules(**theirs))]


def _deal(_rules: Rules, _other: Rules) -> Iterator[_Situation]:
    def outcome(rules: Rules) -> str:
        top = " ".join(map(str, rules.ranked(rules.cards)[:5]))
        drawn = ", drawn from a stock" if rules.mode == "two_handed" else ""
        hands = f"{rules.seats} hands of {rules.hand_size}{drawn}; {rules.sides} sides"
        return f"{hands}; top trumps {top}; left out {CardSet(CARDS) - rules.cards or 'none'}"

    yield "The cards are dealt.", outcome


def _draw(_rules: Rules, _other: Rules) -> Iterator[_Situation]:
    def outcome(rules: Rules) -> str:
        seen = view(apply(deal(new_game(rules, seed=0, dealer=1)), KEEP), 0).discards
        return f"it {'sees' if seen else 'does not see'} the card that it discards"

    yield "Seat 0 keeps the first card that it draws.", outcome


def _bidding_turns(rules: Rules, other: Rules) -> Iterator[_Situation]:
    # With no score, a first hand may bid itself.
    yield _turn(_deal_to(rules, None, _hands(rules)[0]))
    yield from (_turn(game) for game in _auctions(rules, other) if game.turn is not None)


def _calls(rules: Rules, other: Rules) -> Iterator[_Situation]:
    """A misdeal or a last bid, either of which may end the hand before a card is played."""

    def outcome(game: Game, call: Action, rules: Rules) -> str:
        after = apply(_face_up(_replayed(game, rules)), call)
        if after.phase != "scoring":
            return _describe_turn(after)
        points = (f"{side.total:+}" for side in score(after).sheet.rows[-1].sides)
        return f"the hand is thrown in, and scores {listed(points, 'and')}"

    for game, after in pairwise(_auctions(rules, other)):
        if game.phase == "bidding":
            call = MISDEAL if after.phase == "bidding" else _moves(after)[-1][1]
            words = "calls a misdeal" if call == MISDEAL else f"bids {call}"
            yield f"{_turn(game)[0]} Seat {game.turn} {words}.", partial(outcome, game, call)


def _first_cards(rules: Rules, other: Rules) -> Iterator[_Situation]:
    """The turns of the exchange and the first trick, as each seat gives its lowest card."""
    for game in _auctions(rules, other):
        while game.phase in ("exchanging", "playing") and not game.tricks:
            yield _turn(game)
            game = apply(game, legal_actions(game)[-1])


def _late_lead(rules: Rules, other: Rules) -> Iterator[_Situation]:
    hands = [rules.cards[seat + 2 :: 18][:2] for seat in range(rules.seats)]
    won = [rules.hand_size - 2, *[0] * (rules.seats - 1)]
    text = f"Two tricks are left, spades are unbroken, and seat 0 holds {CardSet(hands[0])}."
    # Where every hand that is bid is thrown in, only one that bids itself is played.
    start, bids, _ = next(_tallies(rules, other), (None, None, None))
    at = partial(position, hands=hands, bids=bids, tricks_won=won, leader=0, start=start)
    if bids or rules.first_hand == "bids_itself":
        yield text, lambda rules: _choices(at(rules, spades_broken=False))


def _scores(rules: Rules, other: Rules) -> Iterator[_Situation]:
    return ((str(hand), hand.points) for hand in _tallies(rules, other))


def _instant_wins(rules: Rules, other: Rules) -> Iterator[_Situation]:
    bostons = [hand for hand in _tallies(rules, other) if rules.hand_size in hand.tricks_won]
    # A Boston may win on points too, unless its side began far behind.
    behind = (Standing(-_FAR_BEHIND), *[Standing()] * (rules.sides - 1))
    hands = bostons + [hand._replace(start=behind) for hand in bostons]
    for least in (rules.first_hand_min_tricks, other.first_hand_min_tricks, 1):
        if least and rules.first_hand == "bids_itself":
            tricks_won = (least - 1, rules.hand_size - least + 1, 0, 0)[: rules.seats]
            hands.append(_Hand(None, None, tricks_won))
    return ((str(hand), hand.ending) for hand in hands)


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


# The options that each kind of situation shows. ``_scores`` shows all the others.
_OPTIONS_BY_KIND = {
    _deal: "mode deck removed_twos",
    _draw: "draw_discard",
    _bidding_turns: "first_hand misdeal bidding bid_order zero_bid nil double_nil "
    "double_nil_deficit blind_bid_min blind_bid_deficit min_team_bid max_team_bid exact_total",
    _calls: "misdeal_dealer min_table_bid thrown_in_score",
    _first_cards: "exchange_cards exchange_after exchange_blind first_trick",
    _late_lead: "spade_lead",
    _instant_wins: "boston_wins first_hand_min_tricks",
    _endings: "target tie_break losing_score sets_to_lose sets_in_a_row_to_lose max_hands",
}
_KINDS = {name: kind for kind, names in _OPTIONS_BY_KIND.items() for name in names.split()}


class _Hand(NamedTuple):
    """A hand's bids and tricks, and the score before it."""

    start: _Start
    bids: tuple[Bid, ...] | None
    tricks_won: tuple[int, ...]

    def points(self, rules: Rules) -> str:
        return "; ".join(
            f"side {number}: {side}"
            + (f" with {counted(side.standing.bags, 'bag')}" if side.standing.bags else "")
            for number, side in enumerate(self._scored(rules).rows[0].sides)
        )

    def ending(self, rules: Rules) -> str | None:
        can_arise = self.bids is not None or rules.first_hand == "bids_itself"
        return _describe_ending(self._scored(rules)) if can_arise else None

    def _scored(self, rules: Rules) -> ScoreSheet:
        return score_hand(ScoreSheet(rules, self.start), self.bids, self.tricks_won)

    def __str__(self) -> str:
        tricks = listed(self.tricks_won, "and")
        if self.bids is None:
            return f"The first hand bids itself, and the seats take {tricks}."
        bids = listed(self.bids, "and")
        return f"{_describe_start(self.start)}The seats bid {bids}, and take {tricks}."


def _tallies(rules: Rules, other: Rules) -> Iterator[_Hand]:
    """Hands in which the seats take about what they bid, and then Bostons."""
    size, seats, bostons = rules.hand_size, range(rules.seats), []
    played = (game for game in _auctions(rules, other) if game.phase in ("exchanging", "playing"))
    for start, bids in dict.fromkeys((_start_of(g), tuple(filter(None, g.bids))) for g in played):
        ends = [0, *(min(n, size) for n in accumulate(made.tricks for made in bids[:-1])), size]
        fair = [after - before for before, after in pairwise(ends)]
        for moved, (taker, loser) in product(range(3), permutations(seats, 2)):
            won = tuple(fair[seat] + moved * ((seat == taker) - (seat == loser)) for seat in seats)
            if min(won) >= 0 and all(sum(won[side :: rules.sides]) < size for side in seats):
                yield _Hand(start, bids, won)
        bostons.append(_Hand(start, bids, (size, 0, 0, 0)[: rules.seats]))
    yield from bostons


def _auctions(rules: Rules, other: Rules) -> Iterator[Game]:
    """Each state of some rounds of bidding, in which one side departs from an even share."""
    size, seats = rules.hand_size, rules.seats
    wishes: list[dict[int, Bid]] = [{}, *({0: wish} for wish in (NIL, DOUBLE_NIL, Bid(1)))]
    wishes += [{0: Bid(tricks)} for tricks in (7, 10, size)]
    wishes += [{0: Bid(tricks, blind=True)} for tricks in (rules.blind_bid_min or size, size)]
    wishes += [{0: NIL, 2: NIL}, {0: Bid(size - 1), 2: Bid(1)}, {0: Bid(7), 1: NIL, 2: NIL}]
    wishes.append(dict.fromkeys(range(seats), NIL) | {0: Bid(size)})  # A Boston that sets nobody.
    for least in filter(None, (rules.min_table_bid, other.min_table_bid)):
        shares = (len(range(seat, least - 1, seats)) for seat in range(seats))
        wishes.append(dict(enumerate(bids_of_tricks(shares))))
    for wished, hands, start in product(wishes, _hands(rules), list(_starts(rules, other))):
        yield (game := _deal_to(rules, start, hands))
        while game.phase == "bidding":
            seat = state_of(game).turn
            wish = wished.get(seat, Bid(len(range(seat, size, seats))))
            yield (game := bid(game, min(legal_bids(game), key=partial(_distance, wish))))


def _distance(wish: Bid, choice: Bid) -> tuple[bool, bool, int]:
    return choice != wish, choice.is_blind != wish.is_blind, abs(choice.tricks - wish.tricks)


def _starts(rules: Rules, other: Rules) -> Iterator[_Start]:
    """Scores at which a hand is bid: level, with side 0 behind, and with it near a bag penalty."""
    level = Standing(10 if "bids_itself" in (rules.first_hand, other.first_hand) else 0)
    yield (level,) * rules.sides
    deficits = {each.double_nil_deficit for each in (rules, other)}
    deficits |= {each.blind_bid_deficit for each in (rules, other) if each.blind_bid_min}
    for deficit in sorted(deficits - {0}):
        yield (Standing(), *[Standing(deficit)] * (rules.sides - 1))
    if limits := {rules.bag_limit or 0, other.bag_limit or 0} - {0}:
        yield (Standing(level.points, min(limits) - 1), *[level] * (rules.sides - 1))


def _hands(rules: Rules) -> list[list[list[Card]]]:
    """Deals in which seat 0 has two suits; only spades; ten spades; no spade; and no high card."""
    pack, size, cards = list(rules.ranked(rules.cards)), rules.hand_size, int_rules(rules).cards
    orders = [pack[cut:] + pack[:cut] for cut in (6, 0, count(cards & TRUMPS) - 10, -size - 1)]
    low = sorted(cards_in(cards & ~ABOVE_TEN), key=lambda card: card.rank)
    orders.append([*low, *cards_in(cards & ABOVE_TEN)])
    # The second seat is dealt the last of the cards, and so the highest spades.
    firsts = (0, *range(len(pack) - size, 0, -size))[: rules.seats]
    return [[order[first : first + size] for first in firsts] for order in orders]


def _deal_to(rules: Rules, start: _Start, hands: Sequence[CardsLike]) -> Game:
    return deal(new_game(rules, seed=0, dealer=rules.seats - 1, start=start), hands)


def _turn(game: Game) -> _Situation:
    """A moment in the first hand of a game."""
    moves, held = _moves(game), _dealt(game)[state_of(game).turn]
    bids = [(seat, action) for seat, action in moves if isinstance(action, Bid)]
    parts = [f"{_describe_start(game.sheet.start)}Seat {game.turn} is dealt {held}."]
    if bids:
        parts.append(f"The bidding goes {', '.join(f'{made} by seat {n}' for n, made in bids)}.")
    if cards := [str(action) for _, action in moves[len(bids) :]]:
        parts.append(f"Then come the cards {' '.join(cards)}.")
    return " ".join(parts), lambda rules: _choices(_replayed(game, rules))


def _replayed(game: Game, rules: Rules) -> Game:
    """The same moment under other rules."""
    twin = _deal_to(rules, _start_of(game), _dealt(game))
    for seat, action in _moves(game):
        twin = (bid if isinstance(action, Bid) else apply)(twin, str(action), seat=seat)
    return twin


def _choices(game: Game) -> str:
    """Who is to act, and what they may do."""
    if game.phase != "bidding":
        return f"{_describe_turn(game)}: {' '.join(map(str, legal_actions(game)))}"
    bids = sum(1 << number_of(int_rules(game.rules), each) for each in legal_bids(game))
    misdeal = ", or it may call a misdeal" if MISDEAL in legal_actions(_face_up(game)) else ""
    return f"{_describe_turn(game)}: {bid_ranges(bids)}{misdeal}"


def _face_up(game: Game) -> Game:
    return look(game) if LOOK in legal_actions(game) else game


def _start_of(game: Game) -> _Start:
    """The score before the hand. With none, the situation fits any number of sides."""
    return game.sheet.start if set(game.sheet.start) != {Standing()} else None


def _dealt(game: Game) -> list[CardSet]:
    return list(map(card_set, hand_logs(game)[0].deal.hands))


def _moves(game: Game) -> list[tuple[int, Action]]:
    """Each seat's actions so far, except looks."""
    return [(move.seat, move.action) for move in hand_logs(game)[0].moves if move.action != LOOK]


def _ending(scores: dict[int, tuple[int, ...]], sets: int = 0, is_run: bool = False) -> _Situation:
    """The points by side after some hands, by their numbers, and how often side 0 has been set."""

    def outcome(rules: Rules) -> str | None:
        board = Scoreboard()
        board.sets[0], board.sets_in_a_row[0] = sets, sets if is_run else 0
        for hands, points in scores.items():
            if board.is_over or hands > (rules.max_hands or hands) or len(points) != rules.sides:
                return None
            board.hands, board.points = hands, list(points)
            judge(int_rules(rules), board)
        return _describe_ending(with_rows(ScoreSheet(rules), (), board))

    parts = [f"After hand {n:,} the score is {' to '.join(map(str, scores[n]))}." for n in scores]
    if sets:
        parts.append(f"Side 0 has been set {counted(sets, 'time')}{' in a row' if is_run else ''}.")
    return " ".join(parts), outcome


def _describe_turn(game: Game) -> str:
    return status(game).partition(", ")[2]


def _describe_start(start: _Start) -> str:
    points, bags = [standing.points for standing in start or ()], start and start[0].bags
    words = f"The score is {' to '.join(map(str, points))}. " if any(points) else ""
    return words + (f"Side 0 has {counted(bags, 'bag')}. " if bags else "")


def _describe_ending(sheet: ScoreSheet) -> str:
    if not sheet.is_over:
        return "play goes on"
    return "a draw" if sheet.winning_side is None else f"side {sheet.winning_side} wins"
