"""IntRules, their checks and the presets."""

from collections.abc import Sequence
from typing import get_type_hints

import numpy as np
import pytest
from helpers import naive
from helpers.errors import assert_states, raises
from interface.refresh import derived_sources

import spadeslib as sp
from spadeslib.rules.options import IntRules
from spadeslib.values.presets import rules_name
from spadeslib.values.rules import DOMAINS

RANGES = {name: ends for name, (_, *ends) in naive.OPTIONS.items() if ends}


def problems(**options):
    try:
        sp.Rules(**options)
    except sp.RulesError as error:
        return error.problems
    return ()


def test_the_defaults():
    assert sp.Rules().to_dict() == {name: default for name, (default, *_) in naive.OPTIONS.items()}


def test_the_presets():
    plain = {"double_nil": False, "exchange_cards": 0}
    alone = plain | {"target": 250, "tie_break": "reach_target"}
    assert dict(sp.PRESETS) == {
        "standard": sp.Rules(),
        "short": sp.Rules(target=250, **plain),
        "individual": sp.Rules(mode="individual", **alone),
        "cutthroat": sp.Rules(mode="cutthroat", **alone),
        "jokers": sp.Rules(deck="jokers"),
        "joker_deuce": sp.Rules(deck="joker_deuce", min_team_bid=4, ten_for_200=True),
        "mirror": sp.Rules(bidding="mirror", **plain),
        "whiz": sp.Rules(bidding="whiz", **plain),
        "suicide": sp.Rules(bidding="suicide", min_team_bid=4, **plain),
        "two_handed": sp.Rules(mode="two_handed", **plain),
        "tournament": sp.Rules(
            deck="joker_deuce", nil=False, bid_order="by_side", zero_bid=True, min_team_bid=4,
            spade_lead="any_time", ten_for_200=True, bag_value=0, bag_limit=None, sets_to_lose=2,
            target=350, **plain,
        ),
    }  # fmt: skip
    assert (len(sp.PRESETS), sp.PRESETS.get("x"), "x" in sp.PRESETS) == (11, None, False)
    assert "standard, short" in repr(sp.PRESETS)
    with pytest.raises(TypeError):
        sp.PRESETS["mine"] = sp.Rules()


def test_what_is_generated_from_the_declarations_is_up_to_date():
    for path, text in derived_sources().items():
        assert path.read_text("utf-8") == text, "run python tests/interface/refresh.py"
    given = {"bonuses": Sequence[sp.Bonus]}
    assert get_type_hints(sp.RuleOptions) == get_type_hints(sp.Rules) | given
    assert IntRules.__slots__[4:-2] == tuple(sp.Rules().to_dict())


@pytest.mark.parametrize(("name", "ends"), RANGES.items())
def test_a_range_includes_both_ends_and_no_more(name, ends):
    least, most = ends
    refusals = [
        len(problems(**{name: value})) for value in (least - 1, least, most, most + 1, None)
    ]
    optional = name == "bag_limit" or getattr(sp.Rules(), name) is None
    assert refusals == [1, 0, 0, 1, 0 if optional else 1]


def test_all_problems_come_at_once_each_with_its_fix():
    with pytest.raises(sp.RulesError) as caught:
        sp.Rules(traget=3, deck="joker", bidding="whiz", nil=False, bag_limit=0, ten_for_200=1)
    heading, *lines = str(caught.value).splitlines()
    assert_states(heading, "5", "problems")
    assert lines == [f"- {problem}" for problem in caught.value.problems]
    expected = [
        ("deck", "'joker'", "'jokers'"),
        ("bag_limit", "0", "none, or 1 to 1,000"),
        ("ten_for_200", "1", "true or false"),
        ("no option", "'traget'", "'target'"),
        ("whiz", "nil on", "'free'"),
    ]
    for line, facts in zip(lines, expected, strict=True):
        assert_states(line, *facts)


