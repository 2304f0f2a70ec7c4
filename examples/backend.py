"""A backend for a chat bot: handlers that keep nothing, with only JSON between moves.

Seat 0 is a person. The other seats are robots, in a second process that is sent only views.
"""

import json
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import spadeslib as sp

PERSON = 0
SECONDS_PER_TURN = 60


def choose(view_json: str) -> str:
    """The robot: a view's JSON in, and an action's text out."""
    view = sp.View.from_dict(json.loads(view_json))
    return str(sp.bots.HeuristicBot()(view, random.Random()))


def save(game: sp.Game, now: float) -> str:
    """A table, as a database would keep it. Its record has every hand, so no player may see it."""
    return json.dumps({"record": sp.dumps(game), "deadline": now + SECONDS_PER_TURN})


def handle(table: str, request: str, now: float, robot: Callable[[str], str]) -> tuple[str, str]:
    """Answer the person's request, or a timer's. Return the table to keep and the reply to send."""
    stored, asked = json.loads(table), json.loads(request)
    before = game = sp.loads(stored["record"])

    def let_robot_move(game: sp.Game) -> sp.Game:
        action = robot(json.dumps(sp.view(game, game.turn).to_dict()))
        return sp.advance(sp.apply(game, action))

    try:
        match asked:
            case {"do": "move", "action": str(action)}:
                game = sp.advance(sp.apply(game, action, seat=PERSON))
            case {"do": "concede"}:
                game = sp.concede(game, game.rules.side_of(PERSON))
            case {"do": "tick"}:
                if game.turn == PERSON and now >= stored["deadline"]:
                    game = let_robot_move(game)
            case _:
                return table, json.dumps({"error": "ask to move, concede or tick"})
    except sp.SpadesError as error:
        return table, json.dumps({"error": str(error)})

    while game.turn not in (PERSON, None):
        game = let_robot_move(game)
    reply = {
        "events": [event.to_dict() for event in sp.events(before, game)],
        "view": sp.view(game, PERSON).to_dict(),
    }
    return (table if game is before else save(game, now)), json.dumps(reply)


class Chat:
    """The person's side, which knows only the replies. It also stands in for the database."""

    view: sp.View

    def __init__(self, robot: Callable[[str], str]) -> None:
        # For real play leave out the seed.
        game = sp.advance(sp.new_game("short", seed=7, dealer=3))
        self.table, self.robot, self.now = save(game, 0), robot, 0.0
        self.send(do="tick")

    def send(self, **request: Any) -> None:
        """Make a request, and print what comes of it."""
        self.table, text = handle(self.table, json.dumps(request), self.now, self.robot)
        reply = json.loads(text)
        if "error" in reply:
            print("Refused:", reply["error"])
            return
        self.view = sp.View.from_dict(reply["view"])
        for event in reply["events"]:
            print(" ", sp.Event.from_dict(event))


def main() -> None:
    """Play a hand with one bad move and one slow turn, and then concede."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as robots:
        chat = Chat(lambda view_json: robots.submit(choose, view_json).result())
        chat.send(do="move", action="AS")
        print("Your hand:", *chat.view.rules.ranked(chat.view.hand or ()))

        print("Your turn times out, so a robot bids for you.")
        chat.now += SECONDS_PER_TURN
        chat.send(do="tick")

        while not chat.view.sheet.rows:
            chat.send(do="move", action=str(chat.view.legal_actions[0]))
        print("The last trick was", chat.view.last_trick)
        chat.send(do="concede")
        print(f"Side {chat.view.conceded} conceded, and side {chat.view.winning_side} won.")


if __name__ == "__main__":
    main()
