"""Runs of sets, a short first hand or table, an exact total, awarded tricks, time and endings."""

import io
import json
from pathlib import Path
from random import Random

import pytest
from helpers.games import ONE_SUIT_EACH, after_bids, dealt, on_lead, played_through, refused

import spadeslib as sp

CASES = json.loads((Path(__file__).parent / "tournament_rules.json").read_text("utf-8"))
SHORT_TABLE = sp.Rules(min_table_bid=11)
BARRED = sp.Rules(exact_total="barred")


def sheet_after(rules, *hands, start=None):
    sheet = sp.ScoreSheet(rules, start and [sp.Standing(points) for points in start])
    for bids, tricks in hands:
        sheet = sp.score_hand(sheet, bids, tricks)
    return sheet


def waiting(*points, **options):
    return sp.new_game(sp.Rules(**options), seed=7, start=map(sp.Standing, points))


def scored_to(game, *points):
    game = played_through(sp.advance(game))
    ends = sp.score(game).sheet.standings
    return sp.score(
        game, adjust=[goal - end.points for goal, end in zip(points, ends, strict=True)]
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_worked_examples(case):
    sheet = sp.ScoreSheet(sp.Rules(**case["rules"]), [sp.Standing(*side) for side in case["start"]])
    for hand in case["hands"]:
        rulings = {name: hand[name] for name in hand.keys() - {"bids", "tricks"}}
        sheet = sp.score_hand(sheet, hand["bids"], hand["tricks"], **rulings)
    assert [[side.points, side.bags] for side in sheet.standings] == case["standings"]
    assert (sheet.winning_side, sheet.ending) == (case["winner"], case["ending"])


def test_a_run_of_sets_is_counted_only_under_its_option():
    hand = [7, 4], [6, 7]
    counted = sheet_after(sp.Rules(sets_in_a_row_to_lose=3), hand).standings
    assert (
        repr(counted)
        == "(Standing(points=-70, bags=0, sets_in_a_row=1), Standing(points=43, bags=3))"
    )
    assert counted[0].to_dict() == {"points": -70, "bags": 0, "sets_in_a_row": 1}
    assert sheet_after(sp.Rules(), hand).standings[0] == sp.Standing(-70)


def test_a_side_stays_out_while_the_others_are_tied():
    rules = sp.Rules(mode="cutthroat", sets_in_a_row_to_lose=1)
    sheet = sheet_after(rules, ([8, 5, 5], [7, 5, 5]), start=[400, 0, 0])
    assert sheet.ending is None
    sheet = sp.score_hand(sheet, [6, 6, 5], [6, 6, 5])
    assert (sheet.standings[0].sets_in_a_row, sheet.winning_side, sheet.ending) == (1, 1, "sets")


@pytest.mark.parametrize(("limit", "allowed"), [(2, "0 to 1"), (None, "0 without sets_in_a_row")])
def test_a_game_cannot_start_with_a_side_out(limit, allowed):
    with pytest.raises(sp.IllegalActionError, match=f"2 sets in a row, only {allowed}"):
        sp.ScoreSheet(sp.Rules(sets_in_a_row_to_lose=limit), [sp.Standing(sets_in_a_row=2)] * 2)


def test_the_first_hand_goes_by_the_tricks_taken_and_only_between_two_sides():
    rules = sp.Rules(first_hand="bids_itself", first_hand_min_tricks=4)
    sheet = sp.score_hand(sp.ScoreSheet(rules), None, [3, 10], adjust=[500, 0], award_tricks=[3, 0])
    assert (sheet.winning_side, sheet.ending) == (1, "first_hand")
    assert sheet_after(rules.replace(mode="cutthroat"), (None, [0, 1, 16])).ending is None
    assert sheet_after(rules, ([2, 2], [3, 10]), start=[1, 0]).ending is None
    assert sheet_after(rules.replace(boston_wins="always"), (None, [0, 13])).ending == "boston"


def test_a_short_table_is_thrown_in():
    before = after_bids(dealt(rules=SHORT_TABLE), 3, 2, 3)
    game = sp.bid(before, 2)
    assert (game.phase, game.turn, game.leader, game.tricks) == ("scoring", None, None, ())
    assert (game.tricks_won, sp.view(game, 0).hand_sizes) == ((0, 0, 0, 0), (13, 13, 13, 13))
    assert sp.events(before, game)[-2:] == (sp.BidMade(3, sp.Bid(2)), sp.HandThrownIn())
    assert repr(sp.score(game).sheet.rows[0]) == "<Row: took/bid 3/3, 2/2, 3/3, 2/2; +60, +40>"
    assert "Hand 1 was thrown in." in str(sp.score(game).sheet)
    assert repr(game) == "<Game: hand 1, thrown in, to be scored>"
    assert sp.bid(before, 3).phase == "playing"


@pytest.mark.parametrize(
    "bids", [["nil", 1, 1, 1], [1, 1, 1, "double nil"], ["blind 4", 1, "zero", 1]]
)
def test_a_nil_or_a_blind_number_is_played(bids):
    game = dealt(rules=SHORT_TABLE, blind_bid_min=4, blind_bid_deficit=0, exchange_cards=0)
    assert after_bids(game, *bids).phase == "playing"


def test_the_last_trick_outlasts_a_hand_thrown_in():
    first = sp.advance(played_through(on_lead(rules=SHORT_TABLE)))
    assert sp.advance(after_bids(first, 1, 1, 1, 1)).last_trick == first.last_trick is not None


@pytest.mark.parametrize("tricks", [None, [3, 2, 3, 2], [6, 4]])
def test_a_tally_of_a_hand_thrown_in_has_no_tricks_or_has_its_bids(tricks):
    played = sp.score(after_bids(dealt(rules=SHORT_TABLE), 3, 2, 3, 2))
    assert sheet_after(SHORT_TABLE, ([3, 2, 3, 2], tricks)) == played.sheet


def test_tricks_that_do_not_fit_the_bids_are_refused():
    for bids, tricks, problem in (
        ([6, 4], [7, 6], "is thrown in, so give no tricks"),
        ([6, 5], None, "do not throw the hand in, so it needs its tricks"),
        ([6, 5], [6, 5], "add up to 13"),
    ):
        with pytest.raises(sp.IllegalActionError, match=problem):
            sheet_after(SHORT_TABLE, (bids, tricks))
    with pytest.raises(sp.IllegalActionError, match="is thrown in, so no card of it is played"):
        sp.position(
            SHORT_TABLE, hands=ONE_SUIT_EACH, bids=[1] * 4, tricks_won=[0] * 4, leader=0,
            spades_broken=False,
        )  # fmt: skip


def test_the_last_bid_may_not_make_an_exact_total():
    game = after_bids(dealt(rules=BARRED), 3, 3, 3)
    with refused("bid_not_allowed") as caught:
        sp.bid(game, 4)
    assert str(caught.value) == (
        "seat 3 cannot bid 4 as the bids may not total 13; it may bid 1 to 3, 5 to 13 or nil"
    )
    game = after_bids(dealt(rules=BARRED, zero_bid=True), 5, 4, 4)
    assert sp.legal_bids(game) == tuple(map(sp.Bid, range(1, 14)))


@pytest.mark.parametrize(
    ("options", "bids", "is_forced"),
    [
        ({}, [3, 3, 3, 4], False),
        ({}, [7, 6], False),
        ({"bidding": "mirror"}, [3, 3, 3, 4], True),
        ({"bidding": "whiz"}, [3, 3, 3, 4], False),
        ({"bidding": "whiz"}, [5, 4, 4, "nil"], True),
        ({"bidding": "suicide"}, ["nil", 6, 7, "nil"], True),
        ({"nil": False, "max_team_bid": 7}, [7, 6], True),
    ],
)
def test_a_tally_has_an_exact_total_only_if_a_seat_could_have_had_no_other(
    options, bids, is_forced
):
    rules, hand = BARRED.replace(**options), (bids, [4, 3, 3, 3])
    if is_forced:
        assert len(sheet_after(rules, hand).rows) == 1
    else:
        with refused("bad_tally", "13", "exact_total"):
            sheet_after(rules, hand)


def test_a_whiz_nil_that_makes_an_exact_total_shows_that_the_seat_has_no_spade():
    rules = BARRED.replace(bidding="whiz", deck="jokers")
    hands = ["AKQJT98.AKQJT9..", "765432.876543.A.", "BJ LJ KD QD JD TD 9D 8D 7D 6D 5D 4D 3D"]
    game = after_bids(dealt(dict(enumerate(hands)), rules), 7, 6, "nil", "nil")
    for seed in range(10):
        guess = sp.sample_game(sp.view(game, 0), Random(seed))
        assert all(rules.suit_of(card) != "spades" for card in guess.hands[3])


@pytest.mark.parametrize(("choice", "dealer"), [("same", 3), ("next", 0)])
def test_who_deals_after_a_misdeal(choice, dealer):
    game = dealt({0: ONE_SUIT_EACH[1]}, "short", misdeal="no_spades", misdeal_dealer=choice)
    again = sp.apply(game, "misdeal")
    assert sp.events(again, sp.deal(again)) == (sp.HandDealt(dealer),)
    assert scored_to(again, 0, 0).dealer == (dealer + 1) % 4
    assert sp.undo(again) == game


def test_nothing_that_a_seat_gets_depends_on_a_discard_that_it_did_not_see():
    start = sp.new_game(sp.Rules(mode="two_handed", draw_discard="unseen"), seed=1, dealer=1)
    stock, seen = list(start.rules.cards), []
    for order in stock, [stock[0], stock[-1], *stock[2:-1], stock[1]]:
        before = sp.deal(start, stock=order)
        after = sp.apply(before, "keep")
        views = [sp.view(after, seat) for seat in (0, 1, None)]
        seen.append((views, [each.to_dict() for each in views], sp.events(before, after)))
        assert (views[0].discards, len(views[0].unseen)) == (sp.CardSet(), 51)
    assert seen[0] == seen[1]
    assert sp.view(sp.apply(before, "discard"), 0).discards == sp.CardSet(stock[:1])


def test_awarded_tricks_touch_no_nil_make_no_boston_and_stop_at_the_hand_size():
    sheet = sp.ScoreSheet(sp.Rules(boston_bonus=100, boston_wins="always", bag_limit=None))
    after = sp.score_hand(sheet, ["nil", 2, 5, 2], [0, 1, 11, 1], award_tricks={0: 9})
    assert (
        str(after.rows[0].sides[0]) == "nil +100, contract +50, bags +8 (9 tricks awarded) = +158"
    )
    assert after.ending is None
    with refused("bad_tally", "side 1", "0 to 13", "14"):
        sp.score_hand(sheet, [6, 5], [7, 6], award_tricks={1: 14})


def test_an_award_may_be_a_function_of_the_game():
    game = played_through(on_lead())
    assert sp.score(game, award_tricks=lambda _: {1: 2}) == sp.score(game, award_tricks=[0, 2])


@pytest.mark.parametrize(
    ("awards", "facts"),
    [([14, 0], ["side 0", "be awarded", "0 to 13", "not 14"]), ([1], ["award_tricks", "2", "1"])],
)
def test_an_award_is_checked(awards, facts):
    with refused("bad_tally", *facts):
        sp.score(played_through(on_lead()), award_tricks=awards)


def test_calling_time_or_conceding_does_not_pass_the_deal():
    game = sp.new_game(seed=1, dealer=2)
    assert (sp.call_time(game).dealer, sp.concede(game, 0).dealer) == (2, 2)


def test_time_between_hands_ends_the_game_for_a_sole_leader():
    game = waiting(90, 120)
    ended = sp.call_time(game)
    assert (ended.winning_side, ended.ending, ended.sheet.time_called_at) == (1, "time", 0)
    assert sp.events(game, ended) == (sp.TimeCalled(), sp.GameOver(1))
    assert (sp.undo(ended), sp.replay(ended)) == (game, (game, ended))


@pytest.mark.parametrize("tie_break", ["next_hand", "reach_target"])
def test_after_time_the_game_is_due_after_every_hand(tie_break):
    tied = sp.call_time(waiting(50, 50, tie_break=tie_break))
    assert sp.deal(tied).hands == sp.deal(sp.undo(tied)).hands
    tied = scored_to(tied, 70, 70)
    assert (tied.ending, scored_to(tied, 80, 70).ending) == (None, "time")


def test_a_hand_that_is_dealt_is_finished_after_time():
    game = on_lead(start=[sp.Standing(100), sp.Standing()])
    game = sp.play(game, sp.legal_plays(game)[0])
    called = sp.call_time(game)
    assert (called.trick, called.turn, called.ending) == (game.trick, game.turn, None)
    assert "time called" in str(sp.view(called, 1))
    ended = scored_to(called, 0, 1)
    assert (ended.winning_side, ended.ending, ended.sheet.time_called_at) == (1, "time", 1)
    others = [event for event in sp.events(game, ended) if event != sp.TimeCalled()]
    assert others[:-2] == list(sp.events(game, played_through(game)))


def test_a_misdeal_after_time_is_dealt_again():
    game = dealt(
        {0: ONE_SUIT_EACH[1]}, "short", [sp.Standing(9), sp.Standing()], misdeal="no_spades"
    )
    again = sp.apply(sp.call_time(game), "misdeal")
    assert sp.deal(again).hands == sp.deal(sp.apply(game, "misdeal")).hands
    assert sp.loads(sp.dumps(again)) == again
    assert scored_to(again, 9, 0).ending == "time"


def test_time_is_called_once_and_not_after_the_end():
    with refused("wrong_phase", "time has been called already"):
        sp.call_time(sp.call_time(dealt()))
    with refused("wrong_phase", "call time"):
        sp.call_time(sp.concede(dealt(), 0))
    with pytest.raises(TypeError, match="must be a Game"):
        sp.call_time(dealt().sheet)


def test_a_game_that_played_on_after_a_tie_keeps_its_reason():
    assert scored_to(scored_to(waiting(0, 0), 500, 500), 400, 300).ending == "target"
    assert scored_to(sp.call_time(waiting(0, 0)), 600, 300).ending == "time"
    tied = scored_to(waiting(0, 0, losing_score=-9), -9, -9)
    assert scored_to(tied, 600, 0).ending == "losing_score"
    game = waiting(0, 0, tie_break="reach_target", max_hands=2)
    assert scored_to(scored_to(game, 500, 500), 400, 300).ending == "max_hands"


SET = [7, 4], [6, 7]
ENDINGS = [
    (sp.concede(dealt(), 0).sheet, "conceded", "side 0 conceded and side 1 won"),
    (
        sheet_after(sp.Rules(boston_wins="always"), ([6, 4], [13, 0])),
        "boston",
        "side 0 won with a Boston",
    ),
    (
        sheet_after(sp.Rules(first_hand="bids_itself", first_hand_min_tricks=4), (None, [3, 10])),
        "first_hand",
        "side 1 won, as the other side took too few tricks in the first hand",
    ),
    (
        sheet_after(sp.Rules(sets_to_lose=1, target=40), SET),
        "sets",
        "side 1 won, as side 0 reached 1 set",
    ),
    (
        sheet_after(sp.Rules(sets_in_a_row_to_lose=2), SET, SET),
        "sets",
        "side 1 won, as side 0 reached 2 sets in a row",
    ),
    (
        sheet_after(sp.Rules(target=40, losing_score=-1), SET),
        "target",
        "side 1 won with the target of 40 reached",
    ),
    (
        sheet_after(sp.Rules(losing_score=-70, max_hands=1), SET),
        "losing_score",
        "side 1 won with the losing score of -70 reached",
    ),
    (
        scored_to(sp.call_time(dealt(max_hands=1)), 1, 0).sheet,
        "time",
        "side 0 won after time was called",
    ),
    (sheet_after(sp.Rules(max_hands=1), SET), "max_hands", "side 1 won at the limit of 1 hand"),
    (scored_to(scored_to(dealt(), 500, 500), 2, 1).sheet, "target", "side 0 won after a tie"),
    (
        sheet_after(sp.Rules(sets_to_lose=2, sets_in_a_row_to_lose=2), SET, SET),
        "sets",
        "side 1 won, as side 0 reached 2 sets",
    ),
    (scored_to(dealt(max_hands=1), 500, 500).sheet, "target", "a draw at the limit of 1 hand"),
]


@pytest.mark.parametrize(("sheet", "ending", "words"), ENDINGS)
def test_why_a_game_ended(sheet, ending, words):
    game = sp.new_game(start=sheet)
    seen = sp.view(game, 0)
    assert (
        game.ending
        == seen.ending
        == seen.to_dict()["ending"]
        == sheet.to_dict()["ending"]
        == ending
    )
    assert str(sheet).endswith(f"\nGame over: {words}.")
    assert sp.View.from_dict(seen.to_dict()) == seen
    assert sp.loads(sp.dumps(game)) == game
    assert sp.load_sheet(io.StringIO(sp.dumps_sheet(sheet)), sheet.rules) == sheet
