"""A bonus in plain words."""

from collections.abc import Iterator

from ..support.arguments import counted, listed
from .bonuses import Bonus, Range
from .cards import CARDS, SUITS, CardSet, card_name, rank_name


def sentence(bonus: Bonus) -> str:
    """The rule without its name, as in ``a side gains 50 points if it wins the last trick``."""
    stake = f"{'gains' if bonus.points > 0 else 'loses'} {counted(abs(bonus.points), 'point')}"
    clauses, feat = list(_clauses(bonus)), _feat(bonus)
    if len(bonus.takes or ()) > 1 or (len(bonus.wins_with or ()) > 1 and not bonus.trick):
        stake += f" each time {feat}{',' if clauses else ''}"
    elif feat:
        clauses.append(feat)
    condition = f" if {listed(clauses, 'and')}" if clauses else ""
    return f"a side {stake}{condition}."


def range_in_words(ends: Range) -> str:
    """``3``, ``3 to 5``, ``3 or more`` or ``3 or less``, each of which a bonus can read."""
    least, most = ends
    if least is None or most is None:
        return f"{most} or less" if least is None else f"{least} or more"
    return str(least) if least == most else f"{least} to {most}"


def _clauses(bonus: Bonus) -> Iterator[str]:
    if bonus.lead:
        yield f"it begins the hand {_lead(bonus.lead)}"
    if bonus.bid_gap:
        gap = f"numbers that differ by {range_in_words(bonus.bid_gap)}"
        yield f"both partners bid {'the same number' if bonus.bid_gap[1] == 0 else gap}"
    if bonus.contract:
        yield f"its contract is {range_in_words(bonus.contract)}"
    if bonus.made is not None:
        yield "it is not set" if bonus.made else "it is set"
    for verb, ends, noun, rest in (
        ("takes", bonus.tricks, "trick", ""),
        ("takes", bonus.bags, "bag", " in the hand"),
        ("makes", bonus.nils_made, "nil", ""),
        ("fails", bonus.nils_failed, "nil", ""),
        ("wins", bonus.first_tricks, "trick", " in a row from the first"),
    ):
        if ends:
            yield f"it {verb} {_so_many(ends, noun)}{rest}"


def _so_many(ends: Range, noun: str) -> str:
    least, most = ends
    if most == 0:
        return f"no {noun}s"
    if most and least in (None, most):
        return f"{'at most' if least is None else 'exactly'} {counted(most, noun)}"
    return f"{range_in_words(ends)} {noun}s"


def _lead(ends: Range) -> str:
    least, most = ends
    if most is not None and most < 0:
        return f"{_so_many((-most, None if least is None else -least), 'point')} behind"
    if least is not None and least > 0:
        return f"{_so_many(ends, 'point')} ahead"
    limits = [f"at most {counted(-least, 'point')} behind" if least else "not behind"]
    limits += [f"at most {counted(most, 'point')} ahead" if most else "not ahead"]
    given = [words for words, end in zip(limits, ends, strict=True) if end is not None]
    return "level" if least == most else listed(given, "and")


def _feat(bonus: Bonus) -> str:
    trick = "the last trick" if bonus.trick == "last" else f"trick {bonus.trick}"
    if bonus.takes:
        return f"it takes {_any_of(bonus.takes)}" + (f" in {trick}" if bonus.trick else "")
    if bonus.wins_with:
        return f"it wins {trick if bonus.trick else 'a trick'} with {_any_of(bonus.wins_with)}"
    return f"it wins {trick}" if bonus.trick else ""


def _any_of(cards: CardSet) -> str:
    """``any heart or the queen of spades``."""
    plain, names, rest = CardSet(CARDS) - "BJ LJ", list[str](), cards
    groups = {suit[:-1]: [card for card in plain if card.suit == suit] for suit in SUITS[::-1]}
    groups |= {rank_name(card): [c for c in plain if c.rank == card.rank] for card in plain}
    for name, group in groups.items():
        if CardSet(group) <= cards and rest & group:
            names, rest = [*names, f"any {name}"], rest - group
    return listed([*names, *map(card_name, rest)])
