"""``Game.parse`` and ``View.parse``, which make a notation's moves again.

For a view, each hand that is not given holds placeholders, and its cards are played unchecked.
Some layout of the unseen cards must then allow all those moves.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import islice
from typing import NamedTuple

from ..errors import FormatError, IllegalActionError, error_location
from ..game.dealing import deal, position
from ..game.dict_reading import read_below
from ..game.game import Game, hidden_of, with_hidden
from ..game.log import POSITION_KEYS
from ..game.moves import apply, bid, legal_actions, look, play
from ..game.public_state import int_rules_of, state_of
from ..game.refusals import check_phase
from ..game.score_sheet import one_each
from ..game.views import View, view
from ..inference.replaying import take_unchecked
from ..inference.sampling import any_game
from ..rules import bidding
from ..rules.dealing import DRAWS
from ..rules.deck import PLACES
from ..rules.state import Hidden, copy_hidden
from ..support.arguments import counted
from ..values.actions import KEEP, mask_of
from ..values.bids import Bid
from ..values.cards import Card, CardSet, as_cards
from ..values.rules import Rules
from ..values.typed_options import read_switch
from .notation import SPECTATOR, UNKNOWN, bidding_order
from .notation_lines import Line, Lines, read_fields, read_number, read_setting, words_of

_UNKNOWN, _BREAK = {UNKNOWN, "?"}, "[,;/|]"


def parse_game(text: str | bytes) -> Game:
    """The game that a notation with every hand gives."""
    return _Reader(text, is_view=False).read()


def parse_view(text: str | bytes) -> View:
    """The view of the one seat whose hand a notation gives."""
    reader = _Reader(text, is_view=True)
    if seen := _fitted(view(reader.read(), reader.seat)):
        return seen
    moves = reader.moves
    first = bisect_left(moves, True, key=lambda move: not _fitted(view(move.after, reader.seat)))
    place, word, before, _ = moves[first]
    raise FormatError(f"no deal allows seat {before.turn}'s {word}, {_why(before, word)}", place)


def _fitted(draft: View) -> View | None:
    """The view of a game in which all the draft's moves were legal, if there is one."""
    try:
        game = any_game(draft)
    except IllegalActionError:
        return None
    return None if game is None else view(game, draft.seat)


def _why(game: Game, word: str) -> str:
    """The likely cause that no layout allows a move."""
    state = state_of(game)
    if game.phase == "bidding":
        return "as the bids must count the spades"
    if game.phase == "playing":
        suit = game.rules.suit_of(word)
        if state.voids[state.turn] & mask_of(int_rules_of(game), word):
            return f"as it did not follow {suit} earlier"
        if suit == "spades" and not (game.trick or game.spades_broken):
            return "as spades are not broken"
    return "given the known cards and the moves before"


class _Move(NamedTuple):
    place: str
    word: str
    before: Game
    after: Game


