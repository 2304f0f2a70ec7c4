"""``View.from_dict``: finds a game that gives the view, and so states no rule of its own.

The public moves are first made, unchecked, over placeholder cards. That gives a draft of the view,
from which the unseen cards are laid out and the moves are made again, checked. The result
is that game's view, provided that it writes the dictionary that was given.
"""

from contextlib import suppress
from functools import partial
from typing import Any

from ..errors import FormatError, IllegalActionError
from ..game.dealing import check_leader
from ..game.dict_reading import read_bid, read_card, read_seat, read_sheet, read_trick
from ..game.game import Game, between_hands, hand_logs, with_hidden
from ..game.log import POSITION_KEYS, StartPosition
from ..game.moves import legal_actions
from ..game.public_state import Trick, played_by, plays_of, position_of, state_of
from ..game.score_sheet import ScoreSheet
from ..game.tallies import checked_tricks, position_bids
from ..game.views import View, view
from ..rules import bits, scoring
from ..rules.deck import PLACES
from ..rules.exchange import has_picked_up
from ..rules.options import TWO_HANDED, UNSEEN
from ..rules.seats import partner_of
from ..rules.state import HandState, Hidden
from ..rules.tricks import add_to_trick
from ..support.arguments import counted
from ..support.json_data import (
    at_key,
    check_keys,
    check_same,
    check_type,
    each,
    optional,
    read_boolean,
    read_integer,
    read_key,
)
from ..values.actions import Action, mask_of, number_of
from ..values.bids import Bid
from ..values.cards import Card, card_set
from ..values.rules import Rules, int_rules
from .replaying import deal_placeholders, replay_until_play, take_unchecked
from .sampling import any_game

# They depend on whether the moves were legal, which the draft does not know.
_LEGAL_MOVES = ("legal_actions", "legal_plays", "legal_bids")
_BIDDING_REASONS = ("bid_not_allowed", "already_looked", "must_look")
_NEW_IN_0_2 = (
    "ranked_hand", "drawn", "discards", "legal_plays", "legal_bids", "last_trick", "position",
    "conceded",
)  # fmt: skip
_NEW_IN_0_3 = ("ending", "winning_seat")


def read_view(value: object) -> View:
    """The view that ``to_dict`` gave this dictionary for."""
    data = check_type(value, dict, "a view")
    return _checked_view(data) if data.keys() & _NEW_IN_0_3 else _upgraded_view(data)


def _upgraded_view(data: dict[str, Any]) -> View:
    """The view of an earlier release, which had none of the keys that are new since."""
    if data.keys() & _NEW_IN_0_2:
        return _checked_view(data, _NEW_IN_0_3)
    data = data | {"drawn": None, "discards": [], "last_trick": None, "position": None}
    lacking = _NEW_IN_0_2 + _NEW_IN_0_3
    # It does not say whether the hand was dealt, or began at a position.
    reader = _Reader(data, lacking)
    start = reader.implied_position()
    if any(start["tricks_won"]) and reader.lacks_cards():
        try:
            return _checked_view(data | {"position": start}, lacking)
        except FormatError as error:
            # The dictionary has no such key, so name the one that the position came from.
            key = error.where.removeprefix("position").lstrip(".") or "tricks_won"
            raise FormatError(error.problem, key) from None
    try:
        return _checked_view(data, lacking)
    except FormatError:
        with suppress(FormatError):  # A position may have whole hands.
            return _checked_view(data | {"position": start}, lacking)
        raise


def _checked_view(data: dict[str, Any], lacking: tuple[str, ...] = ()) -> View:
    draft, skipped = _Reader(data, lacking).draft(), ("rules", "sheet", *lacking)
    check_same(data, draft.to_dict(), skipped + _LEGAL_MOVES)
    seen = view(_fitting_game(draft), draft.seat)
    check_same(data, seen.to_dict(), skipped)
    return seen


def _fitting_game(draft: View) -> Game:
    plays = "tricks" if draft.tricks else "trick"
    try:
        game = any_game(draft)
    except IllegalActionError as error:
        key = "bids" if error.reason in _BIDDING_REASONS else plays if plays_of(draft) else "passed"
        raise FormatError(str(error), key) from None
    if game is None:
        keys = f"hand, passed, bids, leader and {plays}"
        raise FormatError(f"no layout of these cards agrees with {keys}", "unseen")
    if start := position_of(game):
        with at_key("position"):
            check_leader(game, hand_logs(game)[0].deal.hands, start)
    return game


