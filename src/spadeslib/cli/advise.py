"""``spadeslib advise``."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Annotated

import typer

import spadeslib as sp

from . import parameters as p
from .output import print_report, progress_bar


def advise(
    hand: Annotated[
        list[str], typer.Argument(metavar="HAND", help="AS KH 2C ..., or AK4.T98.765.A432.")
    ],
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    bids: Annotated[str, typer.Option(help="The bids before yours, in order, with commas.")] = "",
    rollouts: Annotated[int, typer.Option(help="How many hands to play out.")] = 2000,
    seed: p.Seed = 0,
    engine: p.Engine = "auto",
    as_json: p.AsJson = False,
) -> None:
    """Say what each bid is worth on a hand, and how often it is made."""
    view = _bidding_view(
        p.resolve_rules(rules, settings), sp.CardSet(" ".join(hand)), p.split_commas(bids)
    )
    with progress_bar("Thinking"):
        advice = sp.advise(view, seed=seed, rollouts=rollouts, engine=engine)
    print_report(advice, as_json)


def _bidding_view(rules: sp.Rules, hand: sp.CardSet, bids: list[str]) -> sp.View:
    """The view of a seat with these cards, after these bids."""
    if len(bids) >= rules.seats:
        raise sp.SpadesError(f"at most {rules.seats - 1} bids can come before yours")
    # A first hand that bids itself needs no advice, so the question is about one that is bid.
    waiting = sp.new_game(rules.replace(first_hand="bid"), seed=0, dealer=rules.seats - 1)
    seat = _bidder_after(waiting, len(bids))
    refusals = set()
    for others in _other_hands(rules, sp.deal(waiting, {seat: hand}).hands[seat]):
        game = sp.deal(waiting, [*others[:seat], hand, *others[seat:]])
        try:
            for bid in bids:
                game = sp.bid(game, bid)
        except sp.IllegalActionError as error:
            refusals.add(str(error))
        else:
            return sp.view(sp.look(game) if game.face_down[seat] else game, seat)
    general = f"beside your cards, no deal allows the bids {', '.join(bids)}"
    raise sp.SpadesError(refusals.pop() if len(refusals) == 1 else general)


def _bidder_after(waiting: sp.Game, bids: int) -> int:
    """The seat whose turn it is after so many bids, found by making some."""
    rules = waiting.rules
    game = sp.deal(waiting, {0: rules.cards[: rules.hand_size]})
    for _ in range(bids):
        game = sp.bid(game, sp.legal_bids(game)[0])
    return game.turn or 0


def _other_hands(rules: sp.Rules, hand: sp.CardSet) -> Iterator[list[list[sp.Card]]]:
    """A deal of the rest for each way that the spades can split, since some bids count them."""
    rest, size = rules.cards - hand, rules.hand_size
    spades = [card for card in rest if rules.suit_of(card) == "spades"]
    out_of_play = len(rules.cards) - rules.seats * size
    for split in product(range(size + 1), repeat=rules.seats - 1):
        if 0 <= len(spades) - sum(split) <= out_of_play:
            trumps, side = iter(spades), iter(rest - spades)
            yield [[*islice(trumps, held), *islice(side, size - held)] for held in split]
