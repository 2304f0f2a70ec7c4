"""The rules of the card game Spades: immutable states, pure functions, variants as data."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

# Each public name is listed once, in the __all__ of the module that defines it.
from .actions import *
from .bids import *
from .cards import *
from .errors import *
from .variants.options import *
from .variants.presets import *

__version__ = "0.2.0"

if TYPE_CHECKING:
    from . import bots as bots
    from .analysis.comparison import *
    from .analysis.differences import *
    from .analysis.probes import *
    from .analysis.validation import *
    from .analysis.vectors import *
    from .bots.advice import *
    from .bots.play_out import *
    from .bots.sampling import *
    from .estimate import *
    from .formats.record_reading import *
    from .formats.record_writing import *
    from .formats.rule_files import *
    from .formats.sheet_files import *
    from .formats.sheet_writing import *
    from .game.dealing import *
    from .game.events import *
    from .game.game import *
    from .game.history import *
    from .game.moves import *
    from .game.public import *
    from .game.refusals import *
    from .game.score_sheet import *
    from .game.scoring import *
    from .game.views import *
    from .simulation.simulate import *
    from .simulation.summaries import *
    from .variants.catalogue import *
else:
    # To keep the import quick, these are loaded in order until a name is found.
    _MODULES = """
        actions bids cards errors variants.options variants.presets game.dealing game.moves
        game.scoring game.views game.game game.public game.score_sheet game.refusals game.history
        game.events variants.catalogue estimate formats.record_writing formats.record_reading
        formats.rule_files formats.sheet_files formats.sheet_writing
        bots.play_out bots.sampling bots.advice
        simulation.simulate simulation.summaries analysis.validation analysis.probes
        analysis.comparison analysis.differences analysis.vectors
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
