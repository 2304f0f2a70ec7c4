"""Environments for reinforcement learning, in which an agent observes its ``View`` and no more."""

from ..support.extras import requires_extra

with requires_extra("rl", "spadeslib.rl"):
    from .observations import ACTIONS, Reward, actions, observation
    from .single import single_env
    from .turn_based import SpadesEnv, env
    from .vector import vector_env

__all__ = [
    "ACTIONS", "Reward", "SpadesEnv", "actions", "env", "observation", "single_env", "vector_env",
]  # fmt: skip
