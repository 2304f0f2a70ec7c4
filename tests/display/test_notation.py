"""A hand as a few lines: what is written reads back, and what is typed is read or refused."""

import random
from contextlib import suppress
from pathlib import Path

import pytest
from helpers.errors import raises
from helpers.examples import examples
from helpers.games import after_bids, after_cards, dealt, endgame, played_through, random_rules
from hypothesis import given

import spadeslib as sp
from spadeslib import testing

TYPED = """\
Rules: short, target=300
Score: 120/3 95/0
Dealer: 3
Hands: - - KJ3.962.AK62.T74 -
Bids: 2 4 3 3
Play: KC 3C 4C 2C, AH 3H"""
# What comes from earlier hands is not in the notation.
OF_THE_PAST = ("sheet", "last_trick")


def hand_of(seen):
    facts = {key: value for key, value in seen.to_dict().items() if key not in OF_THE_PAST}
    return facts, seen.sheet.standings, seen.sheet.time_called_at is None


def outcome(game):
    scored = sp.score(played_through(game))
    return scored.sheet.rows[-1], scored.ending, scored.winning_side


def check_game(game):
    text = sp.notation(game)
    read = sp.Game.parse(text)
    assert sp.notation(read) == text
    assert sp.loads(sp.dumps(read)) == read
    if game.phase not in ("dealing", "over"):
        assert read.hands == game.hands
        for seat in range(game.rules.seats):
            assert hand_of(sp.view(read, seat)) == hand_of(sp.view(game, seat))
        if played_through(game).phase == "scoring":
            assert outcome(read) == outcome(game)


def check_views(game):
    for seat in (None, *range(game.rules.seats)):
        seen = sp.view(game, seat)
        read = sp.View.parse(text := sp.notation(seen))
        assert hand_of(read) == hand_of(seen)
        assert sp.notation(read) == text
        assert read == seen or game.sheet.rows or game.is_over


@examples(300)
@given(testing.games())
def test_a_generated_state_reads_back_as_a_game_and_as_each_view(game):
    check_game(game)
    check_views(game)


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 30))]
)
def test_every_state_of_two_hands_reads_back(seed):
    game = sp.new_game(random_rules(seed), seed=seed)
    for state in sp.replay(sp.play_out(game, "random", seed=seed, abandon_after=2)):
        check_game(state)
        check_views(state)


@pytest.mark.parametrize("options", [{}, {"mode": "two_handed"}, {"first_trick": "lowest_club"}])
def test_every_state_from_a_position_reads_back(options):
    hands = ["AS 4H 5C", "2H 3H BJ", "2D 3D 9C", "LJ 3C 4C"]
    hands = [hand.replace("2H", "KH").replace("2D", "KD") for hand in hands]
    start = endgame(*hands[: sp.Rules(**options).seats], deck="jokers", **options)
    for state in sp.replay(played_through(start)):
        check_game(state)
        check_views(state)


def test_the_example_is_written_as_it_is_typed():
    seen = sp.View.parse(TYPED)
    assert sp.notation(seen) == TYPED
    assert (seen.seat, seen.turn, str(seen.legal_plays)) == (2, 2, "9H, 6H, 2H")
    assert seen.sheet.standings == (sp.Standing(120, 3), sp.Standing(95))
    assert sp.advise(seen, seed=1, rollouts=20)[0].action in seen.legal_plays


def test_a_whole_hand_is_short_and_has_no_seed():
    start = sp.new_game(seed=123_456_789_123)
    game = sp.play_out(start, "heuristic", seed=1, abandon_after=5)
    text = sp.notation(game)
    assert 300 < len(text) <= 360
    assert "123456789123" not in text
    assert sp.Game.parse(text).seed not in (game.seed, sp.Game.parse(text).seed)
    assert sp.score(sp.Game.parse(text)).sheet.rows[-1] == game.sheet.rows[-1]


def test_between_hands_a_game_gives_its_last_hand_and_a_view_the_score():
    ended = played_through(dealt(rules="short"))
    scored = sp.score(ended)
    assert sp.notation(scored) == sp.notation(ended)
    assert sp.notation(sp.view(scored, 1)).split("\n")[2:] == ["Dealer: 0", "Seat: 1"]
    bidding = after_bids(sp.deal(scored), 3)
    assert sp.notation(sp.concede(bidding, 0)) == sp.notation(bidding)


def test_a_misdeal_after_a_look_reads_back():
    game = sp.look(sp.look(dealt({0: ".AKQJT98765432.."}, misdeal="no_spades")), seat=2)
    check_game(sp.apply(game, "misdeal"))


def test_the_earlier_hands_are_given_where_they_decide_the_end():
    start = sp.new_game(sp.PRESETS["short"].replace(max_hands=3, target=5_000), seed=1)
    last = sp.deal(sp.play_out(start, "heuristic", seed=1, abandon_after=2))
    assert sp.notation(last).count("Earlier: ") == 2
    assert sp.View.parse(sp.notation(sp.view(last, 0))).sheet == last.sheet
    with raises(sp.FormatError, "the earlier hands make it", where="line 4 (Score)"):
        sp.Game.parse(sp.notation(last).replace("Score: ", "Score: 1"))


