"""The time to read, and to replay, games of 100, 1,000 and 10,000 hands; and to validate."""

import tempfile
import timeit
from functools import partial
from pathlib import Path

from timing import machine

import spadeslib as sp

RULES = sp.Rules(target=1_000_000)
HEADER = ",".join(f"{name} {kind}" for name in "NESW" for kind in ("bid", "tricks"))
play = partial(sp.play_out, bots="random", seed=1)


def seconds(work, repeat=3):
    return min(timeit.repeat(work, "gc.enable()", number=1, repeat=repeat))


def big_contract(game):
    sides = sp.score(game).sheet.rows[-1].sides
    return [150 * (side.contract >= 8 and not side.is_set) for side in sides]


def report_history(game):
    hands, start, dealt = len(game.sheet.rows), sp.new_game(RULES, seed=1), sp.deal(game)
    for name, work, count, unit in [
        ("play_out", partial(play, start, abandon_after=hands), hands, "hand"),
        # Making more lists sets off any collection of garbage that the states have made due.
        ("replay", lambda: [sp.replay(game), *([] for _ in range(9))], hands, "hand"),
        ("events", partial(sp.events, start, game), hands, "hand"),
        ("events of one move", partial(sp.events, dealt, sp.look(dealt)), 1, "call"),
        ("undo", partial(sp.undo, game), 1, "call"),
    ]:
        print(f"    {name}: {seconds(work) / count * 1e6:.0f} us a {unit}")


def report_advice():
    """Time a hint on the opening lead, and one at each of the leader's choices, in Python."""
    hand = sp.replay(play(sp.new_game("short", seed=7, dealer=3), until="hand"))
    views = [sp.view(game, 0) for game in hand if game.turn == 0 and len(sp.legal_plays(game)) > 1]
    advise = partial(sp.advise, seed=1, engine="python")
    for rollouts in (1, 400, 2_000):
        took = seconds(partial(advise, views[0], rollouts=rollouts), repeat=1)
        print(f"A hint on the opening lead, with {rollouts:,} rollouts: {took:.1f} s")
    took = seconds(lambda: [advise(view, rollouts=50) for view in views], repeat=1)
    print(f"A review of {len(views)} plays, with 50 rollouts: {took:.1f} s")


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        for hands in (100, 1_000, 10_000):
            game = play(sp.new_game(RULES, seed=1), abandon_after=hands)
            lines = [
                ",".join(map("{},{}".format, row.bids, row.tricks_won))
                + "".join(f",{side.standing.points}" for side in row.sides)
                for row in game.sheet.rows
            ]
            path = Path(folder, "sheet.csv")
            path.write_text("\n".join([f"{HEADER},Us total,Them total", *lines]))
            record = seconds(partial(sp.loads, sp.dumps(game))) / hands
            sheet = seconds(partial(sp.load_sheet, path, RULES)) / hands
            print(f"{hands:,} hands: record {record * 1e6:.0f}, sheet {sheet * 1e6:.0f} us a hand")
            report_history(game)
    sp.warm_up()
    for preset, options in [
        *((preset, {}) for preset in sp.PRESETS),
        ("standard", {"adjust": big_contract}),
        ("short", {"engine": "python", "games": 15}),
    ]:
        took = seconds(partial(sp.validate, preset, **options), repeat=1)
        print(f"validate({preset!r}, {', '.join(options)}): {took:.1f} s")
    report_advice()
