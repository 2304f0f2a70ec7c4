"""The rules of the card game Spades: immutable states, pure functions, variants as data."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from .actions import LOOK, Action, ActionLike, Choices, Look
from .bids import DOUBLE_NIL, NIL, Bid, BidLike
from .cards import Card, CardLike, CardSet, CardsLike, Suit
from .errors import FormatError, IllegalActionError, Reason, RulesError, SpadesError
from .rules.options import RuleOptions, Rules
from .rules.presets import PRESETS

__version__ = "0.1.0"

if TYPE_CHECKING:
    from . import bots
    from .bots.advice import Advice, Prospect, advise
    from .bots.autoplay import BotError, play_out
    from .bots.sampling import sample_game
    from .estimate import Estimate
    from .formats.record_reading import load, loads
    from .formats.record_writing import dumps
    from .formats.rule_files import dumps_rules, load_rules, loads_rules
    from .formats.sheet_files import SheetCheck, check_sheet, load_sheet
    from .game.bidding import bid, legal_bids, look
    from .game.dealing import deal, new_game
    from .game.exchange import pass_cards
    from .game.happenings import (
        BidMade,
        CardPassed,
        CardPlayed,
        Event,
        GameOver,
        HandDealt,
        HandScored,
        Looked,
        NilFailed,
        SpadesBroken,
        TrickWon,
        events,
    )
    from .game.history import replay, undo
    from .game.playing import legal_plays, play
    from .game.positions import position
    from .game.refusals import why_not
    from .game.scoring import score, score_hand
    from .game.sheets import Row, ScoreSheet, SideScore, Standing
    from .game.state import Game
    from .game.table import Phase, Trick
    from .game.turns import advance, apply, legal_actions
    from .game.views import View, view
    from .rules.catalogue import OPTIONS, Option
    from .simulation.running import simulate
    from .simulation.summaries import SideSummary, Summary
    from .variants.comparison import Comparison, Effect, compare
    from .variants.differences import Difference, Example
    from .variants.probes import Probe
    from .variants.validation import Finding, Validation, validate
    from .variants.vectors import conformance_vectors
else:
    # Beyond the vocabulary, a module loads when it is first used.
    _HOMES = {
        "bots.advice": ["Advice", "Prospect", "advise"],
        "bots.autoplay": ["BotError", "play_out"],
        "bots.sampling": ["sample_game"],
        "estimate": ["Estimate"],
        "formats.record_reading": ["load", "loads"],
        "formats.record_writing": ["dumps"],
        "formats.rule_files": ["dumps_rules", "load_rules", "loads_rules"],
        "formats.sheet_files": ["SheetCheck", "check_sheet", "load_sheet"],
        "game.bidding": ["bid", "legal_bids", "look"],
        "game.dealing": ["deal", "new_game"],
        "game.exchange": ["pass_cards"],
        "game.happenings": [
            "BidMade",
            "CardPassed",
            "CardPlayed",
            "Event",
            "GameOver",
            "HandDealt",
            "HandScored",
            "Looked",
            "NilFailed",
            "SpadesBroken",
            "TrickWon",
            "events",
        ],
        "game.history": ["replay", "undo"],
        "game.playing": ["legal_plays", "play"],
        "game.positions": ["position"],
        "game.refusals": ["why_not"],
        "game.scoring": ["score", "score_hand"],
        "game.sheets": ["Row", "ScoreSheet", "SideScore", "Standing"],
        "game.state": ["Game"],
        "game.table": ["Phase", "Trick"],
        "game.turns": ["advance", "apply", "legal_actions"],
        "game.views": ["View", "view"],
        "rules.catalogue": ["OPTIONS", "Option"],
        "simulation.running": ["simulate"],
        "simulation.summaries": ["SideSummary", "Summary"],
        "variants.comparison": ["Comparison", "Effect", "compare"],
        "variants.differences": ["Difference", "Example"],
        "variants.probes": ["Probe"],
        "variants.validation": ["Finding", "Validation", "validate"],
        "variants.vectors": ["conformance_vectors"],
    }

    def __getattr__(name: str) -> object:
        if name == "bots":
            return _import_module(".bots", __name__)
        for module, names in _HOMES.items():
            if name in names:
                value = globals()[name] = getattr(_import_module(f".{module}", __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "DOUBLE_NIL",
    "LOOK",
    "NIL",
    "OPTIONS",
    "PRESETS",
    "Action",
    "ActionLike",
    "Advice",
    "Bid",
    "BidLike",
    "BidMade",
    "BotError",
    "Card",
    "CardLike",
    "CardPassed",
    "CardPlayed",
    "CardSet",
    "CardsLike",
    "Choices",
    "Comparison",
    "Difference",
    "Effect",
    "Estimate",
    "Event",
    "Example",
    "Finding",
    "FormatError",
    "Game",
    "GameOver",
    "HandDealt",
    "HandScored",
    "IllegalActionError",
    "Look",
    "Looked",
    "NilFailed",
    "Option",
    "Phase",
    "Probe",
    "Prospect",
    "Reason",
    "Row",
    "RuleOptions",
    "Rules",
    "RulesError",
    "ScoreSheet",
    "SheetCheck",
    "SideScore",
    "SideSummary",
    "SpadesBroken",
    "SpadesError",
    "Standing",
    "Suit",
    "Summary",
    "Trick",
    "TrickWon",
    "Validation",
    "View",
    "advance",
    "advise",
    "apply",
    "bid",
    "bots",
    "check_sheet",
    "compare",
    "conformance_vectors",
    "deal",
    "dumps",
    "dumps_rules",
    "events",
    "legal_actions",
    "legal_bids",
    "legal_plays",
    "load",
    "load_rules",
    "load_sheet",
    "loads",
    "loads_rules",
    "look",
    "new_game",
    "pass_cards",
    "play",
    "play_out",
    "position",
    "replay",
    "sample_game",
    "score",
    "score_hand",
    "simulate",
    "undo",
    "validate",
    "view",
    "why_not",
]
