"""A whole game under the naive rules, kept in mutable lists."""

from support import naive


class Referee:
    def __init__(self, rules, dealer, points, bags):
        self.rules, self.deck, self.seats = rules, naive.Deck(rules), naive.seats(rules)
        self.dealer, self.points, self.bags = dealer, list(points), list(bags)
        self.history = []
        self.winner = None
        self.clear("dealing")

    def clear(self, phase):
        self.phase, self.turn = phase, None
        self.hands = [[] for _ in range(self.seats)]
        self.bids = [None] * self.seats
        self.face_down = [False] * self.seats
        self.tricks_won = [0] * self.seats
        self.passed = [[] for _ in range(self.seats)]
        self.received = [[] for _ in range(self.seats)]
        self.trick, self.played = [], []

    def clockwise_from_dealer(self):
        return [(self.dealer + step) % self.seats for step in range(1, self.seats + 1)]

    def partner(self, seat):
        return (seat + 2) % 4 if self.rules.mode == "partnership" else None

    def on_offer(self, seat):
        return naive.double_nil_on_offer(self.rules, self.points, naive.side_of(self.rules, seat))

    @property
    def broken(self):
        return bool(self.deck.of_suit(self.played, "S"))

    def deal(self, hands):
        self.hands = [list(hand) for hand in hands]
        self.face_down = [self.on_offer(seat) for seat in range(self.seats)]
        self.phase, self.turn = "bidding", self.clockwise_from_dealer()[0]

    def legal_bids(self):
        partner = self.partner(self.turn)
        return naive.legal_bids(
            self.rules,
            self.deck.hand_size,
            len(self.deck.of_suit(self.hands[self.turn], "S")),
            self.face_down[self.turn],
            None if partner is None else self.bids[partner],
        )

    def legal_actions(self):
        if self.phase == "bidding" and self.face_down[self.turn]:
            return {"look"} | (self.legal_bids() & {"double nil"})
        if self.phase == "bidding":
            return self.legal_bids()
        if self.phase == "exchanging":
            return set(self.hands[self.turn])
        if self.phase == "playing":
            hand, first = self.hands[self.turn], not any(self.tricks_won)
            return naive.legal_cards(self.rules, self.deck, hand, self.led(), self.broken, first)
        return set()

    def led(self):
        return self.deck.suit[self.trick[0]] if self.trick else None

    def objection(self, seat, action):
        is_call = action in ("look", *naive.NILS) or isinstance(action, int)
        if self.phase not in (["bidding"] if is_call else ["exchanging", "playing"]):
            return "wrong_phase"
        if seat != self.turn:
            return "not_your_turn"
        if action in self.legal_actions():
            return None
        if is_call:
            if self.face_down[seat]:
                return "bid_not_allowed" if action == "double nil" else "must_look"
            gave_up = action == "double nil" and self.on_offer(seat)
            return "already_looked" if action == "look" or gave_up else "bid_not_allowed"
        if action not in self.hands[seat]:
            return "card_not_held"
        if self.deck.suit[action] != self.led() and self.deck.of_suit(self.hands[seat], self.led()):
            return "must_follow_suit"
        if self.rules.first_trick != "free" and not any(self.tricks_won):
            return "first_trick"
        return "spades_not_broken"

    def act(self, action):
        if action == "look":
            self.face_down[self.turn] = False
        else:
            {"bidding": self.bid, "exchanging": self.pass_card, "playing": self.play}[self.phase](
                action
            )

    def bid(self, bid):
        self.bids[self.turn], self.face_down[self.turn] = bid, False
        if None in self.bids:
            self.turn = (self.turn + 1) % self.seats
            return
        earning = naive.NILS if self.rules.exchange_after == "any_nil" else ["double nil"]
        self.passers = []
        for seat in self.clockwise_from_dealer():
            partner = self.partner(seat)
            if (
                partner is not None
                and self.bids[seat] in earning
                and self.bids[partner] not in earning
            ):
                self.passers += [seat] * self.rules.exchange_cards
                self.passers += [partner] * self.rules.exchange_cards
        self.go_on()

    def pass_card(self, card):
        seat, partner = self.passers.pop(0), self.partner(self.turn)
        self.hands[seat].remove(card)
        self.passed[seat].append(card)
        pair = (seat, partner)
        done = [giver for giver in pair if len(self.passed[giver]) == self.rules.exchange_cards]
        if len(done) == 2 or not self.rules.exchange_blind:
            for giver in done:
                taker = self.partner(giver)
                if not self.received[taker]:
                    self.received[taker] = self.passed[giver]
                    self.hands[taker] += self.passed[giver]
        self.go_on()

    def go_on(self):
        if self.passers:
            self.phase, self.turn = "exchanging", self.passers[0]
            return
        self.phase, self.turn = "playing", self.clockwise_from_dealer()[0]
        if self.rules.first_trick == "lowest_club":
            club = self.deck.suits["C"][-1]
            self.turn = next(seat for seat, hand in enumerate(self.hands) if club in hand)

    def play(self, card):
        self.hands[self.turn].remove(card)
        self.trick.append(card)
        self.played.append(card)
        self.turn = (self.turn + 1) % self.seats
        if len(self.trick) == self.seats:
            self.turn = (
                self.turn + self.trick.index(self.deck.winning_card(self.trick))
            ) % self.seats
            self.tricks_won[self.turn] += 1
            self.trick = []
        if not any(self.hands):
            self.phase, self.turn = "scoring", None

    def score(self, adjust):
        for side, members in enumerate(naive.sides(self.rules)):
            bids = [self.bids[seat] for seat in members]
            tricks = [self.tricks_won[seat] for seat in members]
            points, self.bags[side] = naive.score(
                self.rules, self.deck.hand_size, bids, tricks, self.bags[side]
            )
            self.points[side] += points + adjust[side]
        self.history.append(list(self.points))
        over, self.winner = naive.ending(self.rules, self.history)
        self.dealer = (self.dealer + 1) % self.seats
        self.clear("over" if over else "dealing")
