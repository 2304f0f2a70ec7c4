"""A game as a JSON record. Reading one plays it again under its rules."""

import json
import re
from collections.abc import Mapping
from functools import partial, reduce
from typing import Any

import attrs

from ..errors import FormatError, SpadesError, error_location
from ..game.dealing import deal, new_game, position
from ..game.dict_reading import or_pair, read_below, read_standing, score_rows
from ..game.game import Game, hand_logs
from ..game.history import before_hand, redo, with_history
from ..game.log import Deal, HandLog, Scoring, TimeCall
from ..game.moves import apply, look, play
from ..game.public_state import Phase
from ..game.refusals import check_phase
from ..game.score_sheet import RULINGS, Row, ScoreSheet, Standing, bonuses_of, one_each, rulings_of
from ..game.scoring import Scorer, call_time, concede, score
from ..rules.bidding import NO_BID
from ..rules.state import BIDDING, DRAWING, EXCHANGING, PLAYING
from ..support.arguments import quoted, texts, wrong_type
from ..support.json_data import (
    MOST_DIGITS,
    check_keys,
    check_list,
    check_type,
    read_key,
    to_plain_dict,
)
from ..support.typed_text import decode_text
from ..values.actions import LOOK, as_attempt
from ..values.bids import BIDS
from ..values.cards import card_set
from ..values.rules import KEYWORDS, SET_LIMITS, Rules
from .files import FileLike, file_contents, open_to_write

FORMAT = 4
MOST_BYTES = 100_000_000

_WIDTH = 100
_HAND_PARTS = ("position", "draws", "bidding", "exchange", "tricks", *RULINGS, "standings")


def dump(game: Game, file: FileLike, *, meta: Mapping[str, Any] | None = None) -> None:
    """Write the record that :func:`dumps` gives to a path, or to an open text or binary file.

    The file at a path is replaced only once the new one is complete. Only its owner can read a
    new file, since a record holds every hand.
    """
    record = dumps(game, meta=meta)
    with open_to_write(file, "a file's path or an open file", 0o600) as opened:
        try:
            opened.write(record)
        except TypeError:  # No class or attribute marks every binary file.
            opened.write(record.encode())


def dumps(game: Game, *, meta: Mapping[str, Any] | None = None) -> str:
    """The game, in any phase, as a JSON record. It holds the seed and every hand: keep it private.

    ``meta`` is any JSON object, such as the players' names. :func:`loads` ignores it.

    >>> game = bid(deal(new_game(seed=7)), 4)
    >>> loads(dumps(game)) == game
    True
    """
    logs = hand_logs(game)
    sheet = game.sheet
    numbers = [game.seed, *(number for side in sheet.start for number in attrs.astuple(side))]
    for side in (side for row in sheet.rows for side in row.sides):
        numbers += [side.standing.points, side.adjustment_points]
    if max(map(abs, numbers)) >= 10**MOST_DIGITS:
        raise SpadesError(f"a record cannot hold a seed or score of over {MOST_DIGITS:,} digits")

    first = before_hand(game, 0)
    start = {
        "dealer": first.dealer,
        "standings": [standing.to_dict() for standing in sheet.start],
        "rows": [_start_row(game.rules, row) for row in first.sheet.rows] or None,
        "time_called_at": first.sheet.time_called_at,
        "conceded": first.conceded,
    }
    hands = [_hand(log, sheet.rows) for log in logs if isinstance(log.entries[0], Deal)]
    record: dict[str, Any] = {
        "format": FORMAT,
        **({} if meta is None else {"meta": _plain_meta(meta)}),
        "rules": game.rules.to_dict(),
        "seed": str(game.seed),
        "start": {key: value for key, value in start.items() if value is not None},
        "hands": hands,
    }
    if sheet.time_called_at != first.sheet.time_called_at:
        record["time_called"] = _time_called(logs)
    if game.conceded != first.conceded:
        record["conceded"] = game.conceded
    text = _format_json(record, "") + "\n"
    if len(text) > MOST_BYTES:
        raise SpadesError(f"the record would be over {MOST_BYTES:,} bytes, too long to be read")
    return text