def test_a_later_hand_at_no_score_does_not_bid_itself():
    first = played_through(dealt(first_hand="bids_itself"))
    totals = [-side.total for side in sp.score(first).sheet.rows[0].sides]
    second = sp.deal(sp.score(first, adjust=totals))
    assert sp.Game.parse(sp.notation(second)).phase == "bidding"


@pytest.mark.parametrize("name", ['a "b", c=1', "  two  spaces – ", "Play: AS", "#1", "\\", "💗"])
def test_a_bonus_keeps_its_name(name):
    bonus = sp.Bonus(name, -5, lead="-100 or less", takes="QS 2H", made=False, trick="last")
    game = dealt(bonuses=[bonus])
    assert sp.Game.parse(sp.notation(game)).rules == game.rules


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "  \n\n> "),
        ("Rules", "\ufeff```\n# from Thursday\nrules"),
        (": ", " "),
        (": ", " = "),
        ("short, target=300", "Short Target = 300"),
        ("120/3 95/0", "120 / 3, 95"),
        ("- - KJ3.962.AK62.T74 -", "–, ?, kj3.962.ak62.1074, —"),
        ("Hands", "Hand"),
        ("Rules", "```Rules"),
        ("AH 3H", "AH 3H```"),
        ("2C, AH 3H", "2C, AH\n3H"),
        ("2 4 3 3", "2, 4,3,\u00a03"),
        ("KC 3C 4C 2C, AH 3H", "K♣ 3♣ 4♣ 2♣\n      A♥ 3♥"),
        ("KC 3C 4C 2C, AH 3H", "kc, 3c, 4c, 2c, ah, 3h."),
        ("2C, AH", "two of clubs; ace of hearts"),
        ("Dealer: 3", "Dealer: 3\nPassed:\nSeat: 2"),
    ],
)
def test_it_is_read_as_people_type_it(old, new):
    assert sp.View.parse(TYPED.replace(old, new)) == sp.View.parse(TYPED)


def test_the_lines_may_come_in_any_order():
    assert sp.View.parse("\n".join(TYPED.split("\n")[::-1])) == sp.View.parse(TYPED)


@pytest.mark.parametrize(
    ("old", "new", "where", "fact"),
    [
        ("short", "shrot", "line 1 (Rules)", "'short'"),
        ("target=300", "targit=300", "line 1 (Rules)", "'target'"),
        ("target=300", "target=300, target=5", "line 1 (Rules)", "twice"),
        ("Score:", "Bonus: Lady, -50, take=QS\nScore:", "line 2 (Bonus)", "'takes'"),
        ("120/3 95/0", "120/3", "line 2 (Score)", "2 sides"),
        ("120/3", "120/13", "line 2 (Score)", "13 bags"),
        ("120/3", "12O/3", "line 2 (Score)", "'12O'"),
        ("Score:", "Time: soon\nScore:", "line 2 (Time)", "'called'"),
        ("Dealer: 3", "Dealer: 4", "line 3 (Dealer)", "0 to 3"),
        ("Dealer: 3", "Daeler: 3", "line 3", "'dealer'"),
        ("Dealer: 3", "Dealer: 3\nDealer: 2", "line 4 (Dealer)", "line 3"),
        ("Dealer: 3\n", "", "", "dealer is missing"),
        ("T74", "T7", "line 4 (Hands)", "12 different cards"),
        ("T74", "T7X", "line 4 (Hands), seat 2, card 13 of 'KJ3.962.AK62.T7X'", "'XC'"),
        ("- - KJ", "- KJ", "line 4 (Hands)", "4 seats"),
        ("- - KJ", "- AQT98765.AKQJT.. KJ", "line 4 (Hands)", "one hand"),
        ("KJ3.962.AK62.T74", "-", "Seat", "no hand is given"),
        ("Dealer: 3", "Dealer: 3\nSeat: 1", "line 4 (Seat)", "seat 2's"),
        ("Hands: - - KJ3.962.AK62.T74 -", "Seat: 2", "line 5 (Bids)", "Hands"),
        ("KJ3.962.AK62.T74 -", "- -\nSeat: 2", "line 4 (Hands)", "has seen its cards"),
        ("2 4 3 3", "2 4 3 14", "line 5 (Bids)", "seat 3 cannot bid 14"),
        ("2 4 3 3", "2 4 3 3 3", "line 5 (Bids)", "cannot bid now"),
        ("2 4 3 3", "2 4 3", "line 6 (Play), trick 1", "waiting for a bid"),
        ("3C 4C 2C", "3C 2C", "line 6 (Play), trick 1", "a trick has 4 cards"),
        ("3C 4C", "4C 3C", "line 6 (Play), trick 1", "4C is seat 2's"),
        ("3C 4C", "3C 2H", "line 6 (Play), trick 1", "must follow suit"),
        ("KC 3C 4C 2C, AH 3H", "\nKC 3C 4C\nAH 3H", "line 7 (Play), trick 1", "one of 3"),
        ("120/3 95/0", "1,120", "line 2 (Score)", "thousands"),
        ("Score:", "Bonus: Lady, 5, points=7, takes=QS\nScore:", "line 2 (Bonus)", "once"),
        (
            "Score:",
            "Earlier: bids=3 3 3 3, tricks_won=3+1 3 3 4\nScore:",
            "line 2 (Earlier)",
            "pair",
        ),
        ("Dealer", "Conceded: 0\nDealer", "line 5 (Hands)", "over"),
        ("- - KJ3.962.AK62.T74 -", "KJ3.962.AK62.T74", "line 4 (Hands)", "as it was dealt"),
        ("KC 3C 4C 2C, AH 3H", "2S", "line 6 (Play), trick 1", "not broken"),
        ("AH 3H", "AH KC", "line 6 (Play), trick 2", "played already"),
        ("AH 3H", "AH 3X", "line 6 (Play), card 2 of 'AH 3X'", "'3X'"),
        (
            "KC 3C 4C 2C, AH 3H",
            "KC 3D 4C 2C, AC 3C",
            "line 6 (Play), trick 2",
            "did not follow clubs",
        ),
        ("Play:", "Drawn: AS\nPlay:", "line 6 (Drawn)", "no use"),
        ("target=300", "first_trick=lowest_club", "Leader", "lowest club"),
        ("short, target=300", "mirror", "line 5 (Bids)", "seat 3's 3"),
    ],
)
def test_a_line_that_is_wrong_is_named(old, new, where, fact):
    with raises(sp.FormatError, fact, where=where):
        sp.View.parse(TYPED.replace(old, new))


