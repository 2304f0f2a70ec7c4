"""A PettingZoo environment for any variant, in which an agent observes its ``View`` and no more."""

from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar, Literal, get_args

from .actions import LOOK, Action
from .arguments import as_choice, as_count, as_integer
from .bids import BIDS
from .cards import CARDS, SUITS, Card
from .errors import SpadesError
from .extras import requires_extra
from .game.dealing import new_game
from .game.game import Game
from .game.internal import state_of
from .game.moves import apply
from .game.public import Phase, plays_of
from .game.scoring import advance
from .game.views import View, view
from .rules.deck import suit_cards
from .variants.options import Rules
from .variants.presets import RulesLike, as_rules

with requires_extra("rl", "spadeslib.rl"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper

__all__ = ["ACTIONS", "SpadesEnv", "env", "observation"]

Reward = Literal["margin", "win"]

_DECK = tuple(sorted(set(CARDS)))
_BIDS = tuple(BIDS[number] for number in range(20))
ACTIONS: tuple[Action, ...] = (*_DECK, *_BIDS, LOOK)
"""What each action's number stands for: the 54 cards, nil, 1 to 18, double nil and look."""

_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}
_FEATURE_LIMIT = 2.0


def observation(view: View) -> dict[str, NDArray[Any]]:
    """A view as the environment gives it: ``observation``, and ``action_mask``.

    Call this in a bot to use a trained policy outside the environment.
    """
    rules, me = view.rules, view.seat or 0
    plays, voids = plays_of(view), state_of(view).voids
    on_table = {((view.leader or 0) + n) % rules.seats: card for n, card in enumerate(view.trick)}
    numbers: list[float] = [view.phase == phase for phase in get_args(Phase)[:6]]
    numbers += [view.spades_broken, len(view.sheet.rows) / (rules.max_hands or np.inf)]
    for cards in (view.hand or (), view.passed, view.received):
        numbers += _card_flags(cards)
    for seat in (*range(me, rules.seats), *range(me)):
        standing = view.sheet.standings[rules.side_of(seat)]
        numbers += [seat == view.turn, seat == view.dealer, seat == view.leader]
        numbers += [view.face_down[seat], *(view.bids[seat] == bid for bid in _BIDS)]
        numbers += [counts[seat] / rules.hand_size for counts in (view.tricks_won, view.hand_sizes)]
        numbers += [standing.points / rules.target, standing.bags / (rules.bag_limit or np.inf)]
        numbers += [bool(voids[seat] & suit_cards(suit)) for suit in range(len(SUITS))]
        numbers += _card_flags(CARDS[play.number] for play in plays if play.seat == seat)
        numbers += _card_flags([on_table[seat]] if seat in on_table else [])
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[[_NUMBERS[action] for action in view.legal_actions]] = 1
    features = np.clip(np.array(numbers, np.float32), -_FEATURE_LIMIT, _FEATURE_LIMIT)
    return {"observation": features, "action_mask": mask}


class SpadesEnv(AECEnv):  # type: ignore[misc]
    """Spades as an agent-environment cycle. An episode is a game, and the agents are ``seat_0`` on.

    Args:
        rules: The variant, or a preset's name. ``Rules(max_hands=1)`` makes an episode one hand.
        reward: ``"margin"`` is the side's points less the mean of the others', after each hand.
            ``"win"`` is 1 for the winners at the end, and -1 shared among the other sides.
        abandon_after: The hands after which an episode is truncated.
        render_mode: ``"ansi"`` returns the table as text, and ``"human"`` prints it.

    An illegal action raises :class:`~spadeslib.IllegalActionError` and changes nothing.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "spades_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    game: Game
    """The whole state, including hidden cards."""

    def __init__(
        self,
        rules: RulesLike = "standard",
        *,
        reward: Reward = "margin",
        abandon_after: int = 200,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._rules: Rules = as_rules(rules)
        self._reward = as_choice(reward, "reward", get_args(Reward))
        self._abandon_after = as_count(abandon_after, "abandon_after", 1)
        modes = self.metadata["render_modes"]
        self.render_mode = render_mode and as_choice(render_mode, "render_mode", modes)
        self._seeds: Random | None = None
        self.game = new_game(self._rules)
        self.possible_agents = [f"seat_{seat}" for seat in range(self._rules.seats)]
        shape = observation(view(self.game, 0))["observation"].shape
        self.action_spaces = {name: spaces.Discrete(len(ACTIONS)) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(-_FEATURE_LIMIT, _FEATURE_LIMIT, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        """What the agent observes."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """The numbers of :data:`ACTIONS`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:  # noqa: ARG002
        """Start the game of this seed. It also fixes the games of later resets that give none."""
        if seed is not None:
            self._seeds = Random(str(as_integer(seed, "seed")))
        elif self._seeds is not None:
            seed = self._seeds.getrandbits(64)
        self.game = advance(new_game(self._rules, seed=seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self.agent_selection: str = self.agents[self.game.turn or 0]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The :func:`observation` of the agent's view."""
        return observation(view(self.game, self.possible_agents.index(agent)))

    def step(self, action: int | None) -> None:
        """Take an action, by its number, for the agent on turn."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise SpadesError(f"{agent} is to act, and None is only for an agent that is done")
        moved = apply(self.game, ACTIONS[as_count(action, "action", 0, len(ACTIONS) - 1)])
        self.game = game = advance(moved)
        by_side = self._side_rewards() if moved.phase == "scoring" else [0.0] * self._rules.sides
        abandoned = not game.is_over and len(game.sheet.rows) >= self._abandon_after
        self._cumulative_rewards[agent] = 0.0
        for seat, name in enumerate(self.agents):
            self.rewards[name] = by_side[self._rules.side_of(seat)]
            self.terminations[name], self.truncations[name] = game.is_over, abandoned
        self._accumulate_rewards()
        self.agent_selection = self.agents[game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table, with every hand."""
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _side_rewards(self) -> list[float]:
        sheet = self.game.sheet
        gains = [side.total for side in sheet.rows[-1].sides]
        if self._reward == "win":
            gains = [int(side == sheet.winning_side) for side in range(len(gains))]
        return [gain - (sum(gains) - gain) / (len(gains) - 1) for gain in gains]


def env(
    rules: RulesLike = "standard",
    *,
    reward: Reward = "margin",
    abandon_after: int = 200,
    render_mode: str | None = None,
) -> Any:
    """A :class:`SpadesEnv` in PettingZoo's wrapper that checks the order of calls."""
    raw = SpadesEnv(rules, reward=reward, abandon_after=abandon_after, render_mode=render_mode)
    return OrderEnforcingWrapper(raw)


def _card_flags(cards: Iterable[Card]) -> list[float]:
    flags = [0.0] * len(_DECK)
    for card in cards:
        flags[_NUMBERS[card]] = 1.0
    return flags
