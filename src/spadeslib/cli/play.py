"""``spadeslib play``: a game in the terminal, against robots."""

import os
import random
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

import attrs
import typer
from rich.markdown import Markdown
from rich.text import Text

import spadeslib as sp
from spadeslib.bots import Bot, from_name

from . import parameters as p
from .output import console, describe_error, progress_bar

YOU = 0
_SLOW_SECONDS = 0.8
_HINT_ROLLOUTS = 400
_NAMES = {
    2: ["South (you)", "North"],
    3: ["South (you)", "West", "East"],
    4: ["South (you)", "West", "North", "East"],
}
_HELP = """\
Type one of the choices in brackets, such as a bid (3, nil), look, or a card (AS, TH, 10h).
In an exchange, type one card or all.
Or: hint, undo, claim, rules, score, concede, save [FILE], share [last], help, quit.
The game is saved after every move."""


def play(
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    slow: Annotated[
        bool, typer.Option("--slow/--quick", help="Whether robots pause before they move.")
    ] = True,
    see_cards: Annotated[bool, typer.Option("--see-cards", help="Show every hand.")] = False,
    robots: Annotated[
        Literal["random", "beginner", "casual", "heuristic", "search"],
        typer.Option(help="Who else plays, from the weakest to the strongest."),
    ] = "heuristic",
    seed: Annotated[int | None, typer.Option(help="Fixes the deals.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to save.  [default: spades-N.json]")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Continue a saved game.")
    ] = None,
) -> None:
    """Play against robots. You are South, at seat 0, and deal first."""
    if resume and (rules or settings or seed is not None):
        raise sp.SpadesError("a saved game has its own rules and seed; use --resume without them")
    if resume:
        game, meta = sp.load(resume), sp.load_meta(resume)
    else:
        game, meta = sp.new_game(p.resolve_rules(rules, settings), seed=seed, dealer=YOU), None
    path = save or resume or _free_name()
    if path != resume:
        _refuse_to_overwrite(path)
    if robots == "search":
        sp.warm_up()
    pause = _SLOW_SECONDS if slow else 0
    TerminalGame(game, path, from_name(robots), pause, see_cards, meta).run()


