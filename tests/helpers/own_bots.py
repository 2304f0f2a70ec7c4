"""Users' bots, in a module that another process can import."""

import os
import time
from pathlib import Path

import attrs

from spadeslib.bots import HeuristicBot, RandomBot

NAMED = {"random": RandomBot(), "heuristic": HeuristicBot(), "beginner": HeuristicBot("beginner")}


def in_disguise(name):
    """The same bot as a user's function, which plays through the public interface."""

    def bot(view, rng):
        return NAMED[name](view, rng)

    bot.__name__ = name
    return bot


def any_action(view, rng):
    return rng.choice(view.legal_actions)


def fails_late(view, rng):
    return "AS" if view.sheet.rows and view.phase == "bidding" else any_action(view, rng)


def crashes(_view, _rng):
    os._exit(3)


@attrs.frozen
class Hangs:
    """Leaves its process's number in a folder, and never answers."""

    folder: str

    def __call__(self, _view, _rng):
        Path(self.folder, str(os.getpid())).touch()
        time.sleep(600)


def fails_in_hand_2(game):
    return [1 // (1 - len(game.sheet.rows)), 0]
