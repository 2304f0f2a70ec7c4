"""Forfeited tricks, adjustments, sets and conceding."""

import pytest
from helpers.errors import raises
from helpers.games import ONE_SUIT_EACH, after_bids, dealt, on_lead, played_through, refused

import spadeslib as sp


def boston(*bids, **options):
    """A hand to be scored, in which seat 0 took every trick."""
    return played_through(after_bids(dealt(ONE_SUIT_EACH, "short", **options), *bids))


@pytest.mark.parametrize("form", [list, iter, lambda tricks: {0: tricks[0]}])
def test_forfeited_tricks_go_to_nobody(form):
    game = sp.score(boston(5, 1, 4, "nil"), forfeit_tricks=form([3, 0]))
    row = game.sheet.rows[0]
    assert game.sheet.standings == (sp.Standing(91, 1), sp.Standing(90))
    assert (row.tricks_won, [side.forfeited_tricks for side in row.sides]) == (
        (13, 0, 0, 0),
        [3, 0],
    )
    assert [side.get("forfeited_tricks") for side in row.to_dict()["sides"]] == [3, None]
    assert sp.replay(game)[-1] == game


def test_a_forfeit_may_be_a_function_of_the_game():
    game = boston(5, 1, 4, "nil")
    by_function = sp.score(game, forfeit_tricks=lambda given: [given.tricks_won[0] - 10, 0])
    assert by_function == sp.score(game, forfeit_tricks=[3, 0]) != sp.score(game)


@pytest.mark.parametrize("side", range(4))
def test_forfeits_and_awards_reach_each_of_four_sides(side):
    hands = ONE_SUIT_EACH[-side:] + ONE_SUIT_EACH[:-side]  # The side holds every spade.
    game = played_through(on_lead(hands, rules="short", mode="individual"))
    other = (side + 1) % 4
    sheet = sp.score(game, forfeit_tricks={side: 9}, award_tricks={other: 5}).sheet
    assert (sheet.standings[side], sheet.standings[other]) == (
        sp.Standing(31, 1),
        sp.Standing(32, 2),
    )


def test_a_forfeit_spoils_a_boston():
    game = boston(5, 1, 4, 1, boston_bonus=50, boston_wins="always")
    sheets = [sp.score(game, forfeit_tricks={0: tricks}).sheet for tricks in (0, 1)]
    assert [(each.standings[0].points, each.winning_side) for each in sheets] == [
        (144, 0),
        (93, None),
    ]


def test_a_forfeit_neither_saves_a_nil_nor_takes_its_bags():
    game = sp.score(boston("nil", 1, 1, 1, bag_limit=None), forfeit_tricks={0: 13})
    assert game.sheet.standings[0] == sp.Standing(-97, 13)


def test_a_boston_wins_only_for_a_contract_of_exactly_the_hand_size():
    games = [boston(7, 1, bid, 1, boston_wins="when_bid") for bid in (5, 6, 7)]
    assert [sp.score(game).winning_side for game in games] == [None, 0, None]


@pytest.mark.parametrize(
    ("forfeits", "facts"),
    [
        ([14, 0], ["side 0", "forfeit", "0 to 13", "not 14"]),
        ({1: -1}, ["side 1", "forfeit", "0 to 13", "not -1"]),
        ({2: 1}, ["keys", "forfeit_tricks", "sides", "0 or 1"]),
        ([1, 0, 0, 0], ["forfeit_tricks", "2 sides", "not 4"]),
    ],
)
def test_a_forfeit_is_checked(forfeits, facts):
    with refused("bad_tally", *facts):
        sp.score(boston(3, 3, 3, 3), forfeit_tricks=forfeits)


def test_adjust_may_be_a_function_that_is_called_once():
    game, given = boston(7, 1, 6, 1), []

    def exact_bonus(game):
        given.append(game)
        row = sp.score(game).sheet.rows[-1]
        return [20 * (not side.is_set and not side.new_bags) for side in row.sides]

    after = sp.score(game, adjust=exact_bonus)
    assert sp.replay(after)[-1] == after == sp.score(game, adjust=[20, 0])
    assert given == [game]


def test_what_the_function_returns_is_checked():
    game = boston(3, 3, 3, 3)
    assert sp.score(game, adjust=lambda _: None) == sp.score(game)
    with refused("bad_tally", "adjust", "2 sides", "not 1"):
        sp.score(game, adjust=lambda _: [5])
    with pytest.raises(TypeError, match="each entry of adjust"):
        sp.score(game, adjust=lambda _: [0.5, 0])


def test_sets_are_counted_and_shown_only_under_a_limit():
    counted, plain = (
        sp.score(boston(3, 3, 3, 3, sets_to_lose=n)).sheet.standings[1] for n in (2, None)
    )
    assert repr(counted) == "Standing(points=-60, bags=0, sets=1)"
    assert repr(plain) == "Standing(points=-60, bags=0)"
    assert counted.to_dict() == plain.to_dict() | {"sets": 1} != plain.to_dict()


@pytest.mark.parametrize(
    ("limit", "sets", "facts"),
    [(2, 2, ["0 to 1"]), (2, -1, ["0 to 1"]), (None, 1, ["0", "without sets_to_lose"])],
)
def test_given_sets_are_below_the_limit(limit, sets, facts):
    with refused("bad_tally", "side 1", f"{sets} sets", *facts):
        sp.new_game(sp.Rules(sets_to_lose=limit), start=[sp.Standing(), sp.Standing(sets=sets)])


@pytest.mark.parametrize(
    "game",
    [
        sp.new_game(seed=7),
        dealt(rules="two_handed"),
        dealt(),
        after_bids(dealt(), "DN", 3, 3, 3),
        on_lead(),
        boston(3, 3, 3, 3),
        sp.score(boston(3, 3, 3, 3)),
    ],
    ids=lambda game: game.phase,
)
def test_a_side_may_concede_in_any_phase(game):
    after = sp.concede(game, 0)
    assert (after.phase, after.turn, after.winning_side) == ("over", None, 1)
    assert (game.conceded, after.conceded, sp.view(after, 1).conceded) == (None, 0, 0)
    assert (after.sheet.rows, sp.legal_actions(after)) == (game.sheet.rows, ())
    assert after.sheet.to_dict()["conceded"] == sp.view(after, None).to_dict()["conceded"] == 0
    assert sp.events(game, after) == (sp.Conceded(0), sp.GameOver(1))
    assert sp.replay(after) == (*sp.replay(game), after)
    assert sp.undo(after) == game


@pytest.mark.parametrize(("points", "winner"), [([90, 10, 20], 2), ([90, 20, 20], None)])
def test_the_leader_of_the_others_wins_and_a_tie_is_a_draw(points, winner):
    game = sp.concede(sp.new_game("cutthroat", start=map(sp.Standing, points)), 0)
    assert (game.is_over, game.winning_side) == (True, winner)


def test_nothing_follows_a_concession():
    game = sp.concede(dealt(), 1)
    with refused("wrong_phase", "concede", "over"):
        sp.concede(game, 0)
    with refused("wrong_phase", "score", "over"):
        sp.score_hand(game.sheet, [3, 3, 3, 3], [4, 3, 3, 3])


def test_only_a_side_concedes():
    with raises(sp.SpadesError, "side", "0 to 1", "not 2"):
        sp.concede(dealt(), 2)


def test_a_missed_contract_of_every_trick_loses_the_value_of_a_boston():
    game = boston(1, 7, 1, 6, boston_bid_value=300, ten_penalty=150)
    assert sp.score(game).sheet.standings[1] == sp.Standing(-300)
