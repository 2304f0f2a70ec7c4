"""``Rules.describe``: how to play a variant, in Markdown."""

import re
from collections.abc import Iterator

from ..rules import bidding, scoring
from ..rules.bits import has, lowest
from ..rules.state import HandState
from ..support.arguments import counted, listed
from .actions import number_of
from .bids import Bid
from .bonus_sentences import sentence
from .cards import CARDS, CardSet, card_name, cards_in
from .idle_options import idle_options, without
from .possibilities import possibilities
from .rules import Rules, int_rules

_PLAYERS = {
    "partnership": "Four people play, as two sides. Partners sit opposite and share a score.",
    "individual": "Four people play. Each keeps their own score, and is called a side below.",
    "cutthroat": "Three people play. Each keeps their own score, and is called a side below.",
    "two_handed": "Two people play. Each keeps their own score, and is called a side below.",
}


def describe(rules: Rules) -> str:
    """The page, in the order of a hand."""
    # An idle option goes back to its default, so no sentence may state one that cannot apply.
    while idle := idle_options(rules):  # One at a time, as each may be idle only beside another.
        rules = without(rules, next(iter(idle)))
    page = _Sections(rules)
    sections = {
        "The cards": page.cards(),
        "The deal": page.deal(),
        "Bidding": page.bidding() if page.has_bids else (),
        "The exchange": page.exchange() if page.has_bids else (),
        "Play": page.play(),
        "Scoring": page.scoring(),
        "Bonuses": page.bonuses(),
        "An example": page.example() if page.has_bids else (),
        "The end of the game": page.ending(),
    }
    parts = ["# How to play Spades", _PLAYERS[rules.mode]]
    for title, lines in sections.items():
        if items := "\n".join(f"- {line}" for line in lines):
            parts += [f"## {title}", items]
    return "\n\n".join(parts) + "\n"


