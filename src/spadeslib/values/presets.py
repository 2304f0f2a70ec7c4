"""The named variants."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from ..errors import RulesError
from ..support.arguments import listed, quoted, suggestion, wrong_type
from .rules import Rules

_NO_DOUBLE_NIL = Rules(double_nil=False, exchange_cards=0)
_SHORT = _NO_DOUBLE_NIL.replace(target=250)
_PRESETS = {
    "standard": Rules(),
    "short": _SHORT,
    "individual": _SHORT.replace(mode="individual", tie_break="reach_target"),
    "cutthroat": _SHORT.replace(mode="cutthroat", tie_break="reach_target"),
    "jokers": Rules(deck="jokers"),
    "joker_deuce": Rules(deck="joker_deuce", min_team_bid=4, ten_for_200=True),
    "mirror": _NO_DOUBLE_NIL.replace(bidding="mirror"),
    "whiz": _NO_DOUBLE_NIL.replace(bidding="whiz"),
    "suicide": _NO_DOUBLE_NIL.replace(bidding="suicide", min_team_bid=4),
    "two_handed": _NO_DOUBLE_NIL.replace(mode="two_handed"),
    "tournament": _NO_DOUBLE_NIL.replace(
        deck="joker_deuce",
        nil=False,
        bid_order="by_side",
        zero_bid=True,
        min_team_bid=4,
        spade_lead="any_time",
        ten_for_200=True,
        bag_value=0,
        bag_limit=None,
        sets_to_lose=2,
        target=350,
    ),
}


class UnknownPresetError(RulesError, KeyError):
    """Also a ``KeyError``, on which a mapping's ``in`` and ``get`` rely."""


class _Presets(Mapping[str, Rules]):
    def __getitem__(self, name: str) -> Rules:
        if name not in _PRESETS:
            problem = f"there is no preset {quoted(name)}; {suggestion(name, _PRESETS)}"
            raise UnknownPresetError([problem])
        return _PRESETS[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_PRESETS)

    def __len__(self) -> int:
        return len(_PRESETS)

    def __repr__(self) -> str:
        return f"<presets: {', '.join(_PRESETS)}>"


PRESETS: Mapping[str, Rules] = _Presets()
"""The named variants: a read-only mapping from name to :class:`Rules`."""

RulesLike: TypeAlias = Rules | str
"""Some rules, or the name of a preset."""


def as_rules(rules: RulesLike) -> Rules:
    """The rules, given as themselves or as a preset's name."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return PRESETS[rules]
    raise wrong_type("rules", "a Rules or the name of a preset", rules)


def rules_name(rules: Rules) -> str:
    """The name of the preset that has these options, or else their ``repr``; and any bonuses'."""
    plain, bonuses = rules.replace(bonuses=()), [bonus.name for bonus in rules.bonuses]
    name = next((name for name, preset in _PRESETS.items() if preset == plain), repr(plain))
    return f"{name} with {listed(bonuses, 'and')}" if bonuses else name
