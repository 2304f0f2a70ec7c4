"""The rules once more, plainly, in lists, sets and strings. Nothing here comes from the package.

``rules`` is any object with the options as attributes. A card is text such as ``"TH"``, and a bid
is a number from 1, ``"zero"``, ``"nil"``, ``"double nil"`` or a blind number such as ``"blind 6"``.
"""

from collections import Counter
from hashlib import blake2b

RANKS = "AKQJT98765432"
NILS = ("nil", "double nil")
COUNTS = (
    "contract", "bags", "nils_made", "nils_failed", "bid_gap", "tricks", "lead", "first_tricks",
)  # fmt: skip
# Each option's default and, for a number, its least and greatest values.
OPTIONS = {
    "mode": ("partnership",),
    "deck": ("standard",),
    "bidding": ("free",),
    "nil": (True,),
    "double_nil": (True,),
    "double_nil_deficit": (0, 0, 10_000),
    "min_team_bid": (0, 0, 13),
    "max_team_bid": (None, 2, 26),
    "exchange_cards": (3, 0, 6),
    "exchange_after": ("double_nil",),
    "exchange_blind": (False,),
    "spade_lead": ("when_broken",),
    "first_trick": ("free",),
    "nil_value": (100, 0, 10_000),
    "double_nil_value": (200, 0, 10_000),
    "failed_nil_tricks": ("bags",),
    "set_penalty": (10, 0, 100),
    "bag_value": (1, -100, 100),
    "bag_limit": (10, 1, 1_000),
    "bag_penalty": (100, 0, 10_000),
    "ten_for_200": (False,),
    "boston_bonus": (0, 0, 10_000),
    "target": (500, 1, 1_000_000),
    "tie_break": ("next_hand",),
    "losing_score": (None, -1_000_000, -1),
    "max_hands": (None, 1, 100_000),
    "removed_twos": ("hearts_diamonds",),
    "first_hand": ("bid",),
    "misdeal": ("never",),
    "bid_order": ("clockwise",),
    "zero_bid": (False,),
    "blind_bid_min": (None, 1, 13),
    "blind_bid_deficit": (100, 0, 10_000),
    "blind_bid_loss": ("double",),
    "partner_nils": ("separate",),
    "ten_value": (None, 1, 10_000),
    "ten_penalty": (None, 1, 10_000),
    "boston_bid_value": (None, 1, 10_000),
    "boston_wins": ("never",),
    "bag_overflow": ("carry",),
    "sets_to_lose": (None, 1, 100),
    "sets_in_a_row_to_lose": (None, 1, 100),
    "first_hand_min_tricks": (None, 1, 6),
    "min_table_bid": (None, 1, 13),
    "thrown_in_score": ("made",),
    "exact_total": ("allowed",),
    "misdeal_dealer": ("same",),
    "draw_discard": ("seen",),
}


def is_accepted(
    mode="partnership", bidding="free", nil=True, min_team_bid=0, max_team_bid=None,
    first_trick="free", ten_for_200=False, ten_value=None,
):  # fmt: skip
    limited = min_team_bid > 0 or max_team_bid is not None
    return not (
        (bidding in ("mirror", "whiz", "suicide") and not nil)
        or (bidding == "suicide" and mode != "partnership")
        or (limited and (bidding in ("mirror", "whiz") or mode != "partnership"))
        or (max_team_bid is not None and min_team_bid > max_team_bid)
        or (ten_for_200 and ten_value is not None)
        or (mode == "two_handed" and (bidding != "free" or first_trick == "lowest_club"))
    )


def sides(rules):
    return {
        "partnership": [[0, 2], [1, 3]],
        "individual": [[0], [1], [2], [3]],
        "cutthroat": [[0], [1], [2]],
        "two_handed": [[0], [1]],
    }[rules.mode]


def seats(rules):
    return sum(map(len, sides(rules)))


def side_of(rules, seat):
    return next(side for side, members in enumerate(sides(rules)) if seat in members)


def suits(rules):
    """Each suit's cards from high to low."""
    top = {
        "standard": [],
        "jokers": ["BJ", "LJ"],
        "joker_deuce": ["BJ", "LJ", "2S"],
        "joker_deuce_deuce": ["BJ", "LJ", "2D", "2S"],
    }[rules.deck]
    if seats(rules) == 3:
        left_out = ["2C"] if rules.deck == "standard" else []
    elif rules.deck == "joker_deuce_deuce":
        left_out = ["2H", "2C"]
    elif rules.deck == "standard":
        left_out = []
    else:
        left_out = ["2" + suit[0].upper() for suit in rules.removed_twos.split("_")]
    found = {
        suit: [rank + suit for rank in RANKS if rank + suit not in top + left_out]
        for suit in "SHDC"
    }
    found["S"] = top + found["S"]
    return found