class _Sections:
    """Each method gives the sentences of a section."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.options = rules, int_rules(rules)
        self.possible = possibilities(rules)
        self.has_bids, self.blind_numbers = self.possible.has_bids, self.possible.blind_numbers
        self.has_partners = rules.mode == "partnership"
        self.has_bags = self.possible.bags_count and self.possible.has_bags
        self.unless_nil_fails = ", unless its own nil fails" if rules.nil and self.has_bids else ""
        self.first = "the player at the dealer's left" if rules.seats > 2 else "the non-dealer"
        may_trail_enough = rules.max_hands != 1 or not rules.double_nil_deficit
        self.has_double_nil = self.possible.has_double_nil and may_trail_enough

    def _if_partners(self, words: str) -> str:
        return words if self.has_partners else ""

    def cards(self) -> Iterator[str]:
        rules = self.rules
        extra = [card for card in rules.ranked(rules.cards) if rules.beats(card, "AS")]
        left_out = [card_name(card) for card in CardSet(CARDS) - rules.cards if card.rank == 2]
        changes = ["with both jokers"] if extra else []
        changes += [f"without {listed(left_out, 'and')}"] if left_out else []
        yield f"Use a standard deck{', ' if changes else ''}{' and '.join(changes)}. Aces are high."
        yield "Spades are *trumps*: any spade beats any card of another suit."
        if extra:
            above = listed(map(card_name, extra), "and")
            yield f"Above the ace of spades rank {above}, in that order. They count as spades."

    def deal(self) -> Iterator[str]:
        rules = self.rules
        if rules.mode == "two_handed":
            sees = "look at" if rules.draw_discard == "seen" else "do not look at"
            yield (
                "Shuffle, and put the deck face down. Take turns to draw from it, the dealer "
                f"second, until you each have {rules.hand_size} cards."
            )
            yield (
                f"On your turn, look at the top card. If you keep it, discard the next, which you "
                f"{sees}. If you discard it, keep the next. Discards stay face down."
            )
        else:
            yield f"Anyone may deal first. Deal {rules.hand_size} cards to each player."
        if self.has_bids and (self.has_double_nil or self.blind_numbers):
            yield "Leave your cards face down until you decide whether to bid without seeing them."
        yield (
            f"One deal is a *hand*. It is played in {rules.hand_size} *tricks*, each of one card "
            "from every player."
        )
        if rules.max_hands != 1:
            yield "The deal passes to the left after each hand."
        if self.has_bids and bidding.may_call_misdeal(self.options, 0):
            faces = "" if rules.misdeal == "no_spades" else ", or no card above a ten,"
            dealer = "same dealer" if rules.misdeal_dealer == "same" else "next player"
            yield (
                f"If you hold no spade{faces} you may call a misdeal in place of your bid. "
                f"Nothing is scored, and the {dealer} deals again."
            )

    def bidding(self) -> Iterator[str]:
        rules = self.rules
        if rules.first_hand == "bids_itself":
            yield "Nobody bids in the first hand. The rest of this section is for the later ones."
        order = f"starting with {self.first} and going clockwise"
        if rules.bid_order == "by_side":
            order = f"starting with {self.first}, then their partner, and ending with the dealer"
        yield f"Each player bids once, {order}."
        spades = "the number of spades that you hold"
        yield {
            "mirror": f"You must bid {spades}: that many tricks, or nil if you have none.",
            "whiz": f"You must bid either nil or, if you have any, {spades}.",
        }.get(rules.bidding, "Bid the number of tricks that you expect to take.")
        yield (
            "The partners' numbers add up to their side's *contract*."
            if self.has_partners
            else "That number is your *contract*."
        )
        if rules.nil:
            apart = self._if_partners(" It adds 0 to the contract, and is scored apart from it.")
            yield f"A bid of *nil* is a promise to take no trick yourself.{apart}"
        if has(bidding.any_bid(self.options), bidding.ZERO):
            counts = self._if_partners(" Your tricks still count for your side.")
            yield f"You may bid *zero*, which promises no trick and has no stake.{counts}"
        elif not rules.nil:
            yield "You must bid at least 1."
        if rules.bidding == "suicide":
            yield "One partner on each side must bid nil, and the other a number."
        limits = ("at least", rules.min_team_bid), ("at most", rules.max_team_bid)
        if words := [f"{word} {limit}" for word, limit in limits if limit]:
            nils = ", so you cannot both bid nil" if rules.nil and rules.min_team_bid else ""
            yield f"Your side's bids must add up to {listed(words, 'and')}{nils}."
        if self.has_double_nil:
            when = _if_behind(rules.double_nil_deficit)
            yield f"{when} may bid *double nil*: nil, before you look at your cards."
        if blind := self.blind_numbers:
            when, first, last = _if_behind(rules.blind_bid_deficit), blind[0], blind[-1]
            number = first.tricks if first == last else f"{first.tricks} to {last.tricks}"
            partner = self._if_partners(
                " You must be your side's first bidder, and your partner must not have looked. "
                "Your partner then bids zero."
            )
            blind_bid = f"a contract of {number}, before you look at your cards"
            yield f"{when} may bid *blind*: {blind_bid}.{partner}"
        if rules.exact_total == "barred":
            yield (
                f"The last bidder may not make the bids total {rules.hand_size}, unless no other "
                "bid is allowed."
            )
        if rules.min_table_bid:
            stakes = [name for name, exists in (("nil", rules.nil), ("blind", blind)) if exists]
            unless = f" and nobody bid {listed(stakes)}" if stakes else ""
            scores = "Each side scores as if it took exactly its contract."
            yield (
                f"If the bids total less than {rules.min_table_bid}{unless}, the hand is not "
                f"played. {scores if rules.thrown_in_score == 'made' else 'Nobody scores for it.'}"
            )

    def exchange(self) -> Iterator[str]:
        rules = self.rules
        bids = ["nil"] if rules.nil and rules.exchange_after == "any_nil" else []
        bids += ["double nil"] if self.has_double_nil else []
        if bids and self.has_partners and rules.exchange_cards:
            cards = counted(rules.exchange_cards, "card")
            when = "before" if rules.exchange_blind else "after"
            yield (
                f"Once everyone has bid, a player who bid {listed(bids)} passes {cards} to their "
                f"partner, who passes {cards} back {when} picking up what was passed."
            )
            if rules.bidding != "suicide" and not rules.min_team_bid:
                yield "If both partners made such a bid, they exchange nothing."

    def play(self) -> Iterator[str]:
        rules = self.rules
        if rules.first_trick == "lowest_club":
            club = card_name(cards_in(1 << lowest(self.options.cards))[0])
            yield (
                f"Whoever holds {club} when play begins *leads* it: they play it first. On that "
                "trick only, each other player who has a club must play their lowest."
            )
        else:
            yield f"{self.first.capitalize()} *leads*: they play the first card."
        yield (
            "Going clockwise, each other player adds a card. You must play the suit "
            "that was led if you can. If you cannot, play any card."
        )
        if rules.first_trick != "free":
            yield "Play no spade to the first trick, unless one was led or you hold only spades."
        yield (
            "The highest spade takes the trick or, if there is none, the highest card of the suit "
            "led. The winner leads to the next trick."
        )
        if rules.spade_lead == "when_broken":
            yield (
                "Do not lead a spade until one has been played, unless you hold only spades. "
                "Once one has, spades are *broken*."
            )
        else:
            later = "" if rules.first_trick == "free" else "later "
            yield f"You may lead a spade to any {later}trick."
        bags = ", so they may be bags" if self.has_bags and self.possible.has_bids else ""
        yield (
            "If you are to lead and are sure of every trick that is left, you may *claim* them. "
            f"They count as if played{bags}."
        )

    def scoring(self) -> Iterator[str]:
        rules = self.rules
        if rules.first_hand == "bids_itself":
            yield f"In the first hand, a side simply scores {scoring.TRICK_VALUE} for each trick."
        if self.has_bids:
            yield from self._contracts()
            yield from self._bags()
            yield from self._nils()
        if rules.boston_bonus:
            gain = f"gains {rules.boston_bonus} more"
            yield f"A side that takes every trick {gain}{self.unless_nil_fails}."

    def _contracts(self) -> Iterator[str]:
        rules, options = self.rules, self.options
        each = (
            f", and loses {rules.set_penalty} for each trick that it bid"
            if rules.set_penalty
            else ", and scores nothing for it"
        )
        lowest_contract = min(filter(None, self.possible.contracts))
        other = int_rules(rules.replace(set_penalty=0 if rules.set_penalty else 1))
        if scoring.set_cost(other, lowest_contract) == scoring.set_cost(options, lowest_contract):
            each = ""  # Even that has a stake of its own.
        yield (
            f"A side that takes at least its contract scores {scoring.TRICK_VALUE} for each trick "
            f"that it bid. One that takes fewer is *set*{each}."
        )
        usual = " Bags count as usual." if self.has_bags else ""
        least_ten = 10 if max(self.possible.contracts) >= 10 else None
        value = scoring.made_value(options, 10) if rules.ten_for_200 else rules.ten_value
        for least, won, lost in (
            (least_ten, value, rules.ten_penalty),
            (options.hand_size, rules.boston_bid_value, rules.boston_bid_value),
        ):
            stakes = [f"scores {won} if made"] if won else []
            stakes += [f"loses {lost} if set"] if lost else []
            if least and stakes:
                yield f"A contract of {least} or more instead {listed(stakes, 'and')}.{usual}"
        if self.blind_numbers:
            loss = "double" if rules.blind_bid_loss == "double" else "only the usual amount"
            if not any(scoring.set_cost(options, bid.tricks) for bid in self.blind_numbers):
                loss = "nothing"
            yield f"A blind contract of any size scores double if made, and loses {loss} if set."

    def _nils(self) -> Iterator[str]:
        rules = self.rules
        if not rules.nil:
            return
        stake = rules.nil_value
        yield (
            f"A nil wins {stake} if its bidder takes no trick, and otherwise loses {stake}."
            if stake
            else "A nil scores nothing, made or not."
        )
        if self.has_double_nil:
            yield f"A double nil wins or loses {rules.double_nil_value}."
        counts_as = rules.failed_nil_tricks
        if counts_as == "contract":
            yield "The tricks of a failed nil count toward the side's contract."
        elif counts_as == "bags" and self.has_bags:
            apart = self._if_partners(", and does not help the contract")
            yield f"Each trick of a failed nil is a bag{apart}."
        else:
            yield "The tricks of a failed nil count for nothing."
        if rules.partner_nils == "together":
            bags = " Their tricks are not bags." if self.has_bags else ""
            yield f"If both partners bid nil and either takes a trick, both nils fail.{bags}"

    def _bags(self) -> Iterator[str]:
        rules, value = self.rules, self.rules.bag_value
        if not self.possible.has_bags:
            return
        if not self.has_bags:
            yield "Tricks beyond the contract score nothing."
            return
        worth = f"{'scores' if value > 0 else 'costs'} {abs(value)}" if value else "scores nothing"
        yield f"Each trick beyond the contract is a *bag*, and {worth}."
        if rules.bag_limit and rules.bag_penalty:
            limit = rules.bag_limit
            rest = (
                f"takes {limit} off its count"
                if rules.bag_overflow == "carry"
                else "counts from 0 again"
            )
            yield (
                f"A side keeps count of its bags{' from hand to hand' if limit > 1 else ''}. "
                f"Whenever it gets to {limit}, it loses {rules.bag_penalty} points, and {rest}."
            )

    def bonuses(self) -> Iterator[str]:
        rules = self.rules
        for bonus in rules.bonuses:
            name = re.sub(r"[\\`*_\[\]<>&~!]", r"\\\g<0>", bonus.name)  # It must not be markup.
            yield f'For "{name}", {sentence(bonus)}'
        if rules.bonuses and rules.min_table_bid:
            yield "A hand that is not played earns no bonus."
        if rules.bonuses and rules.first_hand == "bids_itself":
            yield "The first hand earns no bonus that depends on bids, sets or bags."

    def example(self) -> Iterator[str]:
        rules, options, state = self.rules, self.options, HandState()
        bids: tuple[Bid, ...] = (Bid(4),)
        if self.has_partners:
            bids = min(self.possible.pairs, key=_oddness)
        state.bids[: 2 * len(bids) : 2] = [number_of(options, bid) for bid in bids]
        contract, taker = bidding.contract_of(options, state.bids, 0), 2 * bids[0].is_nil

        def points(tricks: int) -> str:
            won = [tricks * (seat == taker) for seat in range(rules.seats)]
            score = scoring.score_side(options, state, won, 0, 0, 0)
            items = {
                "the nil": score.nil_points,
                "being set" if score.is_set else "the contract": score.contract_points,
                counted(score.new_bags, "bag"): score.bag_points,
                "reaching the limit on bags": score.penalty_points,
                "every trick": score.boston_points,
            }
            parts = [f"{number} for {item}" for item, number in items.items() if number]
            working = f": {listed(parts, 'and')}" if len(parts) > 1 else ""
            return f"{counted(tricks, 'trick')}, it scores {scoring.total_points(score)}{working}."

        partner = f" and your partner bids {bids[-1]}, for a contract of {contract}"
        kept = ", and the nil is made" if any(bid.is_nil for bid in bids) else ""
        apart = " Any bonus is added to what follows." if rules.bonuses else ""
        yield f"You bid {bids[0]}{self._if_partners(partner)}{kept}.{apart}"
        yield f"If your side takes {points(min(contract + 2, rules.hand_size))}"
        yield f"If it takes only {points(contract - 1)}"

    def ending(self) -> Iterator[str]:
        rules = self.rules
        if rules.max_hands == 1:
            yield "The game is one hand. The side with the most points wins, and a tie is a draw."
        else:
            low = f", or {rules.losing_score} or less" if rules.losing_score else ""
            yield (
                f"The game ends when a hand leaves a side with {rules.target} points or more{low}. "
                "The side with the most points wins."
            )
        limits = ((rules.sets_to_lose, ""), (rules.sets_in_a_row_to_lose, " in a row"))
        if sets := [counted(most, "time") + how for most, how in limits if most]:
            yield (
                f"A side that is set {listed(sets)} is out. That also ends the game, and the best "
                "score among the sides that are left wins. If all are out, the best of all wins."
            )
        if rules.max_hands == 2:
            yield "If the best score is shared, play on."
        elif rules.max_hands != 1:
            until = "one side leads after a hand"
            if rules.tie_break == "reach_target":
                until = "a hand ends the game in the same way, with one side ahead"
            yield f"If the best score is shared, play on until {until}."
        if (rules.max_hands or 0) > 1:
            yield f"After {rules.max_hands} hands the leader wins anyway, and a tie is a draw."
        if rules.first_hand_min_tricks:
            tricks = counted(rules.first_hand_min_tricks, "trick")
            yield f"A side that takes fewer than {tricks} in the first hand loses at once."
        if rules.boston_wins != "never":
            bids = "bids and " if rules.boston_wins == "when_bid" else ""
            yield f"A side that {bids}takes every trick wins at once{self.unless_nil_fails}."


def _if_behind(deficit: int) -> str:
    return f"If your side is {deficit} or more points behind, you" if deficit else "You"


def _oddness(pair: tuple[Bid, Bid]) -> tuple[bool, int, int, str]:
    """How far two bids are from an ordinary 4 and 3."""
    first, second = pair
    distance = abs(first.tricks - 4) + abs(second.tricks - 3)
    return first.is_blind, first.is_nil + second.is_nil, distance, str(pair)
