"""A whole game under the naive rules, kept in mutable lists."""

from helpers import naive


def is_unseen_bid(bid):
    return bid == "double nil" or naive.is_blind_number(bid)


class Referee:
    def __init__(self, rules, dealer, points, bags, sets, runs):
        self.rules, self.deck, self.seats = rules, naive.Deck(rules), naive.seats(rules)
        self.dealer, self.points, self.bags = dealer, list(points), list(bags)
        self.sets, self.runs, self.history = list(sets), list(runs), []
        self.winner = self.ending = None
        self.time = self.last_trick = None
        self.misdeals, self.rows, self.events = 0, [], []
        self.clear("dealing")

    def clear(self, phase):
        self.phase, self.turn = phase, None
        self.hands = [[] for _ in range(self.seats)]
        self.bids = [None] * self.seats
        self.face_down = [False] * self.seats
        self.tricks_won = [0] * self.seats
        self.passed = [[] for _ in range(self.seats)]
        self.received = [[] for _ in range(self.seats)]
        self.trick, self.played, self.tricks, self.leader = [], [], [], None
        self.stock, self.discards = [], [[] for _ in range(self.seats)]

    def announce(self, kind, **facts):
        self.events.append({"kind": kind, **facts})

    def clockwise_from_dealer(self):
        return [(self.dealer + step) % self.seats for step in range(1, self.seats + 1)]

    def partner(self, seat):
        return (seat + 2) % 4 if self.rules.mode == "partnership" else None

    def double_nil_on_offer(self, seat):
        return naive.double_nil_on_offer(self.rules, self.points, naive.side_of(self.rules, seat))

    def blind_on_offer(self, seat):
        return naive.blind_number_on_offer(self.rules, self.points, naive.side_of(self.rules, seat))

    @property
    def bids_itself(self):
        is_fresh = not self.history and not any(self.points + self.bags + self.sets + self.runs)
        return self.rules.first_hand == "bids_itself" and is_fresh

    @property
    def broken(self):
        return bool(self.deck.of_suit(self.played, "S"))

    def deal_from(self, seed):
        pack = naive.shuffled(self.deck, seed, len(self.history), self.misdeals)
        if self.seats == 2:
            self.deal_stock(pack)
        else:
            order = self.clockwise_from_dealer()
            self.deal([pack[order.index(seat) :: self.seats] for seat in range(self.seats)])

    def deal_stock(self, stock):
        self.announce("hand_dealt", dealer=self.dealer)
        self.stock = list(stock)
        self.phase, self.turn = "drawing", self.clockwise_from_dealer()[0]

    def draw(self, choice):
        self.announce("card_drawn", seat=self.turn, kept=choice == "keep")
        top, second = self.stock.pop(0), self.stock.pop(0)
        self.hands[self.turn].append(top if choice == "keep" else second)
        if choice == "discard":
            self.discards[self.turn].append(top)
        elif self.rules.draw_discard == "seen":
            self.discards[self.turn].append(second)
        self.turn = 1 - self.turn
        if not self.stock:
            self.pick_up(self.hands)

    def deal(self, hands):
        self.announce("hand_dealt", dealer=self.dealer)
        self.pick_up(hands)

    def pick_up(self, hands):
        self.hands, self.passers = [list(hand) for hand in hands], []
        if self.bids_itself:
            self.go_on()
            return
        self.face_down = [
            self.double_nil_on_offer(seat) or self.blind_on_offer(seat)
            for seat in range(self.seats)
        ]
        self.phase, self.turn = "bidding", naive.bidding_order(self.rules, self.dealer)[0]

    def legal_bids(self):
        seat, partner = self.turn, self.partner(self.turn)
        nobody_looked = self.face_down[seat] and (partner is None or self.face_down[partner])
        legal = naive.legal_bids(
            self.rules,
            self.deck.hand_size,
            len(self.deck.of_suit(self.hands[seat], "S")),
            self.face_down[seat] and self.double_nil_on_offer(seat),
            None if partner is None else self.bids[partner],
            nobody_looked and self.blind_on_offer(seat),
        )
        made = [bid for bid in self.bids if bid is not None]
        return naive.without_exact_total(self.rules, self.deck.hand_size, legal, made)

    def legal_actions(self):
        if self.phase == "drawing":
            return {"keep", "discard"}
        if self.phase == "bidding" and self.face_down[self.turn]:
            return {"look"} | set(filter(is_unseen_bid, self.legal_bids()))
        if self.phase == "bidding":
            is_poor = naive.may_call_misdeal(self.rules, self.deck, self.hands[self.turn])
            return self.legal_bids() | ({"misdeal"} if is_poor else set())
        if self.phase == "exchanging":
            return set(self.hands[self.turn])
        if self.phase == "playing":
            hand, first = self.hands[self.turn], not any(self.tricks_won)
            return naive.legal_cards(self.rules, self.deck, hand, self.led(), self.broken, first)
        return set()

    def led(self):
        return self.deck.suit[self.trick[0]] if self.trick else None

    def objection(self, seat, action):
        is_bid = isinstance(action, int) or action in ("zero", "nil") or is_unseen_bid(action)
        is_call = is_bid or action in ("look", "misdeal")
        phases = ["bidding"] if is_call else ["exchanging", "playing"]
        if self.phase not in (["drawing"] if action in ("keep", "discard") else phases):
            return "wrong_phase"
        if seat != self.turn:
            return "not_your_turn"
        if action in self.legal_actions():
            return None
        if action == "misdeal" and self.rules.misdeal == "never":
            return "bid_not_allowed"  # No look would make it legal.
        if is_call:
            if self.face_down[seat]:
                return "bid_not_allowed" if is_unseen_bid(action) else "must_look"
            gave_up = (action == "double nil" and self.double_nil_on_offer(seat)) or (
                naive.is_blind_number(action)
                and self.blind_on_offer(seat)
                and self.rules.blind_bid_min <= naive.number(action) <= self.deck.hand_size
            )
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
            self.look(self.turn)
        elif action == "misdeal":
            self.announce("misdeal_called", seat=self.turn)
            self.misdeals += 1
            if self.rules.misdeal_dealer == "next":
                self.dealer = (self.dealer + 1) % self.seats
            self.clear("dealing")
        else:
            steps = {"drawing": self.draw, "bidding": self.bid, "exchanging": self.pass_card}
            steps.get(self.phase, self.play)(action)

    def look(self, seat):
        self.announce("looked", seat=seat)
        self.face_down[seat] = False

    def bid(self, bid):
        self.announce("bid_made", seat=self.turn, bid=str(bid))
        self.bids[self.turn], self.face_down[self.turn] = bid, False
        order = naive.bidding_order(self.rules, self.dealer)
        if None in self.bids:
            self.turn = order[order.index(self.turn) + 1]
            return
        if naive.is_thrown_in(self.rules, self.bids):
            self.announce("hand_thrown_in")
            self.phase, self.turn = "scoring", None
            return
        earning = naive.NILS if self.rules.exchange_after == "any_nil" else ["double nil"]
        for seat in order:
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
        self.announce("card_passed", seat=seat)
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
        self.leader = self.turn

    def winning_seat(self):
        if not self.trick:
            return None
        return (self.leader + self.trick.index(self.deck.winning_card(self.trick))) % self.seats

    def play(self, card):
        self.announce("card_played", seat=self.turn, card=card)
        if self.deck.suit[card] == "S" and not self.broken:
            self.announce("spades_broken", seat=self.turn)
        self.hands[self.turn].remove(card)
        self.trick.append(card)
        self.played.append(card)
        self.turn = (self.turn + 1) % self.seats
        if len(self.trick) == self.seats:
            self.take_trick(self.winning_seat())
        if not any(self.hands):
            self.phase, self.turn = "scoring", None

    def take_trick(self, winner):
        self.last_trick = {"leader": self.leader, "cards": self.trick, "winner": winner}
        self.announce("trick_won", seat=winner, trick=self.last_trick)
        if self.bids[winner] in naive.NILS and not self.tricks_won[winner]:
            self.announce("nil_failed", seat=winner)
        self.tricks.append(self.last_trick)
        self.tricks_won[winner] += 1
        self.trick, self.turn, self.leader = [], winner, winner

    def earned(self, side, forfeits, awards):
        members = naive.sides(self.rules)[side]
        bids = None if self.bids_itself else [self.bids[seat] for seat in members]
        hand = self.points, bids, [self.tricks_won[seat] for seat in members], self.tricks
        return tuple(
            naive.times_earned(self.rules, bonus, side, *hand, forfeits[side], awards[side])
            if self.played
            else 0
            for bonus in self.rules.bonuses
        )

    def told(self, forfeits, awards):
        """What ``score_hand`` must be told: the bonuses that are about the play."""
        earned = [self.earned(side, forfeits, awards) for side in range(len(self.points))]
        return {
            bonus.name: [times[number] for times in earned]
            for number, bonus in enumerate(self.rules.bonuses)
            if bonus.first_tricks or bonus.trick or bonus.takes or bonus.wins_with
        }

    def score(self, adjust, forfeits, awards):
        earned = [self.earned(side, forfeits, awards) for side in range(len(self.points))]
        is_void = not self.played and self.rules.thrown_in_score == "nothing"
        rules, size, bids_itself, outright = self.rules, self.deck.hand_size, self.bids_itself, {}
        won = self.tricks_won if self.played else list(map(naive.number, self.bids))
        shown = [count or "zero" for count in won] if bids_itself else self.bids
        row = {"bids": list(map(str, shown)), "tricks_won": won, "sides": []}
        for side, members in enumerate(naive.sides(rules)):
            bids = None if bids_itself else [self.bids[seat] for seat in members]
            tricks = [won[seat] for seat in members]
            points, self.bags[side], is_set = naive.score(
                rules, size, bids, tricks, self.bags[side], forfeits[side], awards[side]
            )
            extra = sum(n * b.points for n, b in zip(earned[side], rules.bonuses, strict=True))
            points = 0 if is_void else points + extra
            self.points[side] += points + adjust[side]
            items = {"total": points + adjust[side], "is_set": bool(is_set)}
            items |= {"bonuses": earned[side], "bonus_points": extra}
            items |= {"adjustment_points": adjust[side], "forfeited_tricks": forfeits[side]}
            items |= {"awarded_tricks": awards[side], "contract": naive.contract(bids or tricks)}
            if bids:
                items["nil_points"] = naive.score_nils(rules, bids, tricks)[0]
                win, loss = naive.stakes(rules, size, bids)
                items["contract_points"] = 0 if is_void else -loss if is_set else win
            is_boston = naive.is_boston(size, bids, tricks, forfeits[side])
            row["sides"].append(items | {"boston_points": rules.boston_bonus if is_boston else 0})
            self.sets[side] += bool(is_set and rules.sets_to_lose)
            if rules.sets_in_a_row_to_lose and is_set:
                self.runs[side] += 1
            elif side not in naive.sides_out(rules, (), self.runs):
                self.runs[side] = 0
            if naive.wins_at_once(rules, size, bids, tricks, forfeits[side]):
                outright["boston"] = side
            is_short = bids_itself and sum(tricks) < (rules.first_hand_min_tricks or 0)
            if is_short and len(self.points) == 2:
                outright["first_hand"] = 1 - side
        self.history.append(list(self.points))
        judged = naive.ending(rules, self.history, self.sets, self.runs, self.time)
        self.ending, self.winner = min(outright.items(), default=judged)
        self.dealer, self.misdeals = (self.dealer + 1) % self.seats, 0
        self.rows.append(row)
        self.announce("hand_scored")
        self.clear("dealing")
        if self.ending:
            self.end()

    def call_time(self):
        self.announce("time_called")
        self.time = len(self.history) + (self.phase != "dealing")
        leader = naive.single_leader(self.rules, self.points, self.sets, runs=self.runs)
        if self.phase == "dealing" and leader is not None:
            self.ending, self.winner = "time", leader
            self.end()

    def concede(self, side):
        self.winner = naive.single_leader(self.rules, self.points, self.sets, side, self.runs)
        self.ending = "conceded"
        self.announce("conceded", side=side)
        self.end()

    def end(self):
        self.announce("game_over", winning_side=self.winner)
        self.clear("over")
