"""The values as pydantic fields, alone and in a FastAPI route."""

import asyncio
import subprocess
import sys
from typing import Annotated

import httpx
import jsonschema
import pytest
from fastapi import Body, FastAPI
from pydantic import BaseModel, TypeAdapter, ValidationError

import spadeslib as sp

FORMS = [
    (sp.Card.parse("BJ"), "BJ"),
    (sp.ZERO, "zero"),
    (sp.NIL, "nil"),
    (sp.Bid(6, blind=True), "blind 6"),
    (sp.CardSet("2C AS"), ["AS", "2C"]),
    (sp.CardSet(), []),
    (sp.Standing(-60, 3), {"points": -60, "bags": 3}),
    (sp.Standing(0, 0, 2), {"points": 0, "bags": 0, "sets": 2}),
    *((rules, rules.to_dict()) for rules in sp.PRESETS.values()),
]


class Table(BaseModel):
    rules: sp.Rules = sp.Rules()
    hand: sp.CardSet
    lead: sp.Card | None = None
    bids: list[sp.Bid]
    standings: tuple[sp.Standing, sp.Standing]


@pytest.mark.parametrize(("value", "plain"), FORMS)
def test_a_value_goes_to_its_json_form_and_back_and_fits_its_schema(value, plain):
    adapter = TypeAdapter(type(value))
    assert adapter.dump_python(value, mode="json") == plain
    assert adapter.validate_json(adapter.dump_json(value)) == value
    assert adapter.validate_python(adapter.dump_python(value)) is value
    for mode in ("validation", "serialization"):
        schema = adapter.json_schema(mode=mode)
        jsonschema.validate(plain, schema)
        assert not jsonschema.Draft202012Validator(schema).is_valid({"colour": "red"})


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        (sp.Card, "XX", "'XX' is not a card"),
        (sp.Card, 3, "a card must be"),
        (sp.Bid, 19, "'19' is not a bid"),
        (sp.Bid, True, "a bid must be"),
        (sp.CardSet, {"AS": 1}, "cards must be a list"),
        (sp.CardSet, ["AS", "sa"], "AS is listed twice"),
        (sp.Rules, {"targit": 1}, "did you mean 'target'"),
        (sp.Rules, {"target": "1"}, "target cannot be"),
        (sp.Standing, {"point": 1}, "did you mean 'points'"),
        (sp.Standing, {"bags": None}, "bags must be a whole number"),
        (sp.RuleOptions, {"deck": "joker"}, "'jokers'"),
    ],
)
def test_bad_input_is_a_validation_error_with_the_cause(kind, value, message):
    with pytest.raises(ValidationError, match=message):
        TypeAdapter(kind).validate_python(value)


def test_a_union_writes_each_member_in_its_own_form():
    adapter = TypeAdapter(list[sp.Card | sp.Bid | sp.CardSet | None])
    text = b'["AS","4",["KH"],null]'
    assert adapter.dump_json(adapter.validate_json(text)) == text


def test_rule_options_are_a_typed_dictionary():
    adapter = TypeAdapter(sp.RuleOptions)
    assert adapter.validate_json('{"bag_limit": null}') == {"bag_limit": None}
    assert adapter.json_schema()["properties"].keys() == sp.OPTIONS.keys()


def request(app, method, path, **content):
    async def send():
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.request(method, path, **content)

    return asyncio.run(send())


def test_a_fastapi_route_takes_and_returns_them():
    app = FastAPI()

    @app.post("/play/{card}")
    def play(card: sp.Card, bid: sp.Bid, table: Table) -> Table:
        changes = {"hand": table.hand - card, "lead": card, "bids": [*table.bids, bid]}
        return table.model_copy(update=changes)

    @app.post("/rules")
    def shorten(rules: Annotated[sp.Rules, Body()]) -> sp.Rules:
        return rules.replace(target=250)

    table = {"hand": "AS 10 h", "bids": [0, "4"], "standings": [{}, {"points": 50}]}
    assert request(app, "POST", "/play/♠A?bid=BN", json=table).json() == {
        "rules": sp.Rules().to_dict(),
        "hand": ["TH"],
        "lead": "AS",
        "bids": ["nil", "4", "double nil"],
        "standings": [{"points": 0, "bags": 0}, {"points": 50, "bags": 0}],
    }
    shortened = request(app, "POST", "/rules", json={"deck": "jokers"}).json()
    assert shortened == sp.Rules(deck="jokers", target=250).to_dict()
    refusal = request(app, "POST", "/play/AS?bid=3", json=table | {"bids": [[]]})
    assert (refusal.status_code, refusal.json()["detail"][0]["loc"]) == (422, ["body", "bids", 0])
    schemas = request(app, "GET", "/openapi.json").json()["components"]["schemas"]
    assert schemas["Rules"]["properties"]["target"]["default"] == 500


def test_the_library_does_not_import_pydantic():
    code = "import sys; from spadeslib import *; print('pydantic_core' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
