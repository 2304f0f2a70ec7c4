"""Each habit of a style, and the two levels."""

from importlib.util import find_spec
from statistics import fmean

import pytest
from helpers.examples import examples
from helpers.games import after_bids, after_cards, dealt, endgame
from hypothesis import given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing
from spadeslib.bots import HeuristicBot, Style

pytestmark = pytest.mark.usefixtures("compiled_engine")

NO_DOUBLE_NIL = sp.Rules(double_nil=False)
FOUR_TRICKS = "AKQ.A43.K32.5432"
deficits = st.none() | st.sampled_from([0, 50, 1_000_000])
styles = st.builds(
    Style,
    overbid=st.floats(-2, 2) | st.sampled_from([-18, 18]),
    contract_range=st.none() | st.lists(st.integers(1, 36), min_size=2, max_size=2).map(sorted),
    reach=st.integers(1, 18),
    nil_bonus=st.sampled_from([0, -1_000_000, -50, 50, 1_000_000]),
    double_nil_from=deficits,
    blind_from=deficits,
    lose_until=st.sampled_from([0, 100]),
    bag_fear=st.integers(-1_000, 1_000),
    skill=st.just(100) | st.integers(0, 100),
)


def choice(game, **habits):
    return str(HeuristicBot(Style(**habits))(sp.view(game, game.turn), None))


def trailing(points, **options):
    return dealt(start=[sp.Standing(), sp.Standing(points)], **options)


def side_with(rules=NO_DOUBLE_NIL, **habits):
    bots = [HeuristicBot(Style(**habits)), "heuristic"]
    return sp.simulate(rules, bots, games=30, seed=1, abandon_after=8).sides[0]


@pytest.mark.parametrize(("overbid", "bid"), [(0, 4), (1, 5), (-2, 2), (-9, 1), (18, 13)])
def test_it_bids_over_or_under_its_count(overbid, bid):
    game = after_bids(dealt({2: FOUR_TRICKS}, double_nil=False), 3, 3)
    assert choice(game, overbid=overbid) == str(bid)


def test_a_part_of_a_trick_tips_that_share_of_the_hands():
    games = [sp.deal(sp.new_game(sp.Rules(nil=False), seed=seed)) for seed in range(200)]
    raised = [int(choice(game, overbid=0.5)) - int(choice(game)) for game in games]
    assert set(raised) == {0, 1}
    assert 0.35 < fmean(raised) < 0.65


@pytest.mark.parametrize(
    ("contract_range", "reach", "bid"),
    [((8, 13), 2, 5), ((9, 13), 2, 6), ((10, 13), 2, 4), ((10, 13), 3, 7), ((1, 5), 2, 2)],
)
def test_it_steers_the_contract_into_a_range_that_is_within_reach(contract_range, reach, bid):
    game = after_bids(dealt({2: FOUR_TRICKS}, double_nil=False), 3, 3)
    assert choice(game, contract_range=contract_range, reach=reach) == str(bid)


def test_the_first_partner_leaves_the_stretch_to_the_second_but_keeps_under_the_range():
    game = dealt({0: FOUR_TRICKS}, double_nil=False)
    assert choice(game, contract_range=(5, 13)) == choice(game) == "4"
    assert choice(game, contract_range=(1, 4)) == "3"


def test_without_a_partner_it_steers_its_own_bid():
    game = dealt({0: FOUR_TRICKS}, "individual")
    assert int(choice(game)) < 5
    assert choice(game, contract_range=(5, 5)) == "5"


def test_it_bids_more_or_fewer_nils():
    bonuses = -1_000_000, -50, 0, 50, 1_000_000
    rates = [side_with(nil_bonus=bonus).nil_rate.value for bonus in bonuses]
    assert rates == sorted(set(rates))
    assert (rates[0], rates[-1]) == (0, 1)


@pytest.mark.parametrize(
    ("deficit", "start", "bids"),
    [(-50, 0, True), (99, 100, False), (100, 100, True), (400, 1_000_000, False)],
)
def test_it_bids_unseen_from_a_deficit(deficit, start, bids):
    assert choice(trailing(deficit), double_nil_from=start) == ("double nil" if bids else "look")
    game = trailing(deficit, double_nil=False, blind_bid_min=7, blind_bid_deficit=0)
    assert choice(game, blind_from=start) == ("blind 7" if bids else "look")


@pytest.mark.parametrize("preset", ["standard", "cutthroat", "two_handed", "mirror"])
def test_it_loses_on_purpose(preset):
    rules = sp.PRESETS[preset].replace(target=500)
    bots = [HeuristicBot(Style(lose_until=100)), *["heuristic"] * (rules.sides - 1)]
    summary = sp.simulate(rules, bots, games=30, seed=1, abandon_after=1)
    assert summary.sides[0].margin_per_hand.high < -20


@pytest.mark.parametrize(
    ("ours", "theirs", "loses"), [(0, 99, True), (0, 100, False), (1, 0, False), (400, 450, False)]
)
def test_it_stops_losing_at_the_deficit_in_the_lead_and_near_the_end(ours, theirs, loses):
    start = [sp.Standing(ours), sp.Standing(theirs)]
    game = dealt({0: FOUR_TRICKS}, start=start, double_nil=False)
    assert int(choice(game, lose_until=100)) == int(choice(game)) + loses


def test_the_more_it_fears_bags_the_fewer_it_takes():
    bags = [side_with(bag_fear=fear).bags_per_hand.value for fear in (30, 0, -30)]
    assert bags == sorted(set(bags))


