"""How release_0_1_0.json was made. That file is never edited or made again.

With the source of commit b2d1da2 unpacked in RELEASE, this prints it:

    PYTHONPATH=RELEASE/src python tests/compatibility/capture.py
"""

import json
from random import Random

from transcripts import after_step, digests, first_state, simulated_counts, states_of, transcript

import spadeslib as sp

CASES = 51
# Most presets have no double nil, and so no looks and no exchange.
BASES = [*sp.PRESETS.values(), *[sp.Rules(), sp.Rules(exchange_after="any_nil")] * 4]
NUMBERS = {
    "double_nil_deficit": [50, 100],
    "min_team_bid": [2, 4, 6],
    "max_team_bid": [8, 13],
    "exchange_cards": [0, 1, 2, 6],
    "nil_value": [0, 50],
    "double_nil_value": [100, 400],
    "set_penalty": [0, 5],
    "bag_value": [-10, 0],
    "bag_limit": [None, 2, 5],
    "bag_penalty": [0, 50],
    "boston_bonus": [200],
    "target": [50, 250],
    "losing_score": [-100, -200],
    "max_hands": [1, 2],
}


def drawn_rules(preset, rng):
    """What differs from the defaults: the preset's options, and others at random."""
    while True:
        options = {n: v for n, v in preset.to_dict().items() if v != sp.OPTIONS[n].default}
        for name, option in sp.OPTIONS.items():
            if name not in options and rng.random() < 0.3:
                values = NUMBERS.get(name) or option.choices or [not option.default]
                options[name] = rng.choice([value for value in values if value != option.default])
        try:
            sp.Rules(**options)
        except sp.RulesError:
            continue
        return options


def drawn_step(game, rng):
    if game.phase == "dealing":
        return "deal"
    if game.phase == "scoring":
        points = ",".join(str(rng.randint(-50, 50)) for _ in range(game.rules.sides))
        return rng.choice(["score", "score", f"score:{points}"])
    waiting = [seat for seat, down in enumerate(game.face_down) if down and seat != game.turn]
    if waiting and rng.random() < 0.3:
        return f"look:{rng.choice(waiting)}"
    actions = sp.legal_actions(game)
    if game.phase == "bidding" and rng.random() < 0.8:
        actions = actions[:5]  # Low bids are sometimes made, and nil may earn an exchange.
    return str(rng.choice(actions)).replace(" ", "_")


def drawn_position(case, rng):
    game, tricks = first_state(case), rng.randrange(12)
    while game.phase != "playing" or len(game.tricks) < tricks:
        game = after_step(game, drawn_step(game, rng))
    return {
        "hands": list(map(str, game.hands)),
        "bids": list(map(str, game.bids)),
        "tricks_won": game.tricks_won,
        "leader": game.turn,
        "spades_broken": game.spades_broken,
    }


def drawn_case(number):
    rng = Random(number)
    options = drawn_rules(BASES[number % len(BASES)], rng)
    rules = sp.Rules(**options)
    case = {
        "rules": options,
        "seed": rng.choice([number, -number, rng.getrandbits(80)]),
        "dealer": rng.choice([None, rng.randrange(rules.seats)]),
        "start": [
            [rng.randint(-90, 150), rng.randrange(rules.bag_limit or 12)]
            for _ in range(rules.sides)
        ],
    }
    if number % 4 == 3:
        case["dealer"] = first_state(case).dealer
        case["position"] = drawn_position(case, rng)
    game, steps, length = first_state(case), [], rng.randint(60, 100)
    while len(steps) < length and not game.is_over:
        steps.append(drawn_step(game, rng))
        game = after_step(game, steps[-1])
    case["steps"] = " ".join(steps)
    if number % 5 < 2:
        case["record"] = json.loads(sp.dumps(game))
    arguments = {"games": rules.sides, "seed": number, "rotate": number % 2 == 0}
    case["simulation"] = arguments | {"abandon_after": 4}
    case["counts"] = simulated_counts(options, case["simulation"])
    return case


def note_keys(value, keys):
    if isinstance(value, dict):
        for key, item in value.items():
            note_keys(item, keys.setdefault(key, {}))
    elif isinstance(value, list):
        for item in value:
            note_keys(item, keys)


if __name__ == "__main__":
    cases = [drawn_case(number) for number in range(CASES)]
    transcripts = [transcript(states_of(case)) for case in cases]
    keys = {}
    note_keys(transcripts, keys)
    lines = [
        json.dumps(case | {"digests": digests(found, keys)}, separators=(",", ":"))
        for case, found in zip(cases, transcripts, strict=True)
    ]
    print(f'{{"keys": {json.dumps(keys)}, "cases": [', ",\n".join(lines), "]}", sep="\n")