@attrs.define
class TerminalGame:
    """Runs one person's game against robots, until it ends or they quit."""

    game: sp.Game
    path: Path
    robot: Bot
    pause: float
    see_cards: bool
    meta: dict[str, Any] | None
    _saved: bytes | None = attrs.field(default=None, init=False)

    def run(self) -> None:
        """Play until the game ends or is interrupted, and save it."""
        rng = random.Random(self.game.seed)
        self.save(self.path)
        _say(self.text(self.game.sheet) if self.game.is_over else _HELP)
        with suppress(KeyboardInterrupt, EOFError):
            while not self.game.is_over:
                if self.game.turn == YOU:
                    self.your_turn()
                elif self.game.turn is None:
                    self.move_to(sp.advance(self.game))
                else:
                    action = self.robot(sp.view(self.game, self.game.turn), rng)
                    time.sleep(0 if action == sp.LOOK else self.pause)
                    self.move_to(sp.apply(self.game, action))
        self.save(self.path)
        again = "replay" if self.game.is_over else "play --resume"
        _say(f"\nSaved. To return to it: spadeslib {again} {quote_for_shell(self.path)}")

    def your_turn(self) -> None:
        """Show the table, and ask until the game has changed."""
        before, view = self.game, sp.view(self.game, YOU)
        _say(f"\n{self.text(before if self.see_cards else view)}\n")
        if sp.can_claim(view) and len(view.legal_actions) > 1:
            _say("The rest of the tricks are yours: you may type claim.")
        prompts = {"drawing": f"You draw {view.drawn}", "bidding": "Your bid", "exchanging": "Pass"}
        prompt = prompts.get(view.phase, "Your card")
        while self.game is before:
            try:
                self.run_command(_read_line(f"{prompt} [{view.legal_actions}]: "))
            except sp.IllegalActionError as error:
                _say(self.text(error))
            except (sp.SpadesError, OSError, UnicodeError) as error:
                _say(describe_error(error))

    def run_command(self, entry: str) -> None:
        """Run a typed command, or make a typed move."""
        word, _, rest = entry.partition(" ")
        match word.lower():
            case "" | "help" | "?":
                _say(_HELP)
            case "quit" | "exit":
                raise EOFError
            case "hint":
                with progress_bar("Thinking"):
                    advice = sp.advise(sp.view(self.game, YOU), seed=0, rollouts=_HINT_ROLLOUTS)
                _say(f"Hint: {advice[0].action}\n{sp.Advice(advice[:4])}")
            case "undo":
                self.undo()
            case "claim":
                self.move_to(sp.claim(self.game))
            case "rules":
                console().print(Markdown(self.game.rules.describe()), soft_wrap=False)
            case "concede" if not rest:
                self.move_to(sp.concede(self.game, self.game.rules.side_of(YOU)))
            case "score":
                _say(self.text(self.game.sheet))
            case "share":
                self.share(is_last=bool(rest))
            case "save":
                # Unlike Path's, this leaves alone a tilde that names no user.
                named = os.path.expanduser(rest.strip())  # noqa: PTH111
                self.save_as(Path(named) if named else self.path)
            case _ if self.game.phase == "exchanging" and len(sp.CardSet(entry)) > 1:
                self.move_to(sp.pass_cards(self.game, entry))
            case _:
                self.move_to(sp.apply(self.game, entry))

    def text(
        self, value: sp.Game | sp.View | sp.ScoreSheet | sp.Event | sp.IllegalActionError
    ) -> str:
        """The value in words, with the players' names."""
        return sp.as_text(value, names=_NAMES[self.game.rules.seats])

    def share(self, is_last: bool) -> None:
        """Print this hand as the person knows it, or the last one that ended with every card."""
        if not is_last:
            _say(sp.notation(sp.view(self.game, YOU)))
        elif ended := [state for state in sp.replay(self.game) if state.phase == "scoring"]:
            _say(sp.notation(ended[-1]))
        else:
            raise sp.SpadesError("no hand has ended yet")

    def undo(self) -> None:
        """Go back to before the person's last action."""
        try:
            self.game = sp.undo(self.game, seat=YOU)
        except sp.IllegalActionError:
            raise sp.SpadesError("you have made no move to take back") from None
        self.save(self.path)

    def move_to(self, game: sp.Game) -> None:
        """Save the next state, and then print its events."""
        before, self.game = self.game, game
        self.save(self.path)
        for event in sp.events(before, game, seat=YOU):
            if isinstance(event, sp.HandScored | sp.Conceded):
                _say(f"\n{self.text(game.sheet)}\n")
            elif isinstance(event, sp.HandChanged):
                if before.phase in ("drawing", "exchanging") and not game.is_over:
                    _say(self.text(event))
            elif not isinstance(event, sp.Looked | sp.GameOver):  # The sheet shows the result.
                _say(self.text(event))

    def save_as(self, path: Path) -> None:
        """Save to a file that is named, and go on saving there."""
        if path != self.path:
            _refuse_to_overwrite(path)
        self.save(path)
        _say(f"Saved in {self.path}.")

    def save(self, path: Path) -> None:
        """Write the game's record, and go on saving there. What another program wrote is kept."""
        if self._saved and path.is_file() and path.read_bytes() != self._saved:
            changed, path = path, _free_name()
            _say(f"{changed} was changed by another program, so this game goes on in {path}.")
        sp.dump(self.game, path, meta=self.meta)
        self.path = path
        self._saved = path.read_bytes() if path.is_file() else None


def _say(words: str) -> None:
    """Print, with the red suits in red."""
    text = Text(words)
    text.highlight_regex(r"\b[2-9TJQKA][HD]\b|\b[HD]: (?:[2-9TJQKA] ?)+", "red")
    text.highlight_regex(r"<- turn", "bold yellow")
    console().print(text)


def _read_line(prompt: str) -> str:
    try:
        return input(prompt).strip()
    except OSError:  # Treat unreadable input as ended, or the prompt would loop for ever.
        raise EOFError from None


def _free_name() -> Path:
    names = (Path(f"spades-{number}.json") for number in count(1))
    return next(name for name in names if not name.exists())


def _refuse_to_overwrite(path: Path) -> None:
    if path.exists():
        raise sp.SpadesError(f"{path} exists already; choose another name, or --resume it")


def quote_for_shell(path: Path) -> str:
    """The path as it must be typed in this system's shell."""
    if sys.platform == "win32":
        return subprocess.list2cmdline([path])
    return shlex.quote(str(path))
