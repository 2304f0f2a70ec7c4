"""Sending values as JSON, and finding the parts of it to damage."""

import json

import spadeslib as sp

JUNK = [None, True, -1, 0, 1, 2, 3, 4, 13, 10**30, 1.5, "", "nil", "blind 6", "BJ", "x", [], {}]


def sent(value):
    return json.loads(json.dumps(value.to_dict()))


def assert_round_trip(game, seats):
    for seat in seats:
        seen = sp.view(game, seat)
        rebuilt = sp.View.from_dict(sent(seen))
        assert (rebuilt, hash(rebuilt), rebuilt.to_dict()) == (seen, hash(seen), seen.to_dict())


def places(value):
    """Every container in the JSON, with each of its keys."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])
