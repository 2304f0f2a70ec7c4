"""The rules of the card game Spades: immutable states, pure functions, variants as data."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "0.4.0"

# Every public name, after its module. A module is loaded when one of its names is first used.
_PUBLIC = [
    # Playing
    ("game.dealing", "new_game deal position"),
    ("game.moves", "look bid pass_cards play legal_bids legal_plays legal_actions apply"),
    ("game.scoring", "score score_hand advance concede call_time"),
    ("inference.claims", "can_claim claim"),
    ("game.views", "view"),
    ("game.refusals", "why_not"),
    ("game.events", "events"),
    ("game.history", "replay undo"),
    # Cards, bids and rules
    ("values.cards", "Card CardSet"),
    ("values.bids", "Bid NIL DOUBLE_NIL ZERO"),
    ("values.actions", "Look LOOK MISDEAL KEEP DISCARD Call Choices"),
    ("values.rules", "Rules OPTIONS Option RuleOptions"),
    ("values.bonuses", "Bonus"),
    ("values.presets", "PRESETS"),
    # Games and sheets
    ("game.game", "Game"),
    ("game.views", "View"),
    ("game.public_state", "Trick"),
    ("game.score_sheet", "ScoreSheet Row SideScore Standing"),
    # Events
    ("game.events", "Event AnyEvent HandDealt CardDrawn MisdealCalled Conceded Looked BidMade"),
    ("game.events", "CardPassed CardPlayed SpadesBroken TrickWon NilFailed HandThrownIn"),
    ("game.events", "TimeCalled HandScored GameOver HandChanged"),
    # Text and pictures
    ("display.diagrams", "as_text as_svg"),
    ("display.notation", "notation"),
    # Files
    ("formats.records", "dumps dump loads load loads_meta load_meta"),
    ("formats.rule_files", "dumps_rules loads_rules load_rules"),
    ("formats.sheet_writing", "dumps_sheet"),
    ("formats.sheet_reading", "load_sheet check_sheet SheetCheck"),
    # Simulation and advice
    ("bots.play_out", "play_out"),
    ("simulation.simulate", "simulate Summary SideSummary"),
    ("engine.estimates", "Estimate"),
    ("inference.sampling", "sample_game"),
    ("bots.search", "advise Advice Prospect"),
    ("engine.loading", "warm_up"),
    # Variants
    ("analysis.validation", "validate Validation Finding"),
    ("analysis.adaptation", "Adaptation"),
    ("analysis.probes", "Probe"),
    ("analysis.comparison", "compare Comparison Effect"),
    ("analysis.differences", "Difference Example"),
    ("conformance.vectors", "conformance_vectors"),
    # Errors
    ("errors", "SpadesError RulesError FormatError IllegalActionError"),
    ("bots.play_out", "BotError"),
    ("game.adjust_functions", "AdjustError"),
    # Types
    ("values.actions", "Action ActionLike"),
    ("game.score_sheet", "Ending"),
    ("game.public_state", "Phase"),
    ("errors", "Reason"),
    ("values.cards", "Suit CardLike CardsLike"),
    ("engine.loading", "Engine"),
    ("values.bids", "BidLike"),
    ("values.presets", "RulesLike"),
    ("formats.files", "FileLike"),
    ("game.tallies", "BySide"),
    ("game.scoring", "Ruling"),
    ("game.adjust_functions", "AdjustFunction"),
    ("simulation.runner", "Progress"),
    ("simulation.experiments", "Start"),
    ("bots.play_out", "Until"),
    ("analysis.validation", "Level"),
]
_HOMES = {name: module for module, names in _PUBLIC for name in names.split()}

if TYPE_CHECKING:
    # For type checkers and bundlers, which cannot follow a lazy import.
    # Generated from _PUBLIC by tests/interface/refresh.py.
    # fmt: off
    from . import bots
    from .analysis.adaptation import Adaptation
    from .analysis.comparison import compare, Comparison, Effect
    from .analysis.differences import Difference, Example
    from .analysis.probes import Probe
    from .analysis.validation import validate, Validation, Finding, Level
    from .bots.play_out import play_out, BotError, Until
    from .bots.search import advise, Advice, Prospect
    from .conformance.vectors import conformance_vectors
    from .display.diagrams import as_text, as_svg
    from .display.notation import notation
    from .engine.estimates import Estimate
    from .engine.loading import warm_up, Engine
    from .errors import SpadesError, RulesError, FormatError, IllegalActionError, Reason
    from .formats.files import FileLike
    from .formats.records import dumps, dump, loads, load, loads_meta, load_meta
    from .formats.rule_files import dumps_rules, loads_rules, load_rules
    from .formats.sheet_reading import load_sheet, check_sheet, SheetCheck
    from .formats.sheet_writing import dumps_sheet
    from .game.adjust_functions import AdjustError, AdjustFunction
    from .game.dealing import new_game, deal, position
    from .game.events import events, Event, AnyEvent, HandDealt, CardDrawn, MisdealCalled
    from .game.events import Conceded, Looked, BidMade, CardPassed, CardPlayed, SpadesBroken
    from .game.events import TrickWon, NilFailed, HandThrownIn, TimeCalled, HandScored, GameOver
    from .game.events import HandChanged
    from .game.game import Game
    from .game.history import replay, undo
    from .game.moves import look, bid, pass_cards, play, legal_bids, legal_plays, legal_actions
    from .game.moves import apply
    from .game.public_state import Trick, Phase
    from .game.refusals import why_not
    from .game.score_sheet import ScoreSheet, Row, SideScore, Standing, Ending
    from .game.scoring import score, score_hand, advance, concede, call_time, Ruling
    from .game.tallies import BySide
    from .game.views import view, View
    from .inference.claims import can_claim, claim
    from .inference.sampling import sample_game
    from .simulation.experiments import Start
    from .simulation.runner import Progress
    from .simulation.simulate import simulate, Summary, SideSummary
    from .values.actions import Look, LOOK, MISDEAL, KEEP, DISCARD, Call, Choices, Action
    from .values.actions import ActionLike
    from .values.bids import Bid, NIL, DOUBLE_NIL, ZERO, BidLike
    from .values.bonuses import Bonus
    from .values.cards import Card, CardSet, Suit, CardLike, CardsLike
    from .values.presets import PRESETS, RulesLike
    from .values.rules import Rules, OPTIONS, Option, RuleOptions
    __all__ = [
        "Action", "ActionLike", "Adaptation", "AdjustError", "AdjustFunction", "Advice", "AnyEvent",
        "Bid", "BidLike", "BidMade", "Bonus", "BotError", "BySide", "Call", "Card", "CardDrawn",
        "CardLike", "CardPassed", "CardPlayed", "CardSet", "CardsLike", "Choices", "Comparison",
        "Conceded", "DISCARD", "DOUBLE_NIL", "Difference", "Effect", "Ending", "Engine", "Estimate",
        "Event", "Example", "FileLike", "Finding", "FormatError", "Game", "GameOver", "HandChanged",
        "HandDealt", "HandScored", "HandThrownIn", "IllegalActionError", "KEEP", "LOOK", "Level",
        "Look", "Looked", "MISDEAL", "MisdealCalled", "NIL", "NilFailed", "OPTIONS", "Option",
        "PRESETS", "Phase", "Probe", "Progress", "Prospect", "Reason", "Row", "RuleOptions",
        "Rules", "RulesError", "RulesLike", "Ruling", "ScoreSheet", "SheetCheck", "SideScore",
        "SideSummary", "SpadesBroken", "SpadesError", "Standing", "Start", "Suit", "Summary",
        "TimeCalled", "Trick", "TrickWon", "Until", "Validation", "View", "ZERO", "advance",
        "advise", "apply", "as_svg", "as_text", "bid", "bots", "call_time", "can_claim",
        "check_sheet", "claim", "compare", "concede", "conformance_vectors", "deal", "dump",
        "dumps", "dumps_rules", "dumps_sheet", "events", "legal_actions", "legal_bids",
        "legal_plays", "load", "load_meta", "load_rules", "load_sheet", "loads", "loads_meta",
        "loads_rules", "look", "new_game", "notation", "pass_cards", "play", "play_out", "position",
        "replay", "sample_game", "score", "score_hand", "simulate", "undo", "validate", "view",
        "warm_up", "why_not"
    ]
    # fmt: on
else:
    __all__ = sorted(["bots", *_HOMES])

    def __getattr__(name: str) -> object:
        if name == "bots":
            return _import_module(".bots", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f".{_HOMES[name]}", __name__), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
