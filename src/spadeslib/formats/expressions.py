"""Values as Python expressions, which use the public names and ``functools.reduce``."""

from itertools import pairwise
from random import Random

from ..game.dealing import deal, new_game
from ..game.game import Game, hand_logs
from ..game.history import replay
from ..game.log import Concession, Deal, Entry, Move, TimeCall
from ..game.score_sheet import ScoreSheet, bonuses_of, rulings_of
from ..game.views import View
from ..inference.sampling import sample_game
from ..support.arguments import texts
from ..support.json_data import to_plain
from ..values.cards import card_set
from .records import dumps

# Each hand nests a few more calls, and Python reads no more than 200.
_MOST_HANDS = 10


def expression(value: object) -> str:
    """Code that makes an equal value. Anything but a game, view or sheet gives its ``repr``."""
    if isinstance(value, Game):
        return _game_code(value)
    if isinstance(value, View):
        # A view does not know the other hands, so they are made up.
        code = f"view({_game_code(sample_game(value, Random(0)))}, {value.seat})"
        if value.tricks or value.last_trick is None:
            return code
        # The made-up game has no earlier hand for this trick to come from.
        earlier = {"last_trick": value.last_trick.to_dict()}
        return f"View.from_dict({code}.to_dict() | {earlier})"
    return _sheet_code(value) if isinstance(value, ScoreSheet) else repr(value)


def _game_code(game: Game) -> str:
    if max(len(game.sheet.rows), len(hand_logs(game))) > _MOST_HANDS:
        return _record_code(game)
    states = replay(game)
    code = _start_code(states[0])
    actions: list[str] = []
    for before, after in pairwise(states):
        entry = hand_logs(after)[-1].entries[-1]
        if isinstance(entry, Move) and entry.seat == before.turn:
            actions.append(str(entry.action).replace(" ", "_"))
        else:
            code, actions = _off_turn_code(_applied(code, actions), entry, before, after), []
    return _applied(code, actions)


def _applied(code: str, actions: list[str]) -> str:
    return f"reduce(apply, {' '.join(actions)!r}.split(), {code})" if actions else code


def _record_code(game: Game) -> str:
    return f"loads({' '.join(dumps(game).split())!r})"


def _start_code(game: Game) -> str:
    sheet = game.sheet
    common = f"seed={game.seed}, dealer={game.dealer}"
    if sheet != ScoreSheet(game.rules):
        is_new = sheet == ScoreSheet(game.rules, sheet.start)
        common += f", start={list(sheet.start) if is_new else _sheet_code(sheet)}"
    if game.turn is None:
        return f"new_game({game.rules!r}, {common})"
    bids = None if None in game.bids else texts(game.bids)
    return (
        f"position({game.rules!r}, hands={texts(game.hands)}, bids={bids}, "
        f"tricks_won={list(game.tricks_won)}, leader={game.leader}, "
        f"spades_broken={game.spades_broken}, {common})"
    )


def _off_turn_code(code: str, entry: Entry, before: Game, after: Game) -> str:
    match entry:
        case Deal():
            return f"deal({code}{'' if deal(before) == after else _cards_code(after)})"
        case Concession(side):
            return f"concede({code}, {side})"
        case TimeCall():
            return f"call_time({code})"
        case Move(seat=seat):  # Only a look may be out of turn.
            return f"look({code}, seat={seat})"
    return f"score({code}{_keywords(rulings_of(after.sheet.rows[-1]))})"


def _cards_code(game: Game) -> str:
    stock = " ".join(texts(map(card_set, hand_logs(game)[-1].deal.stock)))
    return f", stock={stock!r}" if stock else f", {texts(game.hands)}"


def _sheet_code(sheet: ScoreSheet) -> str:
    if len(sheet.rows) > _MOST_HANDS or sheet.time_called_at is not None:
        return f"{_record_code(new_game(start=sheet, seed=0))}.sheet"
    start = "" if sheet.start == ScoreSheet(sheet.rules).start else f", {list(sheet.start)}"
    code = f"ScoreSheet({sheet.rules!r}{start})"
    for row in sheet.rows:
        tally = f"{to_plain(row.bids)}, {to_plain(row.tricks_won)}"
        keywords = _keywords(rulings_of(row) | bonuses_of(sheet.rules, row))
        code = f"score_hand({code}, {tally}{keywords})"
    if sheet.conceded is not None:
        return f"concede(new_game(start={code}), {sheet.conceded}).sheet"
    return code


def _keywords(values: dict[str, object]) -> str:
    return "".join(f", {name}={value}" for name, value in values.items())
