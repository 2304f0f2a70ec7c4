"""The rules once more, plainly, in lists, sets and strings. Nothing here comes from the package.

``rules`` is any object with the options as attributes. A card is text such as ``"TH"``, and a bid
is a number, ``"nil"`` or ``"double nil"``.
"""

from collections import Counter

RANKS = "AKQJT98765432"
NILS = ("nil", "double nil")


def is_accepted(mode, bidding, nil, min_team_bid, max_team_bid):
    limited = min_team_bid > 0 or max_team_bid is not None
    return not (
        (bidding in ("mirror", "whiz", "suicide") and not nil)
        or (bidding == "suicide" and mode != "partnership")
        or (limited and (bidding in ("mirror", "whiz") or mode != "partnership"))
        or (max_team_bid is not None and min_team_bid > max_team_bid)
    )


def sides(rules):
    return {
        "partnership": [[0, 2], [1, 3]],
        "individual": [[0], [1], [2], [3]],
        "cutthroat": [[0], [1], [2]],
    }[rules.mode]


def seats(rules):
    return 3 if rules.mode == "cutthroat" else 4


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
    else:
        left_out = [] if rules.deck == "standard" else ["2H", "2D"]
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
        self.hand_size = len(self.suit) // seats(rules)

    def of_suit(self, cards, suit):
        return [card for card in cards if self.suit[card] == suit]

    def winning_card(self, trick):
        rivals = self.of_suit(trick, "S") or self.of_suit(trick, self.suit[trick[0]])
        return min(rivals, key=self.place.get)


def double_nil_on_offer(rules, points, side):
    behind = max(points[:side] + points[side + 1 :]) - points[side]
    return (
        rules.nil
        and rules.double_nil
        and rules.bidding in ("free", "suicide")
        and (rules.double_nil_deficit == 0 or behind >= rules.double_nil_deficit)
    )


def contract(bids):
    return sum(bid for bid in bids if bid not in NILS)


def is_lawful_pair(rules, first, second):
    if rules.bidding == "suicide" and (first in NILS) == (second in NILS):
        return False
    total = contract([first, second])
    return rules.min_team_bid <= total and (
        rules.max_team_bid is None or total <= rules.max_team_bid
    )


def legal_bids(rules, hand_size, spades, face_down, partner_bid):
    if rules.bidding == "mirror":
        return {spades or "nil"}
    if rules.bidding == "whiz":
        return {spades or "nil", "nil"}
    seen = set(range(1, hand_size + 1)) | ({"nil"} if rules.nil else set())
    own = seen | ({"double nil"} if face_down else set())
    if rules.mode != "partnership":
        return own
    answers = seen if partner_bid is None else {partner_bid}
    return {bid for bid in own if any(is_lawful_pair(rules, bid, other) for other in answers)}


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


def score(rules, hand_size, bids, tricks, bags):
    """The points and the bags afterwards, from the bids and tricks of one side's seats."""
    points = counted = new_bags = 0
    failed = False
    for bid, taken in zip(bids, tricks, strict=True):
        if bid not in NILS:
            counted += taken
            continue
        value = rules.nil_value if bid == "nil" else rules.double_nil_value
        if taken == 0:
            points += value
            continue
        failed = True
        points -= value
        if rules.failed_nil_tricks == "contract":
            counted += taken
        if rules.failed_nil_tricks == "bags":
            new_bags += taken

    promised = contract(bids)
    if counted >= promised:
        points += 200 if rules.ten_for_200 and promised >= 10 else 10 * promised
        new_bags += counted - promised
    else:
        points -= rules.set_penalty * promised
    for _ in range(new_bags):
        points += rules.bag_value
        bags += 1
        if bags == rules.bag_limit:
            points -= rules.bag_penalty
            bags = 0
    if sum(tricks) == hand_size and not failed:
        points += rules.boston_bonus
    return points, bags


def ending(rules, history):
    """Whether the game is over and who won, from the points after each hand."""

    def is_due(points):
        too_low = rules.losing_score is not None and min(points) <= rules.losing_score
        return max(points) >= rules.target or too_low

    points = history[-1]
    leader = points.index(max(points)) if points.count(max(points)) == 1 else None
    due = any(map(is_due, history)) if rules.tie_break == "next_hand" else is_due(points)
    if (due and leader is not None) or len(history) == rules.max_hands:
        return True, leader
    return False, None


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