def test_jokers_and_bids_to_come_as_people_type_them():
    text = "Rules: jokers\nDealer: 3\nHands: - BJ+LJ+K.963.AK63.T74 - -\nBids: 2"
    for joint in (" ", " + "):
        assert sp.notation(sp.View.parse(text.replace("+", joint) + " - ? -")) == text


def test_a_game_needs_every_hand():
    with raises(sp.FormatError, "View.parse", where="line 4 (Hands)"):
        sp.Game.parse(TYPED)


def test_the_other_sides_passes_may_be_left_out_but_not_the_seats_own():
    game = after_bids(dealt(), "double nil", 3, 3, 3)
    while game.phase == "exchanging":
        game = sp.apply(game, sp.legal_actions(game)[0])
    game = after_cards(game, str(sp.legal_plays(game)[0]))

    def with_passes(seat, passes):
        lines = sp.notation(sp.view(game, seat)).split("\n")
        return "\n".join(passes if line.startswith("Passed") else line for line in lines)

    assert sp.View.parse(with_passes(1, "")) == sp.view(game, 1)
    with raises(sp.FormatError, "unseen", where="line 5 (Passed)"):
        sp.View.parse(with_passes(1, "Passed: AS KS QS"))
    with raises(sp.FormatError, "cards to pass", where="Passed"):
        sp.View.parse(with_passes(0, ""))
    with raises(sp.FormatError, "received", where="line 5 (Passed)"):
        sp.View.parse(with_passes(0, f"Passed: {sp.view(game, 0).passed}, - - -"))


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 40))]
)
def test_a_damaged_text_is_refused_or_is_a_state_that_a_game_can_reach(seed):
    rng, game = random.Random(seed), sp.new_game(random_rules(seed), seed=seed)
    states = sp.replay(sp.play_out(game, "random", seed=seed, abandon_after=2))
    read = 0
    for state in rng.choices(states, k=150):
        seat = rng.choice([None, *range(game.rules.seats)])
        shown = state if rng.random() < 0.3 else sp.view(state, seat)
        lines = [line.split(" ") for line in sp.notation(shown).split("\n")]
        line, others = rng.choice(lines), [word for line in lines[1:] for word in line]
        place, card = rng.randrange(len(line)), str(rng.choice(game.rules.cards))
        line[place] = rng.choice(["", "-", "1", "20", card, card, rng.choice(others)])
        with suppress(sp.FormatError):
            found = type(shown).parse("\n".join(map(" ".join, lines)))
            if isinstance(found, sp.View):
                assert sp.View.from_dict(found.to_dict()) == found
            else:
                testing.check_invariants(found)
            read += 1
    assert 0 < read < 150


def test_the_stored_samples_read_as_they_did():
    path = Path(__file__).parents[1] / "formats" / "samples" / "notations.txt"
    samples = path.read_text("utf-8").strip().split("\n\n")
    for sample in samples:
        kind, _, text = sample.partition("\n")
        assert sp.notation(getattr(sp, kind.removeprefix("# ")).parse(text)) == text
    assert len(samples) > 5
