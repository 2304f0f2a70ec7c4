"""The order of the bids, zero, blind numbers, and a first hand that bids itself."""

import pytest
from helpers.games import ONE_SUIT_EACH, after_bids, dealt, played_through, refused, text

import spadeslib as sp

BEHIND = [sp.Standing(0), sp.Standing(100)]
BLIND = sp.Rules(double_nil=False, blind_bid_min=6)
UNBID = sp.Rules(first_hand="bids_itself")


def behind(**options):
    return dealt(rules=BLIND, start=BEHIND, **options)


def bidders(game):
    turns = []
    while game.phase == "bidding":
        turns.append(game.turn)
        game = sp.bid(game, 3)
    return turns, game.turn


@pytest.mark.parametrize(
    ("mode", "dealer", "order"),
    [
        ("partnership", 3, [0, 2, 1, 3]),
        ("partnership", 1, [2, 0, 3, 1]),
        ("individual", 3, [0, 1, 2, 3]),
        ("cutthroat", 0, [1, 2, 0]),
    ],
)
def test_by_side_partners_bid_one_after_the_other(mode, dealer, order):
    game = sp.deal(sp.new_game(sp.Rules(mode=mode, bid_order="by_side"), seed=7, dealer=dealer))
    assert bidders(game) == (order, order[0])


def test_by_side_the_first_qualifying_bid_exchanges_first():
    assert after_bids(dealt(bid_order="by_side"), 3, "DN", "DN", 3).turn == 2
    assert after_bids(dealt(), 3, "DN", "DN", 3).turn == 1


def test_one_partner_opens_and_the_other_closes():
    game = dealt(rules="tournament")
    assert text(sp.legal_bids(game)[:3]) == "zero 1 2"
    assert text(sp.legal_bids(sp.bid(game, 0))[:2]) == "4 5"
    assert after_bids(game, 5, 0, 0, 4).contracts == (5, 4)


@pytest.mark.parametrize(
    ("options", "meaning"),
    [({}, sp.NIL), ({"zero_bid": True}, sp.NIL), ({"zero_bid": True, "nil": False}, sp.ZERO)],
)
@pytest.mark.parametrize("zero", [0, "0"])
def test_0_means_nil_unless_only_zero_is_legal(options, meaning, zero):
    game = dealt(rules="short", **options)
    assert sp.bid(game, zero).bids[0] == sp.apply(game, zero).bids[0] == meaning
    assert sp.why_not(sp.view(game, 0), zero) is None
    assert sp.legal_bids(game)[sp.legal_bids(game).index(zero)] == meaning
    assert sp.score_hand(game.sheet, [zero, 3, 4, 3], [0, 4, 5, 4]).rows[0].bids[0] == meaning


def test_under_suicide_zero_is_the_number_beside_a_nil():
    game = dealt(rules="short", bidding="suicide", zero_bid=True)
    assert after_bids(game, 0, "zero", 0, 0).bids == (sp.NIL, sp.ZERO, sp.ZERO, sp.NIL)


def test_zero_stakes_nothing_and_its_tricks_are_bags():
    sheet = sp.ScoreSheet(sp.Rules(zero_bid=True))
    sheet = sp.score_hand(sheet, ["zero", 5, "zero", 5], [0, 5, 3, 5])
    assert sheet.standings == (sp.Standing(3, 3), sp.Standing(100))


def test_a_side_that_trails_by_the_deficit_is_dealt_face_down():
    assert behind().face_down == (True, False, True, False)
    assert behind(blind_bid_deficit=101).face_down == (False,) * 4
    assert behind(blind_bid_deficit=0).face_down == (True,) * 4
    assert behind(bidding="suicide").face_down == (False,) * 4


def test_blind_numbers_lie_within_the_limits_on_a_team_bid():
    game = behind(min_team_bid=7, max_team_bid=9)
    assert str(sp.legal_actions(game)) == "look, blind 7, blind 8, blind 9"


def test_the_partner_of_a_blind_number_looks_and_bids_zero():
    game = after_bids(behind(double_nil=True), sp.Bid(6, blind=True), 3)
    assert sp.view(game, 0).hand == game.hands[0]
    assert (sp.legal_actions(game), sp.legal_bids(game)) == ((sp.LOOK,), (sp.ZERO,))
    game = after_bids(game, 0, 3)
    assert (text(game.bids), game.contracts, game.phase) == ("blind 6 3 zero 3", (6, 6), "playing")
    assert sp.events(sp.replay(game)[1], game)[0] == sp.BidMade(0, sp.Bid(6, blind=True))


def test_a_seat_alone_may_bid_blind_up_to_its_hand_size():
    game = dealt(rules=BLIND, mode="cutthroat", blind_bid_deficit=0)
    assert after_bids(game, "blind 17", "blind 6", 2).contracts == (17, 6, 2)


def test_bags_are_not_doubled():
    sheet = sp.ScoreSheet(BLIND.replace(ten_for_200=True), BEHIND)
    sheet = sp.score_hand(sheet, [0, 1, "blind 10", 1], [6, 1, 6, 0])
    assert (sheet.standings[0], sheet.rows[0].bids[0]) == (sp.Standing(402, 2), sp.ZERO)


ONLY_BLIND = "look, or bid blind 6 to 13"
SEEN = "1 to 13 or nil"


