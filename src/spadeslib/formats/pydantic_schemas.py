"""How pydantic reads, writes and describes the library's values. Only its hooks import this."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, NamedTuple

import attrs
from pydantic_core import PydanticSerializationUnexpectedValue, SchemaSerializer, core_schema

from ..game.score_sheet import Standing
from ..rules.options import MOST_BONUSES
from ..support.arguments import wrong_type
from ..support.json_data import check_keys, to_plain
from ..values.bids import BIDS, Bid, as_bid
from ..values.bonuses import LONGEST_NAME, MOST_POINTS, RANGES, Bonus
from ..values.cards import CARDS, Card, CardSet, as_card
from ..values.presets import PRESETS
from ..values.rules import DEFAULTS, DOMAINS, Rules

JsonSchema = dict[str, Any]


class _JsonForm(NamedTuple):
    read: Callable[[Any], object]
    written: JsonSchema
    accepted: JsonSchema
    """Wider than what is written, where text is read as people type it."""


def _read_bid(value: Any) -> Bid:
    return Bid.parse(str(as_bid(value)))


def _read_cards(value: object) -> CardSet:
    if not isinstance(value, str | list | tuple | set | frozenset):
        raise wrong_type("cards", "a list of cards or text such as 'AS KH'", value)
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str):
        return CardSet(value[0])  # FastAPI puts the text of a query or a header in a list.
    # As text, a card that is listed twice is refused.
    return CardSet(value if isinstance(value, str) else " ".join(map(str, map(as_card, value))))


def _read_preset(value: object) -> object:
    return PRESETS[value] if isinstance(value, str) else value


def _read_standing(value: object) -> Standing:
    return Standing(**check_keys(value, "a standing", (), attrs.fields_dict(Standing)))


def _object(description: str, properties: JsonSchema) -> JsonSchema:
    return {
        "description": description,
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
    }


_CARD: JsonSchema = {"type": "string", "enum": [str(card) for card in CardSet(CARDS)]}
_TYPED_CARD = {"type": "string", "examples": ["AS", "10 h", "big joker"]}
_PAIR = {"items": {"type": ["integer", "null"]}, "minItems": 2, "maxItems": 2}
_COUNT = {"anyOf": [{"type": "integer"}, {"type": "array", **_PAIR}, {"type": "string"}]}
_CARDS = {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
_BONUS = {"required": ["name", "points"]} | _object(
    "Points for a hand that meets every condition. A count is a number, [least, most] or text.",
    {
        "name": {"type": "string", "minLength": 1, "maxLength": LONGEST_NAME},
        "points": {"type": "integer", "minimum": -MOST_POINTS, "maximum": MOST_POINTS},
        **dict.fromkeys(RANGES, _COUNT),
        "made": {"type": "boolean"},
        "trick": {"anyOf": [{"type": "integer", "minimum": 1}, {"const": "last"}]},
        "takes": _CARDS,
        "wins_with": _CARDS,
    },
)
BONUSES = {"type": "array", "items": _BONUS, "maxItems": MOST_BONUSES}
_RULES = _object(
    "A variant of Spades. An option that is left out has its default.",
    {name: domain.json_schema() | {"default": DEFAULTS[name]} for name, domain in DOMAINS.items()}
    | {"bonuses": BONUSES | {"default": []}},
)
_STANDING = _object(
    "A side's score.",
    {name: {"type": "integer", "default": 0} for name in attrs.fields_dict(Standing)},
)
_FORMS: dict[type, _JsonForm] = {
    Card: _JsonForm(as_card, _CARD, _TYPED_CARD),
    Bid: _JsonForm(
        _read_bid,
        {"type": "string", "enum": [str(bid) for bid in BIDS.values()]},
        {"anyOf": [{"type": "string"}, {"type": "integer"}], "examples": ["4", "nil", "blind 6"]},
    ),
    CardSet: _JsonForm(
        _read_cards,
        {"type": "array", "items": _CARD, "uniqueItems": True},
        {"anyOf": [{"type": "array", "items": _TYPED_CARD}, {"type": "string"}]},
    ),
    Bonus: _JsonForm(Bonus.from_dict, _BONUS, _BONUS),
    Rules: _JsonForm(Rules.from_dict, _RULES, _RULES),
    Standing: _JsonForm(_read_standing, _STANDING, _STANDING),
}
_AS_JSON = core_schema.plain_serializer_function_ser_schema(to_plain, when_used="json")
SERIALIZER = SchemaSerializer(core_schema.any_schema(serialization=_AS_JSON))


def core_schema_of(kind: type) -> core_schema.CoreSchema:
    """Validation from a value or its JSON form, and serialisation to that form."""
    base = next(base for base in kind.__mro__ if base in _FORMS)
    form = _FORMS[base]

    def read(value: object) -> object:
        try:
            return value if isinstance(value, base) else form.read(value)
        except TypeError as error:  # pydantic reports only a ValueError as invalid input.
            raise ValueError(str(error)) from None

    def write(value: object) -> object:
        if not isinstance(value, base):  # In a union, pydantic then tries the next member.
            raise PydanticSerializationUnexpectedValue(f"expected a {base.__name__}")
        return to_plain(value)

    def describe(_schema: object, handler: Any) -> JsonSchema:
        return deepcopy(form.written if handler.mode == "serialization" else form.accepted)

    schema = core_schema.no_info_plain_validator_function(
        read,
        # With a ref, a JSON Schema defines the type once, under its name.
        ref=f"spadeslib.{base.__name__}" if base in (Bonus, Rules, Standing) else None,
        metadata={"pydantic_js_functions": [describe]},
        serialization=core_schema.plain_serializer_function_ser_schema(write, when_used="json"),
    )
    if base is not Rules:
        return schema
    # The names stay outside the definition of Rules, so that requests and responses share it.
    metadata = {"pydantic_js_annotation_functions": [_describe_with_presets]}
    return core_schema.no_info_before_validator_function(_read_preset, schema, metadata=metadata)


def _describe_with_presets(schema: object, handler: Any) -> Any:
    rules, names = handler(schema), {"type": "string", "enum": list(PRESETS)}
    return rules if handler.mode == "serialization" else {"anyOf": [rules, names]}