class Deck:
    def __init__(self, rules):
        self.suits = suits(rules)
        self.suit = {card: suit for suit, cards in self.suits.items() for card in cards}
        self.place = {card: cards.index(card) for cards in self.suits.values() for card in cards}
        self.hand_size = len(self.suit) // 3 if seats(rules) == 3 else 13

    def of_suit(self, cards, suit):
        return [card for card in cards if self.suit[card] == suit]

    def winning_card(self, trick):
        rivals = self.of_suit(trick, "S") or self.of_suit(trick, self.suit[trick[0]])
        return min(rivals, key=self.place.get)


def shuffled(deck, seed, hands, misdeals):
    """The pack of a seed's deal after so many hands, and so many misdeals since."""
    key = blake2b(seed.to_bytes(seed.bit_length() // 8 + 1, "little"), digest_size=32).digest()
    digest = blake2b(key + bytes(8) + (hands + misdeals * 2**32).to_bytes(8, "little")).digest()
    words = [int.from_bytes(digest[at : at + 8], "little") for at in range(0, 64, 8)]
    order = [rank + suit for suit in "CDHS" for rank in reversed(RANKS)] + ["LJ", "BJ"]
    pack = [card for card in order if card in deck.suit]
    for place in range(len(pack) - 1, 0, -1):
        other, words[place % 8] = divmod(words[place % 8] % 2**56 * (place + 1), 2**56)
        pack[place], pack[other] = pack[other], pack[place]
    return pack


def trails_by(deficit, points, side):
    return deficit == 0 or max(points[:side] + points[side + 1 :]) - points[side] >= deficit


def double_nil_on_offer(rules, points, side):
    return (
        rules.nil
        and rules.double_nil
        and rules.bidding in ("free", "suicide")
        and rules.mode != "two_handed"
        and trails_by(rules.double_nil_deficit, points, side)
    )


def blind_number_on_offer(rules, points, side):
    return (
        rules.blind_bid_min is not None
        and rules.bidding == "free"
        and rules.mode != "two_handed"
        and trails_by(rules.blind_bid_deficit, points, side)
    )


def may_call_misdeal(rules, deck, hand):
    if rules.misdeal == "never" or rules.mode == "two_handed":
        return False
    spades = deck.of_suit(hand, "S")
    high = [card for card in spades if deck.place[card] < deck.place["TS"]]
    high += [card for card in hand if card[0] in "AKQJ"]
    return not spades or (rules.misdeal == "no_spades_or_faces" and not high)


def bidding_order(rules, dealer):
    by_side = rules.bid_order == "by_side" and rules.mode == "partnership"
    steps = [1, 3, 2, 4] if by_side else range(1, seats(rules) + 1)
    return [(dealer + step) % seats(rules) for step in steps]


def is_blind_number(bid):
    return str(bid).startswith("blind ")


def number(bid):
    last_word = str(bid).split()[-1]
    return int(last_word) if last_word.isdigit() else 0


def contract(bids):
    return sum(map(number, bids))


def is_lawful_pair(rules, first, second):
    if rules.bidding == "suicide" and (first in NILS) == (second in NILS):
        return False
    total = contract([first, second])
    return rules.min_team_bid <= total and (
        rules.max_team_bid is None or total <= rules.max_team_bid
    )


def legal_bids(rules, hand_size, spades, double_nil, partner_bid, blind=False):
    """``double_nil`` and ``blind``: whether that bid is on offer, and no look has given it up."""
    if rules.bidding == "mirror":
        return {spades or "nil"}
    if rules.bidding == "whiz":
        return {spades or "nil", "nil"}
    if is_blind_number(partner_bid):
        return {"zero"}
    seen = set(range(1, hand_size + 1))
    seen |= ({"nil"} if rules.nil else set()) | ({"zero"} if rules.zero_bid else set())
    own = seen | ({"double nil"} if double_nil else set())
    if rules.mode == "partnership":
        answers = seen if partner_bid is None else {partner_bid}
        own = {bid for bid in own if any(is_lawful_pair(rules, bid, other) for other in answers)}
    if blind and partner_bid is None:
        numbers = range(rules.blind_bid_min, hand_size + 1)
        own |= {f"blind {n}" for n in numbers if is_lawful_pair(rules, n, "zero")}
    return own


def without_exact_total(rules, hand_size, legal, earlier_bids):
    if rules.exact_total == "allowed" or len(earlier_bids) < seats(rules) - 1:
        return legal
    return {bid for bid in legal if contract([*earlier_bids, bid]) != hand_size} or legal


def is_thrown_in(rules, bids):
    has_stake = any(bid in NILS or is_blind_number(bid) for bid in bids)
    return not has_stake and contract(bids) < (rules.min_table_bid or 0)


def meaning_of_0(legal):
    return "zero" if "zero" in legal and "nil" not in legal else "nil"


def legal_cards(rules, deck, hand, led, broken, first_trick):
    plain = [card for card in hand if deck.suit[card] != "S"]
    clubs = deck.of_suit(hand, "C")
    if first_trick and rules.first_trick == "lowest_club" and clubs:
        return {max(clubs, key=deck.place.get)}
    if led and deck.of_suit(hand, led):
        return set(deck.of_suit(hand, led))
    if first_trick and rules.first_trick != "free" and plain:
        return set(plain)
    if not led and rules.spade_lead == "when_broken" and not broken and plain:
        return set(plain)
    return set(hand)


def score_nils(rules, bids, tricks):
    """The nils' points, and the tricks of failed nils that are left to ``failed_nil_tricks``."""
    values = {"nil": rules.nil_value, "double nil": rules.double_nil_value}
    nils = [(values[bid], taken) for bid, taken in zip(bids, tricks, strict=True) if bid in NILS]
    if len(nils) == 2 and rules.partner_nils == "together":
        stake = nils[0][0] + nils[1][0]
        return -stake if any(tricks) else stake, 0
    return sum(-value if taken else value for value, taken in nils), sum(n for _, n in nils)


def stakes(rules, hand_size, bids):
    """What the contract wins and what it loses."""
    promised = contract(bids)
    win, loss = 10 * promised, rules.set_penalty * promised
    if promised >= hand_size and rules.boston_bid_value is not None:
        win = loss = rules.boston_bid_value
    elif promised >= 10:
        win = 200 if rules.ten_for_200 else rules.ten_value or win
        loss = rules.ten_penalty or loss
    if any(map(is_blind_number, bids)):
        return 2 * win, 2 * loss if rules.blind_bid_loss == "double" else loss
    return win, loss


def is_boston(hand_size, bids, tricks, forfeited):
    failed = bids and any(bid in NILS and taken for bid, taken in zip(bids, tricks, strict=True))
    return sum(tricks) == hand_size and not failed and not forfeited


def wins_at_once(rules, hand_size, bids, tricks, forfeited=0):
    was_bid = bids is not None and contract(bids) == hand_size
    counts = {"never": False, "when_bid": was_bid, "always": True}[rules.boston_wins]
    return counts and is_boston(hand_size, bids, tricks, forfeited)


def set_and_bags(rules, hand_size, bids, tricks, forfeited, awarded):
    """Whether a side that bid is set, and its new bags."""
    nil_tricks = score_nils(rules, bids, tricks)[1]
    counted = sum(taken for bid, taken in zip(bids, tricks, strict=True) if bid not in NILS)
    counted += nil_tricks if rules.failed_nil_tricks == "contract" else 0
    counted = min(max(counted - forfeited, 0) + awarded, hand_size)
    new_bags = nil_tricks if rules.failed_nil_tricks == "bags" else 0
    return counted < contract(bids), new_bags + max(counted - contract(bids), 0)


def times_earned(rules, bonus, side, points, bids, tricks, played, forfeited=0, awarded=0):
    """How often a side earns a bonus in a hand that was played.

    ``bids`` and ``tricks`` are the side's. ``played`` has the last tricks of the hand, or all of
    them, as dictionaries.
    """
    deck = Deck(rules)
    first = deck.hand_size - len(played) + 1
    ours = {n: t for n, t in enumerate(played, first) if side_of(rules, t["winner"]) == side}
    facts = {"tricks": sum(tricks), "lead": points[side] - max(points[:side] + points[side + 1 :])}
    if first == 1:
        facts["first_tricks"] = min(set(range(1, 20)) - set(ours)) - 1
    if bids is not None:
        is_set, bags = set_and_bags(rules, deck.hand_size, bids, tricks, forfeited, awarded)
        nils = [taken for bid, taken in zip(bids, tricks, strict=True) if bid in NILS]
        facts |= {"contract": contract(bids), "made": not is_set, "bags": bags}
        facts |= {"nils_made": nils.count(0), "nils_failed": len(nils) - nils.count(0)}
        if len(bids) == 2 and all(isinstance(bid, int) for bid in bids):
            facts["bid_gap"] = max(bids) - min(bids)

    if bonus.made is not None and facts.get("made") != bonus.made:
        return 0
    for name in COUNTS:
        if getattr(bonus, name) is not None:
            least, most = getattr(bonus, name)
            if name not in facts or (least is not None and facts[name] < least):
                return 0
            if most is not None and facts[name] > most:
                return 0
    if bonus.trick is not None:
        wanted = deck.hand_size if bonus.trick == "last" else bonus.trick
        ours = {number: trick for number, trick in ours.items() if number == wanted}
    if bonus.takes is not None:
        taken = [card for trick in ours.values() for card in trick["cards"]]
        return len([card for card in bonus.takes if str(card) in taken])
    if bonus.wins_with is not None:
        winners = [deck.winning_card(trick["cards"]) for trick in ours.values()]
        return len([card for card in bonus.wins_with if str(card) in winners])
    return 1 if bonus.trick is None else len(ours)


def score(rules, hand_size, bids, tricks, bags, forfeited=0, awarded=0):
    """The points without bonuses, the bags afterwards and whether it is set, for one side.

    ``bids`` is ``None`` for a hand that bids itself.
    """
    points = rules.boston_bonus if is_boston(hand_size, bids, tricks, forfeited) else 0
    if bids is None:
        return points + 10 * min(max(sum(tricks) - forfeited, 0) + awarded, hand_size), bags, 0

    is_set, new_bags = set_and_bags(rules, hand_size, bids, tricks, forfeited, awarded)
    win, loss = stakes(rules, hand_size, bids)
    points += score_nils(rules, bids, tricks)[0] + (-loss if is_set else win)
    points += rules.bag_value * new_bags
    for _ in range(new_bags):
        bags += 1
        if bags == rules.bag_limit:
            points -= rules.bag_penalty
            bags = 0
            if rules.bag_overflow == "reset":
                break
    return points, bags, is_set


def standing(rules, *hand):
    """The points, bags and sets after a first hand, which is given as to ``score``."""
    points, bags, is_set = score(rules, *hand)
    return points, bags, int(bool(is_set and rules.sets_to_lose))


def sides_out(rules, sets, runs=()):
    limits = (sets, rules.sets_to_lose), (runs, rules.sets_in_a_row_to_lose)
    return {side for counts, most in limits for side, n in enumerate(counts) if most and n >= most}


def single_leader(rules, points, sets, without=None, runs=()):
    rivals = [side for side in range(len(points)) if side != without]
    rivals = [side for side in rivals if side not in sides_out(rules, sets, runs)] or rivals
    leaders = [side for side in rivals if points[side] == max(points[other] for other in rivals)]
    return leaders[0] if len(leaders) == 1 else None


def ending(rules, history, sets=(), runs=(), time=None):
    """Why the game is over, if it is, and who won.

    ``history`` has the points after each hand, and the sets are those of now. ``time`` is the hand
    in or after which time was called.
    """

    def why_due(hands):
        points = history[hands - 1] if hands else [0]
        if max(points) >= rules.target:
            return "target"
        if rules.losing_score and min(points) <= rules.losing_score:
            return "losing_score"
        return "time" if time is not None and time <= hands else None

    *earlier, now = map(why_due, range(len(history) + 1))
    kept = [why for why in earlier if why == "time" or (why and rules.tie_break == "next_hand")]
    reason = "sets" if sides_out(rules, sets, runs) else [*kept, now][0]
    leader = single_leader(rules, history[-1], sets, runs=runs)
    if len(history) == rules.max_hands:
        return reason or "max_hands", leader
    return (reason, leader) if reason and leader is not None else (None, None)


def endgame_leaves(rules, deck, hands, leader, broken, trick=(), winners=()):
    """How many ways of playing the hands out give each sequence of trick winners."""
    if len(trick) == len(hands):
        winner = (leader + trick.index(deck.winning_card(trick))) % len(hands)
        return endgame_leaves(rules, deck, hands, winner, broken, (), (*winners, winner))
    if not any(hands):
        return Counter([winners])
    seat = (leader + len(trick)) % len(hands)
    led = deck.suit[trick[0]] if trick else None
    leaves = Counter()
    for card in legal_cards(rules, deck, hands[seat], led, broken, first_trick=False):
        rest = [[held for held in hand if held != card] for hand in hands]
        breaks = broken or deck.suit[card] == "S"
        leaves += endgame_leaves(rules, deck, rest, leader, breaks, (*trick, card), winners)
    return leaves
