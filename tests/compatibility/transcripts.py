"""Playing a captured case again through the public interface, and digesting what it shows."""

import hashlib
import json
from collections import defaultdict

import spadeslib as sp
from spadeslib import rl

CARDS = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"] + ["LJ", "BJ"]
BIDS = ["nil", "double nil", *range(1, 20)]
SIMULATION_COUNTS = ["games", "hands", "wins", "draws", "unfinished", "wins_by_first_dealer"]
SIDE_COUNTS = [
    "wins", "points", "contracts", "sets", "nils", "nils_made", "double_nils", "double_nils_made",
    "bags", "bag_penalties",
]  # fmt: skip


def first_state(case):
    rules = sp.Rules(**case["rules"])
    start = [sp.Standing(*standing) for standing in case["start"]]
    common = {"seed": case["seed"], "dealer": case["dealer"], "start": start}
    if "position" in case:
        return sp.position(rules, **case["position"], **common)
    return sp.new_game(rules, **common)


def after_step(game, step):
    """A step is ``deal``, ``score``, ``score:5,0``, a look such as ``look:2``, or an action."""
    match step.split(":"):
        case ["deal"]:
            return sp.deal(game)
        case ["score"]:
            return sp.score(game)
        case ["score", points]:
            return sp.score(game, adjust=list(map(int, points.split(","))))
        case ["look", seat]:
            return sp.look(game, seat=int(seat))
    return sp.apply(game, step)


def states_of(case):
    states = [first_state(case)]
    for step in case["steps"].split():
        states.append(after_step(states[-1], step))
    return states


def reason(function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except sp.IllegalActionError as error:
        return error.reason
    return None


def reasons(game, seen, number):
    """Why a sample of attempts is refused. The sample changes with the step's number."""
    held = list(game.hands[game.turn or 0])
    cards = [CARDS[number % 54], *held[number % 3 :: 3]]
    bids = BIDS if game.phase == "bidding" else [BIDS[number % len(BIDS)]]
    return [
        [reason(sp.apply, game, action) for action in ["look", *bids, *cards]],
        [reason(sp.bid, game, bid) for bid in bids],
        [sp.why_not(seen, action) for action in ("look", bids[0], cards[0])],
        reason(sp.play, game, cards[-1], seat=seen.seat),
        reason(sp.pass_cards, game, held[: number % 7]),
        reason(sp.look, game, seat=seen.seat),
        [reason(step, game) for step in (sp.deal, sp.score)],
    ]


def transcript(states):
    """By aspect, what each state shows. The seats and a spectator take turns to view it."""
    found = defaultdict(list)
    for number, game in enumerate(states):
        viewers = [*range(game.rules.seats), None]
        seen = sp.view(game, viewers[number % len(viewers)])
        observed = rl.observation(seen)
        found["hands"].append(list(map(str, game.hands)))
        found["actions"].append(list(map(str, sp.legal_actions(game))))
        found["views"].append(seen.to_dict())
        found["reasons"].append(reasons(game, seen, number))
        found["observations"].append(
            [observed["observation"].tolist(), observed["action_mask"].nonzero()[0].tolist()]
        )
    # Under its kind, so that a kind which the release lacked is left out like any new key.
    found["events"] = [{event.kind: event.to_dict()} for event in sp.events(states[0], states[-1])]
    return found


def with_keys(value, keys):
    """The value with only the keys in the tree ``keys``, which passes through lists."""
    if isinstance(value, dict):
        return {key: with_keys(value[key], keys[key]) for key in value if key in keys}
    if isinstance(value, list) and keys:
        return [kept for item in value if (kept := with_keys(item, keys)) != {}]
    return value


def digests(found, keys):
    texts = {name: json.dumps(with_keys(found[name], keys[name]), sort_keys=True) for name in keys}
    return {name: hashlib.sha256(text.encode()).hexdigest()[:12] for name, text in texts.items()}


def simulated_counts(rules, arguments):
    summary = sp.simulate(sp.Rules(**rules), "random", engine="python", **arguments).to_dict()
    sides = [[side[name] for name in SIDE_COUNTS] for side in summary["sides"]]
    return [*(summary[name] for name in SIMULATION_COUNTS), sides]
