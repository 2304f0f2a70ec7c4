"""The rules of the card game Spades: immutable states, pure functions, variants as data."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

# Each public name is listed once, in the __all__ of the module that defines it.
from .errors import *
from .values.actions import *
from .values.bids import *
from .values.cards import *
from .values.presets import *
from .values.rules import *

__version__ = "0.3.0"

if TYPE_CHECKING:
    from . import bots as bots
    from .analysis.adaptation import *
    from .analysis.comparison import *
    from .analysis.differences import *
    from .analysis.probes import *
    from .analysis.validation import *
    from .analysis.vectors import *
    from .bots.play_out import *
    from .bots.search import *
    from .engine.loading import *
    from .formats.records import *
    from .formats.rule_files import *
    from .formats.sheet_reading import *
    from .formats.sheet_writing import *
    from .game.adjust_functions import *
    from .game.dealing import *
    from .game.events import *
    from .game.game import *
    from .game.history import *
    from .game.moves import *
    from .game.public_state import *
    from .game.refusals import *
    from .game.score_sheet import *
    from .game.scoring import *
    from .game.views import *
    from .inference.claims import *
    from .inference.sampling import *
    from .simulation.simulate import *
    from .support.estimates import *
else:
    # To keep the import quick, these are loaded in order until a name is found.
    _MODULES = """
        errors values.actions values.bids values.cards values.presets values.rules game.dealing
        game.moves game.scoring game.views game.game game.public_state game.score_sheet
        game.refusals game.history game.events game.adjust_functions support.estimates
        inference.claims inference.sampling formats.records formats.rule_files formats.sheet_reading
        formats.sheet_writing bots.play_out bots.search simulation.simulate analysis.validation
        analysis.probes analysis.comparison analysis.adaptation analysis.differences
        analysis.vectors engine.loading
    """.split()  # noqa: SIM905

    def __getattr__(name: str) -> object:
        if name == "bots":
            return _import_module(".bots", __name__)
        modules = (_import_module(f".{module}", __name__) for module in _MODULES)
        if name == "__all__":
            return sorted(["bots", *(each for module in modules for each in module.__all__)])
        for module in () if name.startswith("_") else modules:
            if name in module.__all__:
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
