"""The values as pydantic fields, alone and in a FastAPI route."""

import asyncio
import subprocess
import sys
from typing import Annotated, Any

import httpx
import jsonschema
import pytest
from fastapi import Body, FastAPI, Header, Query
from helpers.errors import raises
from pydantic import (
    AfterValidator,
    BaseModel,
    SerializeAsAny,
    TypeAdapter,
    ValidationError,
    create_model,
)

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
    assert adapter.json_schema()["properties"].keys() == {*sp.OPTIONS, "bonuses"}


def test_rule_options_refuse_a_misspelt_key():
    for kind in (sp.RuleOptions, create_model("House", options=(sp.RuleOptions, ...))):
        options = {"targit": 300}
        with raises(ValidationError, "extra_forbidden") as caught:
            TypeAdapter(kind).validate_python(
                options if kind is sp.RuleOptions else {"options": options}
            )
        assert caught.value.errors()[0]["loc"][-1] == "targit"
    assert TypeAdapter(sp.RuleOptions).json_schema()["additionalProperties"] is False


def test_rules_are_read_from_a_presets_name():
    adapter = TypeAdapter(sp.Rules)
    for name, rules in sp.PRESETS.items():
        assert adapter.validate_json(f'"{name}"') == rules
        jsonschema.validate(name, adapter.json_schema())
    with raises(ValidationError, "'shrot'", "'short'"):
        adapter.validate_python("shrot")
    assert adapter.json_schema(mode="serialization")["type"] == "object"


@pytest.mark.parametrize(("value", "plain"), FORMS)
def test_a_value_is_written_alike_where_its_fields_type_is_ignored(value, plain):
    kind = type(value)
    for field, as_any in ((kind, True), (SerializeAsAny[kind], False), (Any, False)):
        model = create_model("Model", both=(list[field], ...))(both=[value, value])
        assert model.model_dump(mode="json", serialize_as_any=as_any) == {"both": [plain, plain]}
        assert model.model_dump_json(serialize_as_any=as_any) == model.model_dump_json()
        assert model.model_dump(serialize_as_any=as_any)["both"][1] is value


@pytest.mark.parametrize("text", ["ace of spades", "big joker", "10 h", "h 10", "♠A", " as "])
def test_a_list_of_one_card_takes_any_typed_form(text):
    assert list(TypeAdapter(sp.CardSet).validate_python([text])) == [sp.Card.parse(text)]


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


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (sp.Card, "10 h", sp.Card.parse("TH")),
        (sp.Bid, "nil", sp.NIL),
        (sp.Rules, "short", sp.PRESETS["short"]),
        (sp.CardSet, "AS,10 h", sp.CardSet("AS TH")),
        (sp.CardSet, "AK4.T98..", sp.CardSet("AS KS 4S TH 9H 8H")),
    ],
)
def test_a_value_is_a_fastapi_parameter_as_text(kind, text, value):
    app = FastAPI()
    # FastAPI allows no sequence in a path.
    in_path = Annotated[str, AfterValidator(kind)] if kind is sp.CardSet else kind

    @app.post("/{path}")
    def take(
        path: in_path,
        query: Annotated[kind, Query()],
        header: Annotated[kind, Header()],
        body: Annotated[kind, Body()],
    ) -> bool:
        return path == query == header == body == value

    def send(text):
        content = {"params": {"query": text}, "headers": {"header": text}, "json": text}
        return request(app, "POST", f"/{text}", **content)

    assert send(text).json() is True
    places = [problem["loc"][0] for problem in send("XX").json()["detail"]]
    assert places == ["path", "query", "header", "body"]
    assert request(app, "GET", "/openapi.json").status_code == 200


def test_a_query_may_give_cards_one_by_one_and_a_standing_is_a_body():
    app = FastAPI()

    @app.post("/")
    def take(hand: Annotated[sp.CardSet, Query()], standing: Annotated[sp.Standing, Body()]) -> str:
        return f"{hand} {standing.points}"

    assert request(app, "POST", "/?hand=KH&hand=AS", json={"points": 7}).json() == "AS KH 7"


def test_the_library_does_not_import_pydantic():
    code = (
        "import inspect, sys; from spadeslib import *; inspect.getmembers(NIL); "
        "print('pydantic_core' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