def test_a_beginner_miscounts_both_ways():
    games = [sp.deal(sp.new_game(sp.Rules(nil=False, bag_limit=None), seed=n)) for n in range(100)]
    beginner = HeuristicBot("beginner")
    errors = [beginner(sp.view(g, g.turn), None).tricks - int(choice(g)) for g in games]
    assert {-1, 0, 1} <= set(errors) <= set(range(-4, 5))


def test_a_beginner_takes_a_bag_that_the_heuristic_avoids():
    hands = ["5H 2C 2D 3D", "6H 3C 4D 5D", "7H 4C 6D 7D", "AH 2H 5C 8D"]
    game = after_cards(endgame(*hands, bids=[2, 2, 2, 2], tricks_won=[3, 2, 2, 2]), "5H 6H 7H")
    assert (choice(game), choice(game, skill=HeuristicBot("beginner").style.skill)) == ("2H", "AH")


def test_a_beginner_forgets_that_its_card_has_become_the_highest():
    hands = ["4H 2C 3C 2D", "9H 2H 4C 3D", "5H 5C 6C 4D", "6H 7C 8C 5D"]
    game = endgame(*hands, bids=[2, 4, 2, 4], tricks_won=[3, 2, 2, 2], bag_limit=None)
    game = after_cards(game, "4H")
    assert (choice(game), choice(game, skill=10)) == ("9H", "2H")


def test_forgetting_leaves_the_view_as_it_was():
    game = after_cards(endgame("4H 2C", "9H 2H", "5H 5C", "6H 7C", tricks_won=[3, 3, 3, 2]), "4H")
    seen = sp.view(game, 1)
    HeuristicBot("beginner")(seen, None)
    assert seen.unseen == sp.view(game, 1).unseen
    assert HeuristicBot()(seen, None) == HeuristicBot()(sp.view(game, 1), None)


@pytest.mark.parametrize("level", ["beginner", "casual"])
def test_a_level_spares_its_partners_ace_and_covers_its_nil(level):
    def card(game, cards):
        game = after_cards(game, cards)
        return str(HeuristicBot(level)(sp.view(game, game.turn), None))

    game = endgame("AH 5C", "4H 6C", "4S 2D", "3H 7C", tricks_won=[2, 3, 3, 3])
    assert card(game, "AH 4H") == "2D"
    hands = "3D 5C", "9D 2C", "4D 7C", "QD 2D"
    assert card(endgame(*hands, bids=[3, "nil", 3, 4], tricks_won=[4, 0, 3, 4]), "3D 9D 4D") == "QD"


@pytest.mark.skipif(not find_spec("numba"), reason="thousands of games need the compiled engine")
@pytest.mark.parametrize(
    ("level", "rival", "least", "most"),
    [
        ("casual", "heuristic", 0.25, 0.35),
        ("beginner", "heuristic", 0.05, 0.12),
        ("beginner", "random", 0.95, 1.0),
    ],
)
def test_a_level_wins_its_share(level, rival, least, most):
    summary = sp.simulate(NO_DOUBLE_NIL, [level, rival], games=4000, seed=1, rotate=True)
    assert least <= summary.sides[0].win_rate.low <= summary.sides[0].win_rate.high <= most


@examples(100)
@given(testing.rules(), st.lists(styles, min_size=4, max_size=4), st.integers())
def test_any_style_makes_the_same_legal_moves_on_either_engine(rules, styles, seed):
    def hands(bots, engine):
        summary = sp.simulate(rules, bots, games=1, seed=seed, abandon_after=3, engine=engine)
        return list(summary.hand_rows(engine=engine))

    bots = [HeuristicBot(style) for style in styles[: rules.seats]]
    # As a plain function, a bot has each of its moves checked.
    checked = hands([bot.__call__ for bot in bots], "python")
    assert hands(bots, "python") == checked
    assert hands(bots, "compiled" if find_spec("numba") else "python") == checked


@pytest.mark.parametrize(
    ("style", "words"),
    [
        (Style(), "plays as usual"),
        (Style(overbid=0.5), "bids 0.5 tricks over its count"),
        (Style(contract_range=(1, 5)), "moves its bid by up to 2 tricks for a contract of 1 to 5"),
        (
            Style(contract_range=(7, 7), reach=1),
            "moves its bid by up to 1 trick for a contract of 7",
        ),
        (
            Style(contract_range=(8, 18)),
            "stretches its bid by up to 2 tricks to reach a contract of 8",
        ),
        (Style(nil_bonus=-1), "bids nil as if it were worth 1 point less"),
        (Style(nil_bonus=1_000_000, blind_from=1_000_000), "always bids nil and never bids blind"),
        (Style(double_nil_from=0), "always bids double nil"),
        (
            Style(double_nil_from=100, lose_until=100),
            "bids double nil when it trails by 100 or more and "
            "loses on purpose until it trails by 100",
        ),
        (Style(skill=50), "makes the mistakes of a player of skill 50 in 100"),
    ],
)  # fmt: skip
def test_a_style_says_itself_in_words_and_in_code(style, words):
    assert str(style) == words
    assert eval(repr(style)) == style


@pytest.mark.parametrize(
    ("habits", "error"),
    [
        ({"overbid": float("nan")}, sp.SpadesError),
        ({"overbid": "1"}, TypeError),
        ({"contract_range": (9, 8)}, sp.SpadesError),
        ({"contract_range": (8,)}, sp.SpadesError),
        ({"contract_range": 8}, TypeError),
        ({"skill": 0.5}, TypeError),
        ({"skill": None}, TypeError),
        ({"blind_from": -1}, sp.SpadesError),
    ],
)
def test_a_bad_habit_is_refused_by_name(habits, error):
    with pytest.raises(error, match=next(iter(habits))):
        Style(**habits)