class _Reader:
    """Reads the keys that the others follow from, and makes the draft of the view."""

    def __init__(self, data: dict[str, Any], lacking: tuple[str, ...]) -> None:
        self.data, read = data, partial(read_key, data)
        rules: Rules = read("rules", Rules.from_dict)
        self.options = int_rules(rules)
        self.read_seat = partial(read_seat, seats=rules.seats)
        self.sheet: ScoreSheet = read("sheet", partial(read_sheet, rules, lacking))
        self.seat: int | None = read("seat", optional(self.read_seat))
        self.bids: tuple[Bid | None, ...] = self._by_seat("bids", optional(read_bid))
        self.sizes: tuple[int, ...] = self._by_seat("hand_sizes", read_integer)
        self.tricks: tuple[Trick, ...] = read("tricks", each(read_trick))
        self.plays: list[tuple[str, Card]] = [
            *(("tricks", card) for trick in self.tricks for card in trick.cards),
            *(("trick", card) for card in read("trick", each(read_card))),
        ]

    def draft(self) -> View:
        """The view as it is claimed, with the right number of cards in each place."""
        dealer = read_key(self.data, "dealer", self.read_seat)
        earlier = read_key(self.data, "last_trick", optional(self._read_earlier_trick))
        game = between_hands(self.sheet, dealer, 0, (), earlier)
        if not game.is_over and read_key(self.data, "phase", lambda phase: phase != "dealing"):
            game = self._replay_hand(game)
        return view(with_hidden(game, self._own_cards(game)), self.seat)

    def lacks_cards(self) -> bool:
        """Whether the cards held and played are fewer than a deal has."""
        return sum(self.sizes) + len(self.plays) < self.options.seats * self.options.hand_size

    def implied_position(self) -> dict[str, Any]:
        """The position that the hand began at, if it began at one."""
        read, winners = partial(read_key, self.data), [trick.winner for trick in self.tricks]
        won = self._by_seat("tricks_won", read_integer)
        return {
            "tricks_won": [count - winners.count(seat) for seat, count in enumerate(won)],
            "leader": self.tricks[0].leader if winners else read("leader", optional(read_seat)),
            # They may have been broken since, but this allows every play that was made.
            "spades_broken": read("spades_broken", read_boolean),
        }

    def _by_seat(self, key: str, reader: Any) -> Any:
        entries = read_key(self.data, key, each(reader))
        if len(entries) != self.options.seats:
            raise FormatError(f"it needs an entry for each of {self.options.seats} seats", key)
        return entries

    def _cards(self, key: str) -> int:
        return mask_of(self.options, read_key(self.data, key, optional(each(read_card))) or ())

    def _read_earlier_trick(self, value: object) -> Trick | None:
        has_ended_a_hand = self.sheet.rows or self.sheet.conceded is not None
        if self.tricks or self.data.get("position") is not None or not has_ended_a_hand:
            return None
        trick, options, state = read_trick(value), self.options, HandState()
        if bits.count(mask_of(options, trick.cards) & options.cards) != options.seats:
            raise FormatError("a trick has one card of the deck from each seat", "cards")
        cards = trick.cards[: options.seats]
        for seat, card in enumerate(cards, trick.leader):
            add_to_trick(state, seat % options.seats, number_of(options, card))
        return Trick(self.read_seat(trick.leader), cards, state.winner)

    def _position(self, game: Game) -> StartPosition:
        options, standings = self.options, state_of(game).standings
        played = mask_of(options, [card for _, card in self.plays])
        cards = (self._cards("hand") | self._cards("unseen") | played) & options.cards
        size, left_over = divmod(bits.count(cards), options.seats)
        if left_over or not 0 < size <= options.hand_size:
            raise FormatError("with hand and the cards played, it makes no equal hands", "unseen")
        with at_key("bids"):
            made = [bid for bid in self.bids if bid is not None]
            is_unbid = scoring.bids_itself(options, standings)
            bids = position_bids(options, standings, None if is_unbid else made)
        with at_key("position"):
            start = check_keys(self.data["position"], "it", POSITION_KEYS)
            tricks_won = read_key(start, "tricks_won", each(read_integer))
            return StartPosition(
                cards,
                bids,
                checked_tricks(options, tricks_won, options.hand_size - size),
                read_key(start, "leader", self.read_seat),
                read_key(start, "spades_broken", read_boolean),
            )

    def _replay_hand(self, game: Game) -> Game:
        has_position = read_key(self.data, "position", lambda start: start is not None)
        start = self._position(game) if has_position else None
        most = self.sheet.rules.max_team_bid
        # ``step`` cannot list the legal bids of the partner of a seat that bid more.
        if most and any(bid and bid.tricks > most for bid in self.bids):
            raise FormatError(f"no bid may be above max_team_bid, which is {most}", "bids")
        leader = 0
        if not has_position and self.options.mode != TWO_HANDED:
            leader = read_key(self.data, "leader", optional(self.read_seat)) or 0
        game = deal_placeholders(game, start, self.tricks[0].leader if self.tricks else leader)
        face_down = self._by_seat("face_down", read_boolean)
        game = replay_until_play(game, self.bids, face_down, self._draw_or_pass, take_unchecked)
        for key, card in self.plays:  # One at a time, so that an error can name its key.
            if game.phase != "playing":
                raise FormatError(f"by the bids, {card} is played during {game.phase}", key)
            if not state_of(game).live & mask_of(self.options, card):
                raise FormatError(f"{card} is played twice, or is not in the deck", key)
            game = take_unchecked(game, card)
        return game

    def _draw_or_pass(self, game: Game) -> Action | None:
        """Any legal draw or pass, or ``None`` once the hand has got as far as the view."""
        claimed = (self.data["phase"], self.data.get("turn"), self.sizes)
        has_reached = claimed == (game.phase, game.turn, view(game, None).hand_sizes)
        return None if has_reached else legal_actions(game)[0]

    def _own_cards(self, game: Game) -> Hidden:
        """Where the seat says that its cards are."""
        seat, live, hidden = self.seat, state_of(game).live, Hidden()
        if seat is None or game.phase in ("dealing", "over"):
            return hidden
        size = view(game, None).hand_sizes[seat]
        hand = hidden.hands[seat] = self._placed("hand", 0 if game.face_down[seat] else size, live)
        hidden.passed[seat], hidden.received[seat] = self._exchanged(game, seat, hand)
        draws = self._draws_seen(game, size + bits.count(played_by(game, seat)))
        discards = hidden.discarded[seat] = self._placed("discards", draws, live & ~hand)
        if game.phase == "drawing" and game.turn == seat:
            drawn = mask_of(self.options, read_key(self.data, "drawn", read_card))
            if not drawn & live & ~(hand | discards):
                raise FormatError(f"{card_set(drawn)} cannot be in the stock", "drawn")
            hidden.stock = [drawn] * PLACES
        return hidden

    def _exchanged(self, game: Game, seat: int, hand: int) -> tuple[int, int]:
        """The cards that the seat passed, and those that it received."""
        options, state = self.options, state_of(game)
        picked_up = options.exchange_cards * has_picked_up(options, state.passes, seat)
        once_held = hand | played_by(game, seat) | self._cards("passed")
        received = self._placed("received", picked_up, once_held)
        elsewhere = state.live & ~hand | played_by(game, partner_of(options, seat))
        return self._placed("passed", state.passes[seat], elsewhere | received), received

    def _draws_seen(self, game: Game, kept: int) -> int:
        """How many discards a seat has seen, if it has had so many cards."""
        claimed = bits.count(self._cards("discards"))
        if not hand_logs(game)[0].deal.stock or not (claimed or game.phase == "drawing"):
            return 0  # The hands were dealt.
        return min(kept, claimed) if self.options.draw_discard == UNSEEN else kept

    def _placed(self, key: str, count: int, possible: int) -> int:
        """The cards of a key, which must be so many of the possible ones."""
        cards = self._cards(key)
        if bits.count(cards) != count:
            wanted = counted(count, "different card")
            raise FormatError(f"the other keys imply {wanted}, not {bits.count(cards)}", key)
        if strays := cards & ~(possible & self.options.cards):
            raise FormatError(f"{card_set(strays)} is elsewhere, or is not in the deck", key)
        return cards
