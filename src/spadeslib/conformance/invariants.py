"""Checks the invariants that every state of every game must satisfy."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from ..game.game import Game, hand_logs, hidden_of
from ..game.public_state import int_rules_of, plays_of, position_of, state_of
from ..game.views import view
from ..rules import bits, deck, ending
from ..rules.bidding import KEEP, NO_BID
from ..rules.options import TWO_HANDED, UNSEEN
from ..rules.scoring import bids_itself
from ..support.arguments import expect


def check_invariants(game: Game) -> None:
    """Raise ``AssertionError`` if the game is in a state that the rules cannot reach.

    It checks that cards and tricks are conserved, that nobody holds a suit that they failed to
    follow, that the seat on turn has an action and sees no other hand, and that the sheet adds up.
    The message names no card.
    """
    if broken := broken_invariants(game):
        raise AssertionError(f"{game!r} breaks an invariant: {'; '.join(broken)}")


def broken_invariants(game: Game) -> list[str]:
    """The statements that ought to be true of the game and are not."""
    expect(game, Game, "game")
    of_phase = _sheet_invariants if game.phase in ("dealing", "over") else _hand_invariants
    claims = (*_turn_invariants(game), *of_phase(game))
    return [claim for claim, holds in claims if not holds]


def _turn_invariants(game: Game) -> Iterator[tuple[str, bool]]:
    acting = game.phase in ("drawing", "bidding", "exchanging", "playing")
    yield "a seat is on turn exactly while there is one to act", acting == (game.turn is not None)
    yield "a seat on turn has a legal action", acting == bool(state_of(game).legal)
    yield "the game is over exactly when its sheet is", game.is_over == game.sheet.is_over
    if game.turn is not None:
        seen, hand = view(game, game.turn), _held(game)[game.turn]
        yield "a view shows the seat's own hand or none", state_of(seen).hand in (0, hand)
        if game.phase in ("exchanging", "playing"):
            yield "every legal card is held", not state_of(game).legal & ~hand


def _hand_invariants(game: Game) -> Iterator[tuple[str, bool]]:
    options, hidden, position = int_rules_of(game), hidden_of(game), position_of(game)
    hands = _held(game)
    played = sum(1 << play.number for play in plays_of(game))
    in_transit = sum(map(bits.count, hidden.passed)) - sum(map(bits.count, hidden.received))
    log, draws_left = hand_logs(game)[-1], state_of(game).draws_left
    deal = log.deal
    dealt = sum(deal.stock or deal.hands)
    undrawn = deal.stock[len(deal.stock) - 2 * draws_left :]
    unseen = [0, 0]  # The discards that each seat did not see.
    if options.draw_discard == UNSEEN:
        for draw, second in zip(log.moves, deal.stock[1::2], strict=False):
            unseen[draw.seat] += second if draw.number == KEEP else 0
    places = (*hands, *hidden.discarded, *unseen, *undrawn, played)
    placed = reduce(or_, places)

    may_be_short = position is not None or (options.mode == TWO_HANDED and not deal.stock)
    yield "the whole deck is dealt", dealt == options.cards or may_be_short
    yield "no card is in two places", placed == sum(places)
    yield (
        "every card dealt is held, played, being passed, discarded or in the stock",
        not placed & ~dealt and bits.count(placed) + in_transit == bits.count(dealt),
    )
    if game.phase == "drawing":
        kept = list(map(bits.count, hands))
        discarded = [bits.count(hidden.discarded[seat] | unseen[seat]) for seat in (0, 1)]
        yield "each seat has discarded a card for each that it kept", kept == discarded
    if game.phase in ("drawing", "bidding", "exchanging"):
        yield "no card is played before the bids and the exchange are done", not played
        return

    unbid = state_of(game).bids[: options.seats].count(NO_BID)
    if bids_itself(options, state_of(game).standings):
        yield "nobody bids in a hand that bids itself", unbid == options.seats
    else:
        yield "everyone has bid", unbid == 0
    yield "everyone has seen their cards", not any(game.face_down)
    left = options.hand_size - sum(game.tricks_won)
    leader, seats = state_of(game).leader, options.seats
    sizes = [left - ((seat - leader) % seats < len(game.trick)) for seat in range(seats)]
    yield "each seat has a card for each trick to come", list(map(bits.count, hands)) == sizes
    yield (
        "spades are broken once one is played",
        game.spades_broken == bool(played & deck.TRUMPS or (position and position.broken)),
    )
    yield "nobody holds a suit that they failed to follow", not _has_reneged(game, hands)


def _held(game: Game) -> list[int]:
    return [hand & state_of(game).live for hand in hidden_of(game).hands[: game.rules.seats]]


def _has_reneged(game: Game, hands: list[int]) -> bool:
    plays = plays_of(game)
    for index, play in enumerate(plays):
        led = deck.SAME_SUIT[plays[index - index % len(hands)].number]
        if hands[play.seat] & led and not bits.has(led, play.number):
            return True
    return False


def _sheet_invariants(game: Game) -> Iterator[tuple[str, bool]]:
    sheet, rules, limit = game.sheet, game.rules, game.rules.bag_limit
    yield "no cards are out between hands", not any(_held(game))
    for side, (start, now) in enumerate(zip(sheet.start, sheet.standings, strict=True)):
        scores = [row.sides[side] for row in sheet.rows]
        yield "the points add up", now.points == start.points + sum(s.total for s in scores)
        bags = start.bags
        for score in scores:
            bags += score.new_bags
            if limit and bags >= limit:
                bags = 0 if rules.bag_overflow == "reset" else bags % limit
        yield "the bags add up", now.bags == bags
        sets = start.sets + sum(score.is_set for score in scores)
        yield "the sets add up", now.sets == (sets if rules.sets_to_lose else 0)
        run, most = start.sets_in_a_row, rules.sets_in_a_row_to_lose or 0
        for score in scores if most else ():
            run = run + 1 if score.is_set else run * (run >= most)
        yield "the sets in a row add up", now.sets_in_a_row == run
    if sheet.winning_side is not None and not _won_by_tricks(game, sheet.winning_side):
        options, standings = int_rules_of(game), state_of(game).standings
        ranks = {
            side: (ending.sets_left(options, standings, side) > 0, standing.points)
            for side, standing in enumerate(sheet.standings)
            if side != sheet.conceded
        }
        best = ranks.pop(sheet.winning_side, None)
        yield (
            "the winner has the most points of the sides that are still in",
            best is not None and all(best > rank for rank in ranks.values()),
        )


def _won_by_tricks(game: Game, side: int) -> bool:
    rules, rows = game.rules, game.sheet.rows
    if game.ending not in ("boston", "first_hand"):
        return False
    lost = rules.hand_size - sum(rows[-1].tricks_won[side :: rules.sides])
    return lost == 0 if game.ending == "boston" else lost < (rules.first_hand_min_tricks or 0)
