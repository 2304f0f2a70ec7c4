"""``spadeslib advise``."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

import spadeslib as sp

from . import parameters as p
from .output import print_report, progress_bar

_HAND_HELP = (
    "AS KH 2C ..., or AK4.T98.765.A432; or a file in the notation, with - for standard input."
)


def advise(
    hand: Annotated[list[str] | None, typer.Argument(metavar="[HAND]", help=_HAND_HELP)] = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    bids: Annotated[str, typer.Option(help="The bids before yours, in order, with commas.")] = "",
    rollouts: Annotated[int, typer.Option(help="How many hands to play out.")] = 2000,
    seed: p.Seed = 0,
    engine: p.Engine = "auto",
    as_json: p.AsJson = False,
) -> None:
    """Say what each bid is worth on a hand or, given a notation, each move of the seat on turn."""
    if not hand and sys.stdin.isatty():
        raise sp.SpadesError("give your cards, or a file in the notation")
    given = " ".join(hand or ["-"])
    if ":" in given and "\n" in given:
        raise sp.SpadesError("give a notation in a file, or on standard input")
    if given == "-" or re.search(r"[/\\]|^[^.]*\.[a-z]+$", given) or os.path.isfile(given):  # noqa: PTH113
        if rules or settings or bids:
            raise sp.SpadesError("a notation has its own rules and bids; give it without them")
        view = _view_in(sys.stdin.buffer.read() if given == "-" else Path(given).read_bytes())
        if not view.legal_actions:
            fix = "add or remove moves, so that the notation ends at your turn"
            raise sp.SpadesError(f"{str(view).splitlines()[0]}: {fix}")
    else:
        variant = p.resolve_rules(rules, settings)
        view = _bidding_view(variant, sp.CardSet(given), p.split_commas(bids))
    with progress_bar("Thinking"):
        advice = sp.advise(view, seed=seed, rollouts=rollouts, engine=engine)
    print_report(advice, as_json)


def _view_in(text: bytes) -> sp.View:
    """The view that a notation gives or, if it has every hand, that of the seat on turn."""
    try:
        game = sp.Game.parse(text)
    except sp.FormatError as error:
        if "View.parse" not in error.problem:
            raise
        return sp.View.parse(text)
    return sp.view(game, game.turn)


def _bidding_view(rules: sp.Rules, hand: sp.CardSet, bids: list[str]) -> sp.View:
    """The view of a seat with these cards, after these bids."""
    if len(bids) >= rules.seats:
        raise sp.SpadesError(f"at most {rules.seats - 1} bids can come before yours")
    # A first hand that bids itself needs no advice, so the question is about one that is bid.
    waiting = sp.new_game(rules.replace(first_hand="bid"), dealer=rules.seats - 1)
    seat = _bidder_after(waiting, len(bids))
    dealt = sp.deal(waiting, {seat: hand})
    seen = sp.view(sp.look(dealt, seat=seat) if dealt.face_down[seat] else dealt, seat)
    words = (bid.replace(" ", "-") for bid in bids)
    try:
        return sp.View.parse(f"{sp.notation(seen)}\nBids: {' '.join(words)}")
    except sp.FormatError as error:
        raise sp.SpadesError(error.problem) from None


def _bidder_after(waiting: sp.Game, bids: int) -> int:
    """The seat whose turn it is after so many bids, found by making some."""
    rules = waiting.rules
    game = sp.deal(waiting, {0: rules.cards[: rules.hand_size]})
    for _ in range(bids):
        game = sp.bid(game, sp.legal_bids(game)[0])
    return game.turn or 0
