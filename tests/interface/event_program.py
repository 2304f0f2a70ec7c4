"""A user's handling of events, for mypy and pyright. Both fail on an ignore that is not needed."""

# pyright: reportUnnecessaryTypeIgnoreComment=true

from typing import assert_never, assert_type

import spadeslib as sp


def seat_by_class(event: sp.AnyEvent) -> int | None:
    match event:
        case sp.HandDealt(dealer):
            return dealer
        case sp.CardDrawn() | sp.MisdealCalled() | sp.Looked() | sp.BidMade() | sp.CardPassed():
            return event.seat
        case sp.CardPlayed() | sp.SpadesBroken() | sp.TrickWon() | sp.NilFailed():
            return event.seat
        case sp.HandScored() | sp.Conceded() | sp.GameOver() | sp.TimeCalled():
            return None
        case sp.HandThrownIn():
            return None
        case sp.HandChanged(seat):
            return seat
        case _:
            assert_never(event)


def seat_by_kind(event: sp.AnyEvent) -> int | None:
    match event.kind:
        case "hand_dealt":
            return event.dealer
        case "card_drawn" | "misdeal_called" | "looked" | "bid_made" | "card_passed":
            return event.seat
        case "card_played" | "spades_broken" | "trick_won" | "nil_failed" | "hand_changed":
            return event.seat
        case "hand_scored" | "conceded" | "game_over" | "time_called" | "hand_thrown_in":
            return None
        case _:
            assert_never(event)


def narrow(before: sp.Game, after: sp.Game) -> tuple[sp.Event, ...]:
    for event in sp.events(before, after):
        if event.kind == "card_played":
            assert_type(event, sp.CardPlayed)
            assert_type(event.card, sp.Card)
    return sp.events(before, after)


def what_must_not_pass(event: sp.AnyEvent) -> None:
    if event.kind == "bid_made":
        print(event.card)  # type: ignore[attr-defined]
    match event:
        case sp.HandDealt():
            pass
        case _:
            assert_never(event)  # type: ignore[arg-type]