class _Reader:
    """Reads the lines in the order of the hand, and keeps the game so far."""

    def __init__(self, text: str | bytes, is_view: bool) -> None:
        self.lines = Lines(text)
        self.game = read_setting(self.lines)
        self.rules, self.options = self.game.rules, int_rules_of(self.game)
        self.is_view, self.moves = is_view, list[_Move]()
        self.lacks_a_pass = False
        """Whether a card that the seat's partner passed is not named."""
        self.is_dealt = "Hands" in self.lines or ("Stock" in self.lines and not is_view)
        with (line := self.lines.take("Hands")).located():
            self.hands, self.hands_line = _read_hands(self.rules, line.text), line
        if not is_view and line.text and len(self.hands) < self.rules.seats:
            raise FormatError("a game needs every hand; View.parse reads one seat's", line.place)
        if is_view and len(self.hands) > 1:
            raise FormatError(f"a view has one hand; write {UNKNOWN} for the others", line.place)
        self.seat = self.lines.read("Seat", self._read_seat) if is_view else None
        self.guessed = [n for n in range(self.rules.seats) if is_view and n not in self.hands]

    def read(self) -> Game:
        """The game after every line."""
        lines = self.lines
        if not self.is_dealt:
            lines.refuse_the_rest(
                f"this needs a line Hands, with {UNKNOWN} for any that is unknown"
            )
            return self.game
        with error_location(self.hands_line.place):
            check_phase(self.game, "dealing", "deal")
        # Only a view can fail to show who holds the lowest club.
        needs_leader = self.is_view and self.rules.first_trick == "lowest_club"
        needs_leader &= "Position" not in lines
        with (leader_line := lines.take("Leader") if needs_leader else Line("")).located():
            leader = self._as_seat(leader_line.text) if leader_line.text else None
        if "Position" in lines:
            self._set_up_position()
        else:
            self._deal(leader or 0)
        bids = lines.take("Bids")
        self._make_moves(bids._replace(written=bids.text.rstrip("-?, ")), self._bid)
        self._make_moves(lines.take("Looked"), lambda n: look(self.game, seat=self._as_seat(n)))
        self._see_own_cards()
        self._exchange(lines.take("Passed"))
        if needs_leader and self.game.phase == "playing":
            self._check_leader(leader, leader_line.place)
        self._play_tricks(lines.take_all("Play"))
        lines.refuse_the_rest(f"this {'view' if self.is_view else 'game'} has no use for the line")
        return self.game

    def _as_seat(self, word: str) -> int:
        return read_below(self.rules.seats, read_number(word))

    def _read_seat(self, text: str) -> int | None:
        if not text and not self.hands:
            raise FormatError("no hand is given, so add a line such as 'Seat: 0'")
        if not text:
            return min(self.hands)
        seat = None if text.lower() == SPECTATOR else self._as_seat(text)
        if self.hands.keys() - {seat}:
            raise FormatError(f"the hand that is given is seat {min(self.hands)}'s")
        return seat

    def _with_placeholders(self, cards: CardSet, size: int, leader: int) -> list[CardSet]:
        """Every hand. The leader gets the lowest card, in case the lowest club must be led."""
        rest = reversed(self.rules.ranked(cards))
        order = sorted(self.guessed, key=lambda seat: seat != leader)
        hands = self.hands | {seat: CardSet(islice(rest, size)) for seat in order}
        return [hands[seat] for seat in sorted(hands)]

    def _deal(self, leader: int) -> None:
        if "Stock" in self.lines and not self.is_view:
            self.game = self.lines.read("Stock", lambda stock: deal(self.game, stock=stock))
            self._make_moves(self.lines.take("Draws"), self._draw)
            if self.hands and tuple(self.hands.values()) != self.game.hands:
                raise FormatError("the stock and the draws give others", self.hands_line.place)
        elif self.is_view and self.rules.mode == "two_handed":
            self._draw_unseen()
        else:
            self._deal_hands(self.rules.cards, leader)

    def _deal_hands(self, cards: CardSet, leader: int) -> None:
        with self.hands_line.located():
            deal(self.game, self.hands)  # So that an error is about a hand that was given.
        rest = reduce(CardSet.__sub__, self.hands.values(), cards)
        self.game = deal(self.game, self._with_placeholders(rest, self.rules.hand_size, leader))

    def _draw(self, word: str) -> Game:
        check_phase(self.game, "drawing", "draw")
        return apply(self.game, word)

    def _draw_unseen(self) -> None:
        """The two-handed draw, of which a view has the number of turns and the seat's own cards."""
        seat, lines = self.seat, self.lines
        made = lines.read("Draws", lambda n: read_below(DRAWS + 1, read_number(n)) if n else DRAWS)
        self.game, waiting = reduce(apply, [KEEP] * made, deal(self.game)), self.game
        if seat is None:
            return
        size, hand = len(self.game.hands[seat]), self.hands.get(seat, CardSet())
        with self.hands_line.located():
            _check_cards(hand, [size], self.rules.cards)
        # Hands that were dealt, and not drawn, have no discards.
        counts = [size, 0] if made == DRAWS else [size]
        rest = self.rules.cards - hand
        with (line := lines.take("Discards")).located():
            discards, is_seen = CardSet(line.text), self.rules.draw_discard == "seen"
            _check_cards(discards, counts if is_seen else range(size, -1, -1), rest)
        with (line := lines.take("Drawn")).located():
            drawn, is_shown = CardSet(line.text), made < DRAWS and self.game.turn == seat
            _check_cards(drawn, [int(is_shown)], rest - discards)
        hidden = Hidden(stock=[mask_of(self.options, drawn)] * PLACES)
        if made == DRAWS:
            self.game = waiting
            self._deal_hands(self.rules.cards - discards, 0)
            hidden = copy_hidden(hidden_of(self.game))
        hidden.hands[seat] = mask_of(self.options, hand)
        hidden.discarded[seat] = mask_of(self.options, discards)
        self.game = with_hidden(self.game, hidden)

    def _set_up_position(self) -> None:
        game, seats = self.game, range(self.rules.seats)
        with (line := self.lines.take("Bids")).located():
            made = one_each(words_of(line.text), "it", seats=len(seats)) if line.text else ()
            bids = [word for _, word in sorted(zip(bidding_order(game), made, strict=False))]
        unseen, size = CardSet(), 0
        if self.is_view:
            with (line := self.lines.take("Unseen")).located():
                unseen, own = CardSet(line.text), self.hands.get(self.seat or 0, CardSet())
                size = len(own) or len(unseen) // len(seats)
                _check_cards(unseen, [size * len(self.guessed)], self.rules.cards - own)
        with (line := self.lines.take("Position")).located():
            given = read_fields(line.text, POSITION_KEYS)
            self.game = position(
                self.rules,
                leader=(leader := self._as_seat(given["leader"])),
                hands=self._with_placeholders(unseen, size, leader),
                bids=bids or None,
                tricks_won=map(read_number, words_of(given["tricks_won"])),
                spades_broken=read_switch("spades_broken", given["spades_broken"]),
                start=game.sheet,
                dealer=game.dealer,
            )

    def _make_moves(self, line: Line, move: Callable[[str], Game]) -> None:
        for word in words_of(line.text):
            self._make_move(line.place, word, move)

    def _make_move(self, place: str, word: str, move: Callable[[str], Game]) -> None:
        with error_location(place):
            self.moves.append(_Move(place, word, self.game, move(word)))
        self.game = self.moves[-1].after

    def _bid(self, word: str) -> Game:
        game = self.game
        check_phase(game, "bidding", "bid")
        if word.lower() == "misdeal" and not self.is_view:
            return apply(look(game) if game.face_down[state_of(game).turn] else game, word)
        if game.turn in self.guessed and bidding.bids_by_spades(self.options):
            return take_unchecked(game, Bid.parse(word))
        return bid(game, word)

    def _see_own_cards(self) -> None:
        if self.seat is None:
            return
        if self.game.face_down[self.seat] and self.hands:
            self.game = look(self.game, seat=self.seat)
        elif not self.game.face_down[self.seat] and not self.hands:
            problem = f"seat {self.seat} has seen its cards, so give them"
            raise FormatError(problem, self.hands_line.place)

    def _exchange(self, line: Line) -> None:
        self._make_moves(line, self._pass)
        # Someone who types a hand need not say that the other side passed cards.
        while self.game.phase == "exchanging" and "Play" in self.lines:
            if not self._is_theirs():
                problem = f"seat {self.game.turn} has cards to pass before the play"
                raise FormatError(problem, line.place)
            self.game = self._pass(UNKNOWN)
        if self.lacks_a_pass and view(self.game, self.seat).received:
            raise FormatError(f"name the cards that seat {self.seat} received", line.place)

    def _is_theirs(self) -> bool:
        """Whether the seat on turn is on another side than the view's."""
        ours = () if self.seat is None else (self.seat, self.rules.partner_of(self.seat))
        return self.is_view and self.game.turn not in ours

    def _pass(self, word: str) -> Game:
        game, turn = self.game, state_of(self.game).turn
        check_phase(game, "exchanging", "pass a card")
        if turn not in self.guessed:
            return apply(game, Card.parse(word))
        if self._is_theirs() and word not in _UNKNOWN:
            raise FormatError(f"it is seat {turn} that passes, unseen; write {UNKNOWN} for {word}")
        if word in _UNKNOWN or self.seat is None:
            self.lacks_a_pass |= not self._is_theirs()
            return take_unchecked(game, legal_actions(game)[0])
        card, hidden = Card.parse(word), copy_hidden(hidden_of(game))
        mask, own = mask_of(self.options, card), self.seat
        on_table = hidden.passed[turn] | hidden.passed[own] & ~hidden.received[turn]
        if not mask & self.options.cards & ~(hidden.hands[own] | on_table):
            raise FormatError(f"seat {turn} does not hold {card}")
        hidden.hands[:] = [hand & ~mask for hand in hidden.hands]
        hidden.hands[turn] |= mask
        return take_unchecked(with_hidden(game, hidden), card)

    def _check_leader(self, leader: int | None, place: str) -> None:
        seen = view(self.game, self.seat)
        if leader is None and self.rules.ranked(self.rules.cards)[-1] in seen.unseen - seen.passed:
            raise FormatError("the lowest club leads, so add a line such as 'Leader: 0'", place)
        if leader not in (None, seen.leader):
            raise FormatError(f"seat {leader} does not hold the lowest club", place)

    def _play_tricks(self, lines: list[Line]) -> None:
        groups: list[list[tuple[Line, Card]]] = [[]]
        # Commas part the tricks or, if there are none within a line, the ends of the lines do.
        has_commas = any(re.search(f"{_BREAK} ?\\w", line.text) for line in lines)
        for line in lines:
            for number, part in enumerate(re.split(_BREAK, line.text)):
                groups += [[]] if number or not has_commas else []
                with line.located():
                    groups[-1] += ((line, card) for card in as_cards(part.strip(" .")))
        tricks, size = [group for group in groups if group], self.rules.seats
        is_by_trick = any(group[1:] for group in tricks)  # And not by the card.
        for group in tricks:
            for line, card in group:
                place = f"{line.place}, trick {sum(self.game.tricks_won) + 1}"
                if is_by_trick and group is not tricks[-1] and len(group) % size:
                    problem = f"a trick has {size} cards, and {card} begins one of {len(group)}"
                    raise FormatError(problem, place)
                self._make_move(place, str(card), self._play)

    def _play(self, word: str) -> Game:
        game, turn = self.game, state_of(self.game).turn
        if turn not in self.guessed:
            return play(game, word)
        check_phase(game, "playing", "play a card")
        seen = view(game, self.seat)
        if word not in seen.unseen or (word in seen.passed and self._is_theirs()):
            is_own = word in (seen.hand or CardSet())
            where = f"seat {self.seat}'s" if is_own else "played already, or is elsewhere"
            raise FormatError(f"it is seat {turn}'s turn, and {word} is {where}")
        return take_unchecked(game, Card.parse(word))


def _read_hands(rules: Rules, text: str) -> dict[int, CardSet]:
    """The hands that are given, by seat."""
    hands = {}
    text = re.sub(r"(?i)\b([BL]J)[ +]+", r"\1+", text)
    words = one_each(words_of(text), "it", seats=rules.seats) if text else ()
    for seat, word in enumerate(words):
        with error_location(f"seat {seat}"):
            if word not in _UNKNOWN:
                hands[seat] = CardSet(card for part in word.split("+") for card in as_cards(part))
    return hands


def _check_cards(cards: CardSet, counts: Iterable[int], possible: CardSet) -> None:
    if strays := cards - possible:
        raise FormatError(f"{strays} is elsewhere, or is not in the deck")
    if len(cards) not in (counts := list(counts)):
        raise FormatError(f"the other lines imply {counted(counts[0], 'card')}, not {len(cards)}")