def _to_json(value: Mapping[str, Any], name: str) -> str:
    """A caller's mapping as JSON text."""
    try:
        return json.dumps(dict(value), allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise FormatError(f"{name} must hold only what JSON can: {error}") from None


def _plain_meta(meta: Mapping[str, Any]) -> object:
    """The object as it will be read back, with every key as text."""
    if not isinstance(meta, Mapping):
        raise wrong_type("meta", "a dict", meta)
    text = _to_json(meta, "meta")
    try:
        return json.loads(text, object_pairs_hook=_distinct_keys)
    except FormatError:
        problem = "meta has two keys that are the same as text, such as 1 and '1'"
        raise FormatError(problem) from None


def _hand(log: HandLog, rows: tuple[Row, ...]) -> dict[str, Any]:
    hands, position, stock = log.deal
    hand: dict[str, Any] = {"dealer": log.dealer}
    if stock:
        hand |= {"stock": " ".join(texts(map(card_set, stock))), "draws": _calls(log, DRAWING)}
    else:
        hand["deal"] = texts(map(card_set, hands))
    if position:
        bids = None if NO_BID in position.bids else texts(BIDS[n] for n in position.bids)
        hand["position"] = {"bids": bids} | position.to_dict()
    hand |= {"bidding": _calls(log, BIDDING), "exchange": _calls(log, EXCHANGING)}
    plays = [move for move in log.moves if move.phase == PLAYING]
    tricks = (plays[first : first + len(hands)] for first in range(0, len(plays), len(hands)))
    hand["tricks"] = [
        {"leader": trick[0].seat, "cards": texts(play.action for play in trick)} for trick in tricks
    ]
    is_scored = isinstance(log.entries[-1], Scoring)
    return hand | _score(rows[log.standings.hands]) if is_scored else hand


def _time_called(logs: tuple[HandLog, ...]) -> dict[str, int]:
    """After how many deals time was called and, if it was in the last, after how many actions."""
    number = next(n for n, log in enumerate(logs) if TimeCall() in log.entries)
    place = logs[number].entries.index(TimeCall())
    return {"deals": number + 1, "actions": place - 1} if place else {"deals": number}


def _calls(log: HandLog, phase: int) -> list[list[object]]:
    return [[move.seat, str(move.action)] for move in log.moves if move.phase == phase]


def _start_row(rules: Rules, row: Row) -> dict[str, Any]:
    return to_plain_dict(row, ("bids", "tricks_won")) | bonuses_of(rules, row) | _score(row)


def _score(row: Row) -> dict[str, Any]:
    return rulings_of(row) | {"standings": [side.standing.to_dict() for side in row.sides]}


def _format_json(value: object, margin: str) -> str:
    """Indent JSON, keeping each short value on one line."""
    line = json.dumps(value)
    if len(line) <= _WIDTH or len(margin) > _WIDTH or not isinstance(value, dict | list):
        return line
    inner = margin + "  "
    if isinstance(value, dict):
        items = [f"{json.dumps(key)}: {_format_json(item, inner)}" for key, item in value.items()]
    else:
        items = [_format_json(item, inner) for item in value]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{margin}{line[-1]}"


def load(path: FileLike) -> Game:
    """Read a record from a path or an open file, as :func:`loads` reads its text."""
    with file_contents(path, MOST_BYTES) as data:
        return loads(data)


def load_meta(path: FileLike) -> dict[str, Any] | None:
    """The ``meta`` that :func:`dump` saved with a record, if any. The game is not checked."""
    with file_contents(path, MOST_BYTES) as data:
        return loads_meta(data)


def loads_meta(text: str | bytes | Mapping[str, Any]) -> dict[str, Any] | None:
    """The same from a record's text, as :func:`loads` takes it."""
    record = _parse_record(text)
    return check_type(record["meta"], dict, "meta") if "meta" in record else None


def loads(text: str | bytes | Mapping[str, Any]) -> Game:
    """The game that a record holds, checked move by move. The JSON may be parsed already.

    An illegal move or a wrong score raises :class:`FormatError`, naming the place and the rule.
    """
    return _replay_record(_parse_record(text))


def _parse_record(source: str | bytes | Mapping[str, Any]) -> dict[str, Any]:
    """Parse the JSON, reading ``3.0`` as an integer and refusing duplicate keys."""
    source = _to_json(source, "the record") if isinstance(source, Mapping) else source
    text = decode_text(source, "record", MOST_BYTES)
    try:
        record = json.loads(
            text, object_pairs_hook=_distinct_keys, parse_float=_parse_float, parse_constant=str
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FormatError(f"this is not JSON: {error.msg.lower()}", place) from None
    except RecursionError:
        raise FormatError("the JSON is nested far more deeply than a record is") from None
    except FormatError:
        raise
    except ValueError:
        raise FormatError(f"a number has too many digits; the most is {MOST_DIGITS:,}") from None
    return check_type(record, dict, "a record")


def _distinct_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise FormatError(f"an object has the key {quoted(key)} twice")
        found[key] = value
    return found


def _parse_float(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _replay_record(record: dict[str, Any]) -> Game:
    _check_format(record.get("format"))
    required = ("format", "rules", "seed", "start", "hands")
    check_keys(record, "the record", required, ("time_called", "conceded", "meta"))
    check_type(record.get("meta", {}), dict, "meta")
    with error_location("rules"):
        rules = Rules(**check_keys(record["rules"], "the rules", (), KEYWORDS))
    if not re.fullmatch(rf"-?[0-9]{{1,{MOST_DIGITS}}}", check_type(record["seed"], str, "seed")):
        raise FormatError(f"seed must be a whole number of at most {MOST_DIGITS:,} digits, as text")
    with error_location("start"):
        game = _read_start(rules, int(record["seed"]), record["start"])
    hands, time = check_type(record["hands"], list, "hands"), {}
    if "time_called" in record:
        with error_location("time_called"):
            time = check_keys(record["time_called"], "it", ("deals",), ("actions",))
            if not read_key(time, "deals", partial(read_below, len(hands) + 1)):
                check_keys(time, "a call before any deal", ("deals",))
                game = call_time(game)
    game = _replay_hands(game, hands, time)
    if "conceded" not in record:
        return game
    with error_location("conceded"):
        return concede(game, check_type(record["conceded"], int, "the side"))


def _check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        raise FormatError(f'this is not a record of a game, which has "format": {FORMAT}')
    if number > FORMAT:
        raise FormatError(
            f"the record is in format {quoted(number)}, and this release of spadeslib reads up to "
            f"format {FORMAT}; upgrade spadeslib"
        )


def _read_start(rules: Rules, seed: int, value: object) -> Game:
    start = check_keys(
        value, "start", ("dealer", "standings"), ("rows", "time_called_at", "conceded")
    )
    sheet = score_rows(ScoreSheet(rules, _standings(start)), start, _score_row)
    return new_game(seed=seed, dealer=check_type(start["dealer"], int, "dealer"), start=sheet)


def _score_row(scorer: Scorer, value: object) -> None:
    with error_location(f"hand {len(scorer.rows) + 1}"):
        tally = check_keys(
            value, "a row", ("bids", "tricks_won", "standings"), (*RULINGS, "bonuses")
        )
        bids, tricks_won = _bids_and_tricks(scorer.rules, tally, in_row=True)
        told = check_type(tally.get("bonuses", {}), dict, "bonuses")
        earned = {name: check_list(each, int, quoted(name)) for name, each in told.items()}
        _check_standings(scorer.check_and_add(bids, tricks_won, earned, **_rulings(tally)), tally)


def _replay_hands(game: Game, hands: list[object], time: dict[str, Any]) -> Game:
    rows, past = list(game.sheet.rows), list(hand_logs(game))
    first_deal = 0  # The place in the list of this hand's first deal. Misdeals bring more.
    for count, hand in enumerate(hands, 1):
        is_last = count == len(hands)
        misdeals = count - 1 - first_deal
        again = f", deal {misdeals + 1}" if misdeals else ""
        with error_location(f"hand {len(rows) + 1}{again}"):
            # Scoring copies the history, so only the last hand carries it: the time stays linear.
            game = with_history(game, rows, past) if is_last else with_history(game, [], [])
            its_time = time if time.get("deals") == count else {}
            game = _replay_hand(game, hand, its_time, is_first=not past)
            if not is_last:
                if game.phase not in ("dealing", "over"):
                    raise FormatError("another hand follows, so this one needs its standings")
                rows += game.sheet.rows
                past += hand_logs(game)
                first_deal = count if game.sheet.rows else first_deal
    return game


def _replay_hand(game: Game, value: object, time: dict[str, Any], is_first: bool) -> Game:
    hand = check_keys(value, "a hand", ("dealer",), ("deal", "stock", *_HAND_PARTS))
    check_phase(game, "dealing", "deal")
    if check_type(hand["dealer"], int, "dealer") != game.dealer:
        raise FormatError(f"it is seat {game.dealer}'s deal, not seat {quoted(hand['dealer'])}'s")
    if "position" in hand and not is_first:
        raise FormatError("only a record's first hand can begin at a position")

    waiting, game = game, _begin_hand(game, hand)
    game = _replay_calls(game, hand, "draws", "drawing")
    game = _replay_calls(game, hand, "bidding", "bidding")
    game = _replay_calls(game, hand, "exchange", "exchanging")
    for trick in check_type(hand.get("tricks", []), list, "tricks"):
        with error_location(f"trick {sum(game.tricks_won) + 1}"):
            game = _replay_trick(game, trick)
    if "actions" in time:
        with error_location("time_called"):
            entries = hand_logs(game)[-1].entries
            place = 1 + read_key(time, "actions", partial(read_below, len(entries)))
            game = reduce(redo, (*entries[:place], TimeCall(), *entries[place:]), waiting)
    if "standings" in hand:
        game = score(game, **_rulings(hand))
        _check_standings(game.sheet.rows[-1], hand)
    elif _rulings(hand):
        raise FormatError("a hand with an adjustment, a forfeit or an award needs its standings")
    if time and "actions" not in time:
        with error_location("time_called"):
            check_phase(game, "dealing", "call time between hands")
            game = call_time(game)
    return game


def _begin_hand(game: Game, hand: dict[str, Any]) -> Game:
    if "stock" in hand:
        if "deal" in hand or "position" in hand:
            raise FormatError("a hand that is drawn from a stock has no deal or position")
        return deal(game, stock=check_type(hand["stock"], str, "stock"))
    if "deal" not in hand:
        raise FormatError("a hand lacks the key 'deal', or 'stock' if two seats draw their cards")
    cards = check_list(hand["deal"], str, "deal")
    if "position" not in hand:
        return deal(game, cards)
    given = check_keys(
        hand["position"], "position", ("bids", "tricks_won", "leader", "spades_broken")
    )
    bids, tricks_won = _bids_and_tricks(game.rules, given)
    return position(
        game.rules,
        hands=cards,
        bids=bids,
        tricks_won=tricks_won,
        leader=check_type(given["leader"], int, "leader"),
        spades_broken=check_type(given["spades_broken"], bool, "spades_broken"),
        start=game.sheet,
        dealer=game.dealer,
        seed=game.seed,
    )


def _replay_calls(game: Game, hand: dict[str, Any], name: str, phase: Phase) -> Game:
    for call in check_list(hand.get(name, []), list, name):
        if len(call) != 2:
            raise FormatError(f"each entry of {name} must be a seat and its action")
        seat = check_type(call[0], int, f"a seat in {name}")
        with error_location(f"{name}, seat {quoted(seat)}"):
            action = as_attempt(check_type(call[1], str, "the action"))
            check_phase(game, phase, f"go on with the {name}")
            game = look(game, seat=seat) if action == LOOK else apply(game, action, seat=seat)
    return game


def _replay_trick(game: Game, value: object) -> Game:
    trick = check_keys(value, "a trick", ("leader", "cards"))
    cards = check_list(trick["cards"], str, "cards")
    check_phase(game, "playing", "play a card")
    if game.trick or not 0 < len(cards) <= game.rules.seats:
        raise FormatError("a trick has one card from each seat; only the last may be unfinished")
    if check_type(trick["leader"], int, "leader") != game.turn:
        raise FormatError(f"seat {game.turn} leads, not seat {quoted(trick['leader'])}")
    try:
        for card in cards:
            game = play(game, card)
    except SpadesError:
        with error_location(f"seat {game.turn}"):
            raise
    return game


def _bids_and_tricks(rules: Rules, tally: dict[str, Any], in_row: bool = False) -> tuple[Any, Any]:
    def read(key: str, kind: type) -> list[Any]:
        entry = partial(check_type, kind=kind, name=f"each entry of {key}")
        return list(map(or_pair(entry) if in_row else entry, check_type(tally[key], list, key)))

    is_unbid = tally["bids"] is None and rules.first_hand == "bids_itself"
    return None if is_unbid else read("bids", str), read("tricks_won", int)


def _rulings(hand: dict[str, Any]) -> dict[str, list[int]]:
    return {name: check_list(hand[name], int, name) for name in RULINGS if name in hand}


def _standings(part: dict[str, Any]) -> list[Standing]:
    entries = check_type(part["standings"], list, "standings")
    return [read_standing(e, lambda side, key: check_type(side[key], int, key)) for e in entries]


def _check_standings(row: Row, part: dict[str, Any]) -> None:
    stated = one_each(_standings(part), "standings", sides=len(row.sides))
    for side, (claim, scored) in enumerate(zip(stated, row.sides, strict=True)):
        if claim != scored.standing:
            raise FormatError(
                f"the record gives side {side} {_format_standing(claim)}, but the hand scores "
                f"{scored}, which makes {_format_standing(scored.standing)}"
            )


def _format_standing(standing: Standing) -> str:
    sets = (
        f" with {key} at {quoted(n)}" for key, n in standing.to_dict().items() if key in SET_LIMITS
    )
    return f"{quoted(standing.points)} points and {quoted(standing.bags)} bags{','.join(sets)}"
