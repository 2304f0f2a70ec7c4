"""The rules and robots that a table can be opened with, and how its game ended."""

from contextlib import suppress
from typing import Any

import spadeslib as sp
from spadeslib.bots import from_name

from .requests import Message

MOST_HANDS = 30  # Scores can fall for ever, as they do in suicide.
LEVELS = {name: from_name(name) for name in ("beginner", "casual", "heuristic")}

_ABOUT = {
    "standard": "To 500, with nil, and double nil with a pass of three cards.",
    "short": "To 250, with nil but no double nil.",
    "individual": "Four players, each alone, to 250.",
    "cutthroat": "Three players, each alone, to 250.",
    "jokers": "Standard, with two jokers as the highest trumps.",
    "joker_deuce": "Jokers and the two of spades are high. A team bids at least 4; 10 scores 200.",
    "mirror": "You must bid the number of spades that you hold.",
    "whiz": "You bid the number of spades that you hold, or nil.",
    "suicide": "One partner on each side must bid nil, and the other at least 4.",
    "two_handed": "Two players, who build their hands by drawing from the stock.",
    "tournament": "Jokers and the two of spades are high. No nil or bags. To 350; two sets lose.",
}


def table_rules(rules: sp.Rules, mode: str | None = None) -> sp.Rules:
    """The rules in another mode, if one is given, and with a limit on the hands."""
    changes: dict[str, Any] = {"max_hands": rules.max_hands or MOST_HANDS}
    if mode is not None and mode != rules.mode:
        # The limits on a partnership's bid go with the partnership.
        changes |= {"mode": mode, "min_team_bid": 0}
    return rules.replace(**changes)


def outcome(game: sp.Game, names: list[str]) -> Message:
    """Who won a finished game and why, and each side's points. ``names`` are by seat."""
    sides = [" & ".join(names[side :: game.rules.sides]) for side in range(game.rules.sides)]
    why = sp.as_text(game.sheet, names=names).rpartition("\n\n")[2].replace("\n", " ")
    points = [[name, each.points] for name, each in zip(sides, game.sheet.standings, strict=True)]
    return {"names": names, "text": why.removeprefix("Game over: "), "points": points}


def menu(level: str) -> Message:
    """Each preset's mode, its description, and the modes that suit it; and the robots' levels."""
    return {
        "levels": list(dict.fromkeys([*LEVELS, level])),
        "level": level,
        "presets": {name: rules.mode for name, rules in sp.PRESETS.items()},
        "modes": sp.OPTIONS["mode"].choices,
        "about": {name: _ABOUT.get(name, "") for name in sp.PRESETS},
        "suitable_modes": {name: _suitable_modes(name) for name in sp.PRESETS},
    }


def _suitable_modes(preset: str) -> list[str]:
    """A preset that is named for a mode has that one alone."""
    modes = sp.OPTIONS["mode"].choices
    suitable: list[str] = []
    mode: Any
    for mode in [preset] if preset in modes else modes:
        with suppress(sp.RulesError):
            suitable.append(sp.PRESETS[preset].replace(mode=mode).mode)
    return suitable