@pytest.mark.parametrize(
    ("game", "bid", "facts"),
    [
        (behind(), "blind 5", ["lowest blind number", "6", ONLY_BLIND]),
        (behind(), "blind 14", ["13 tricks", ONLY_BLIND]),
        (behind(), "double nil", ["double_nil", "off", ONLY_BLIND]),
        (behind(max_team_bid=6), "blind 7", ["team bid", "at most 6", "look, or bid blind 6"]),
        (sp.look(behind(), seat=2), "blind 6", ["partner", "looked or bid", "only look"]),
        (after_bids(behind(), 3, 3), "blind 6", ["partner", "looked or bid", "only look"]),
        (after_bids(behind(), "blind 6", 3), "nil", ["partner's blind number", "zero"]),
        (dealt(rules=BLIND), "blind 6", ["100 or more", "behind", SEEN]),
        (dealt(rules="short"), "blind 6", ["blind_bid_min", "free bidding", SEEN]),
        (dealt(rules="short"), "zero", ["zero_bid", "off", SEEN]),
        (dealt(ONE_SUIT_EACH, "mirror", zero_bid=True), "zero", ["count spades", "13"]),
    ],
)
def test_a_refused_bid_says_why_and_what_is_allowed(game, bid, facts):
    with refused("bid_not_allowed", f"seat {game.turn}", f"bid {bid}", *facts):
        sp.bid(game, bid)


def test_a_number_needs_a_look_and_a_look_gives_up_the_blind_number():
    with refused("must_look", "seat 0", "must look", ONLY_BLIND):
        sp.apply(behind(), 6)
    with refused("already_looked", "seat 0", "seen", "gives up blind 6", SEEN):
        sp.bid(sp.look(behind()), "blind 6")


@pytest.mark.parametrize(
    ("bids", "facts"),
    [
        (["blind 6", 3, 1, 3], ["seat 2", "bid 1", "partner", "zero"]),
        (["nil", 3, "blind 6", 3], ["seat 0", "bid nil", "partner", "zero"]),
        (["blind 6", 3, "blind 6", 3], ["seat 2", "bid blind 6", "partner", "zero"]),
        ([3, "blind 6", 3, "zero"], ["seat 1", "bid blind 6", "100 or more", "behind", SEEN]),
    ],
)
def test_a_tally_of_blind_numbers_is_checked(bids, facts):
    with refused("bad_tally", *facts):
        sp.score_hand(sp.ScoreSheet(BLIND, BEHIND), bids, [4, 3, 3, 3])


def test_the_first_hand_is_played_at_once_and_the_second_is_bid():
    game = dealt(ONE_SUIT_EACH, UNBID)
    assert (game.phase, game.turn) == ("playing", 0)
    assert (game.face_down, game.bids) == ((False,) * 4, (None,) * 4)
    assert sp.why_not(sp.view(game, 0), 3) == "wrong_phase"
    after = sp.advance(played_through(game))
    assert text(after.sheet.rows[0].bids) == "13 zero zero zero"
    assert (after.phase, after.sheet.standings) == ("bidding", (sp.Standing(130), sp.Standing()))
    assert sp.replay(after)[1] == game


@pytest.mark.parametrize(
    ("standing", "limits"),
    [
        (sp.Standing(-1), {"sets_to_lose": 2}),
        (sp.Standing(0, 1), {"sets_to_lose": 2}),
        (sp.Standing(0, 0, 1), {"sets_to_lose": 2}),
        (sp.Standing(0, 0, 1, 1), {"sets_to_lose": 3, "sets_in_a_row_to_lose": 2}),
    ],
)
def test_a_game_that_starts_from_a_score_is_bid(standing, limits):
    assert dealt(rules=UNBID, start=[sp.Standing(), standing], **limits).phase == "bidding"


@pytest.mark.parametrize(("boston_wins", "winner"), [("when_bid", None), ("always", 0)])
def test_its_boston_counts_as_unbid(boston_wins, winner):
    rules = UNBID.replace(boston_wins=boston_wins, boston_bonus=7, boston_bid_value=300)
    sheet = sp.score_hand(sp.ScoreSheet(rules), None, [7, 0, 6, 0])
    assert (sheet.standings[0], sheet.winning_side) == (sp.Standing(137), winner)


def test_its_bids_are_none_or_the_tricks_taken():
    empty, tricks = sp.ScoreSheet(UNBID), [7, 0, 3, 3]
    sheet = sp.score_hand(empty, None, tricks, adjust=[-100, -30])
    assert sheet == sp.score_hand(empty, tricks, tricks, adjust=[-100, -30])
    with refused("bad_tally", "first hand", "bids itself", "None"):
        sp.score_hand(empty, [3, 3, 3, 3], tricks)
    with refused("bad_tally", "only a first hand", "no score", "needs its bids"):
        sp.score_hand(sheet, None, tricks)


@pytest.mark.parametrize(
    ("rules", "start", "bids", "points"),
    [(UNBID, None, None, [70, 60]), (BLIND, BEHIND, ["blind 7", 3, "zero", 3], [140, 160])],
)
def test_a_position_takes_the_new_bids(rules, start, bids, points):
    game = sp.position(
        rules, hands=["AS", "2H", "2D", "2C"], bids=bids, tricks_won=[3, 3, 3, 3], leader=0,
        spades_broken=True, start=start,
    )  # fmt: skip
    assert [each.points for each in sp.score(played_through(game)).sheet.standings] == points