def test_a_misspelt_name_suggests_the_nearest():
    with raises(sp.RulesError, "'traget'", "'target'"):
        sp.Rules().replace(traget=3)
    with raises(sp.RulesError, "no preset", "'Shrot'", "'short'"):
        sp.new_game("Shrot")
    (problem,) = problems(mode="x")
    assert_states(problem, "mode", "'x'", "partnership, individual, cutthroat or two_handed")


def test_an_option_of_the_wrong_type_is_also_a_type_error():
    with pytest.raises(TypeError):
        sp.Rules(target=True)


def test_numpy_values_become_plain():
    rules = sp.Rules(target=np.int64(300), deck=np.str_("jokers"))
    assert repr(rules) == "Rules(deck='jokers', target=300)"


def test_seats_sides_and_suits():
    assert [(rules.seats, rules.sides) for rules in list(sp.PRESETS.values())[1:4]] == [
        (4, 2),
        (4, 4),
        (3, 3),
    ]
    assert [sp.Rules().side_of(seat) for seat in range(4)] == [0, 1, 0, 1]
    assert sp.PRESETS["individual"].side_of(3) == 3
    assert sp.Rules(deck="joker_deuce").suit_of("2D") == "diamonds"
    assert sp.Rules(deck="joker_deuce_deuce").suit_of("2D") == "spades"


def test_a_domain_lists_its_values():
    assert [str(DOMAINS[name]) for name in ("spade_lead", "nil", "bag_limit")] == [
        "when_broken or any_time",
        "true or false",
        "none, or 1 to 1,000",
    ]


def test_cards_are_ranked_as_the_deck_ranks_them():
    ranked = sp.Rules(deck="joker_deuce_deuce").ranked("AS 2S 2D AD LJ 3H")
    assert " ".join(map(str, ranked)) == "LJ 2D 2S AS 3H AD"


def test_the_options_are_described():
    assert {name: option.default for name, option in sp.OPTIONS.items()} == sp.Rules().to_dict()
    assert sp.OPTIONS["spade_lead"].to_dict()["choices"] == ["when_broken", "any_time"]


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ({"bidding": "suicide", "mode": "individual"}, "change mode or bidding"),
        (
            {"bidding": "whiz", "min_team_bid": 4},
            "whiz bids follow the cards.*set min_team_bid to 0",
        ),
        ({"mode": "cutthroat", "max_team_bid": 9}, "needs partners.*max_team_bid to none"),
        ({"mode": "two_handed", "bidding": "whiz"}, "only free bidding.*change mode or bidding"),
        ({"mode": "two_handed", "bidding": "suicide"}, "needs partners.*change mode or bidding"),
        ({"mode": "two_handed", "first_trick": "lowest_club"}, "change mode or first_trick"),
        ({"ten_value": 150, "ten_for_200": True}, "turn ten_for_200 off"),
        ({"bag_limit": "none"}, "write None"),
        ({"min_team_bid": 5, "max_team_bid": 4}, "5 is above max_team_bid 4; lower one"),
    ],
)
def test_a_problem_comes_with_its_fix(options, fix):
    with pytest.raises(sp.RulesError, match=fix):
        sp.Rules(**options)


def test_rules_are_named_by_their_preset_if_they_equal_one():
    assert rules_name(sp.PRESETS["tournament"].replace()) == "tournament"
    assert rules_name(sp.Rules(target=300)) == "Rules(target=300)"


def test_rules_are_read_only_from_a_mapping():
    with pytest.raises(sp.RulesError, match="options by name"):
        sp.Rules.from_dict(["target"])


def test_rules_describe_themselves_with_their_own_numbers():
    assert "321 points or more" in sp.Rules(target=321).describe()


def test_from_dict_takes_a_numpy_truth_value():
    assert sp.Rules.from_dict({"zero_bid": np.True_}).zero_bid is True


def test_an_option_named_cls_is_unknown_like_any_other():
    with raises(sp.RulesError, "no option", "cls"):
        sp.Rules(cls=1)
