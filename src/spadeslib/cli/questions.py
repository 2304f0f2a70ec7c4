"""The commands that answer at once: about the rules, a sheet, a record or a hand."""

import json
import textwrap
from collections.abc import Iterator
from itertools import islice, pairwise, product
from pathlib import Path
from typing import Annotated

import typer

import spadeslib as sp

from . import parameters as p
from .output import progress_bar, show


def rules(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    as_json: p.AsJson = False,
) -> None:
    """List the presets and options, or print one variant as a rule file."""
    name = p.one_of(name, rules)
    if name is not None or settings:
        chosen = p.chosen_rules(name, settings)
        print(json.dumps(chosen.to_dict(), indent=2) if as_json else sp.dumps_rules(chosen).strip())
    elif as_json:
        presets = {name: preset.to_dict() for name, preset in sp.PRESETS.items()}
        options = {name: option.to_dict() for name, option in sp.OPTIONS.items()}
        print(json.dumps({"presets": presets, "options": options}, indent=2))
    else:
        print("\n".join(_catalogue()))


def score(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET.csv", help="One hand a row.")],
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    as_json: p.AsJson = False,
) -> None:
    """Score a sheet of bids and tricks. A wrong total, or a hand too many, gives exit status 1."""
    check = sp.check_sheet(sheet, p.chosen_rules(rules, settings))
    show(check, as_json, ok=check.ok)


def replay(
    record: Annotated[Path, typer.Argument(metavar="RECORD.json", help="A saved game.")],
    as_json: p.AsJson = False,
) -> None:
    """Check a record, and tell its game hand by hand. Every card is shown."""
    game = sp.load(record)
    states = sp.replay(game)
    if as_json:
        events = [event.to_dict() for event in sp.events(states[0], game)]
        print(json.dumps({"events": events, "sheet": game.sheet.to_dict()}, indent=2))
        return
    if states[0].phase == "playing":
        print(states[0], end="\n\n")
    for before, after in pairwise(states):
        for line in _told(before, after):
            print(line)
    print(game.sheet)


def advise(
    hand: Annotated[
        list[str], typer.Argument(metavar="HAND", help="AS KH 2C ..., or AK4.T98.765.A432.")
    ],
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    bids: Annotated[str, typer.Option(help="The bids before yours, in order, with commas.")] = "",
    rollouts: Annotated[int, typer.Option(help="How many hands to play out.")] = 2000,
    seed: p.Seed = 0,
    as_json: p.AsJson = False,
) -> None:
    """Say what each bid is worth on a hand, and how often it is made."""
    view = _to_bid(p.chosen_rules(rules, settings), sp.CardSet(" ".join(hand)), p.items(bids))
    with progress_bar("Thinking"):
        advice = sp.advise(view, seed=seed, rollouts=rollouts)
    show(advice, as_json)


def _catalogue() -> Iterator[str]:
    yield "Presets"
    for name, preset in sp.PRESETS.items():
        changes = repr(preset).removeprefix("Rules(").removesuffix(")").replace("'", "").lower()
        yield textwrap.fill(
            f"  {name:12} {changes or 'the defaults'}", 96, subsequent_indent=" " * 15
        )
    yield "\nOptions"
    for name, option in sp.OPTIONS.items():
        yield f"  {name:19} {option.meaning}"
        yield f"  {'':19} {option.allowed}; by default {str(option.default).lower()}"


def _told(before: sp.Game, after: sp.Game) -> Iterator[str]:
    if before.phase == "dealing":
        yield f"{after}\n"
    elif before.phase == "exchanging" and before.turn is not None:
        yield f"seat {before.turn} passes {before.hands[before.turn] - after.hands[before.turn]}"
    elif before.phase == "scoring":
        yield from (f"side {n}: {side}" for n, side in enumerate(after.sheet.rows[-1].sides))
        yield ""
    elif before.bids != after.bids and before.turn is not None:
        yield f"seat {before.turn} bids {after.bids[before.turn]}"
    elif before.phase == "playing" and not after.trick:
        trick = after.tricks[-1]
        cards = " ".join(map(str, trick.cards))
        number = sum(after.tricks_won)
        yield f"trick {number:2}: seat {trick.leader} leads {cards}, seat {trick.winner} wins"


def _to_bid(rules: sp.Rules, hand: sp.CardSet, bids: list[str]) -> sp.View:
    """The view of a seat with these cards, after these bids."""
    seat = len(bids)
    if seat >= rules.seats:
        raise sp.SpadesError(f"at most {rules.seats - 1} bids can come before yours")
    waiting = sp.new_game(rules, seed=0, dealer=rules.seats - 1)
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


def _other_hands(rules: sp.Rules, hand: sp.CardSet) -> Iterator[list[list[sp.Card]]]:
    """A deal of the rest for each way that the spades can split, since some bids count them."""
    rest, size = rules.cards - hand, rules.hand_size
    spades = [card for card in rest if rules.suit_of(card) == "spades"]
    for split in product(range(size + 1), repeat=rules.seats - 1):
        if sum(split) == len(spades):
            trumps, side = iter(spades), iter(rest - spades)
            yield [[*islice(trumps, held), *islice(side, size - held)] for held in split]
