"""The web table, through its sockets."""

import json
import re
import socket
import time

import pytest
from helpers.errors import assert_states
from helpers.server import ROOT, SEED, Client, Server
from websockets.exceptions import ConnectionClosed, InvalidStatus

import spadeslib as sp


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table"), message_burst=1000) as running:
        yield running


@pytest.fixture
def paused_server(tmp_path):
    """Its robots wait for longer than any test, so a seat that they take keeps its cards."""
    with Server(tmp_path, pause=600) as running:
        yield running


def started(server, **order):
    table = server.open_table(**order)
    host = Client(server, table, table["token"])
    host.send(type="start")
    host.until(lambda scene: scene["has_started"])
    return table, host


def lobby(server):
    return [table["id"] for table in server.request("GET", "/api/lobby").json()["tables"]]


def test_the_tests_servers_deal_every_table_from_one_seed(server, paused_server):
    expected = sp.view(sp.deal(sp.new_game("short", seed=SEED, dealer=3)), 0).to_dict()["hand"]
    for running in (server, server, paused_server):
        _, host = started(running, preset="short")
        with host:
            assert host.view["hand"] == expected


def test_only_public_tables_are_listed(server):
    public, *others = (
        server.open_table(**o) for o in ({"public": True}, {}, {"public": True, "practice": True})
    )
    assert public["id"] in lobby(server)
    assert not {table["id"] for table in others} & set(lobby(server))


@pytest.mark.parametrize(
    ("preset", "mode"),
    [
        ("standard", "cutthroat"),
        ("joker_deuce", "individual"),
        ("whiz", "partnership"),
        ("tournament", "partnership"),
        ("two_handed", "two_handed"),
    ],
)
def test_the_creator_plays_first_and_robots_fill_the_rest(server, preset, mode):
    _, host = started(server, preset=preset, mode=mode)
    with host:
        assert (host.view["turn"], host.view["rules"]["mode"]) == (0, mode)
        while not host.view["sheet"]["rows"]:
            host.move()
        assert [seat["is_robot"] for seat in host.scene["seats"]][:2] == [False, True]


def test_every_preset_is_explained_and_opens_with_an_end_in_each_mode_offered(server):
    offered = server.request("GET", "/api/lobby").json()
    assert all(offered["about"][name] for name in sp.PRESETS)
    assert offered["suitable_modes"]["suicide"] == ["partnership"]
    assert offered["suitable_modes"]["cutthroat"] == ["cutthroat"]
    for preset, modes in offered["suitable_modes"].items():
        assert modes[0] == offered["presets"][preset]
        for mode in modes:
            _, host = started(server, preset=preset, mode=mode)
            with host:
                assert (host.view["rules"]["mode"], host.view["rules"]["max_hands"]) == (mode, 30)


def test_a_table_that_the_rules_or_its_kind_forbid_is_refused(server):
    assert "needs partners" in server.open_table(preset="suicide", mode="cutthroat")["message"]
    assert "Only a practice table" in server.open_table(see_cards=True)["message"]
    _, host = started(server)
    with host:
        assert "Only a practice table" in host.refusal(type="see_cards", on=True)


def test_a_client_is_sent_its_own_view_and_no_more(server):
    table, host = started(server, preset="short")
    with host, Client(server, table) as spectator:
        mine = set(host.view["hand"])
        for client, allowed in ((host, mine), (spectator, set())):
            scene = json.loads(json.dumps(client.scene))
            assert set(scene["view"].pop("unseen")) == set(map(str, sp.Rules().cards)) - allowed
            assert set(re.findall(r'"([2-9TJQKA][SHDC])"', json.dumps(scene))) == allowed
            assert not re.search("seed|token", json.dumps(client.received))
        assert_states(spectator.refusal(type="move", move="3", moves=0), "Take a seat")


def test_the_stock_and_the_other_seats_draws_are_never_sent(server):
    table, host = started(server, preset="two_handed")
    with host, Client(server, table) as spectator:
        while host.view["phase"] == "drawing" and len(host.view["hand"]) < 13:
            host.move()
        spectator.until(lambda scene: scene["view"]["phase"] == "bidding")
        mine = {*host.view["hand"], *host.view["discards"]}
        for client, allowed in ((host, mine), (spectator, set())):
            for scene in client.received:
                unseen = scene["view"].pop("unseen")
                assert len(unseen) >= 52 - len(allowed) or not scene["has_started"]
            assert set(re.findall(r'"([2-9TJQKA][SHDC])"', json.dumps(client.received))) == allowed


def sit(client, seat, name):
    client.send(type="sit", seat=seat, name=name)
    token = client.next("seated")["token"]
    client.until(lambda scene: scene["seat"] == seat)
    return token


def leave(client):
    client.send(type="leave")
    client.until(lambda scene: scene["seat"] is None)


def test_someone_who_leaves_gets_back_only_their_own_cards_and_stays_on_the_pad(paused_server):
    _, host = started(paused_server, preset="short")
    with host:
        cards = host.view["hand"]
        assert "not free" in host.refusal(type="sit", seat=1, name="North")
        leave(host)
        assert host.scene["seats"][0]["pad_name"] == "North"
        sit(host, 0, "Again")
        assert (host.view["hand"], host.scene["seats"][0]["pad_name"]) == (cards, "North / Again")
        leave(host)
        sit(host, 1, "Again")
        assert host.view["hand"] is None


@pytest.mark.parametrize("preset", ["short", "two_handed"])
def test_a_newcomer_learns_nothing_of_the_hand_in_play(paused_server, preset):
    table, host = started(paused_server, preset=preset)
    with host, Client(paused_server, table) as second:
        host.move()
        second.until(lambda scene: scene["view"]["turn"] == 1)
        public = second.view
        for seat in [*range(1, len(public["bids"]))] * 2:  # To have sat there gives no right.
            token = sit(second, seat, "Spy")
            with Client(paused_server, table, token) as reloaded:
                assert (reloaded.view, reloaded.scene["hand"]) == (public, [])
                assert "until the next deal" in reloaded.refusal(type="why_not", move="3")
            for message in ({"type": "move", "move": "AS", "moves": 0}, {"type": "concede"}):
                assert "until the next deal" in second.refusal(**message)
            leave(second)
        assert "hand_changed" not in json.dumps(second.received)
        assert not any(message.get("hand") for message in second.received)
        assert "Spy" not in [seat["pad_name"] for seat in second.scene["seats"]]


def test_a_robot_plays_for_a_newcomer_until_the_next_deal_even_over_a_restart(tmp_path):
    with Server(tmp_path, message_burst=1000) as server:
        table, host = started(server, preset="short")
        with host, Client(server, table) as late, Client(server, table) as later:
            token = sit(late, 1, "Late")
            assert "not free" in later.refusal(type="sit", seat=1, name="Later")
        server.kill()
        with (
            Client(server.start(), table, table["token"]) as host,
            Client(server, table, token) as late,
        ):
            assert (late.view["hand"], late.scene["seats"][1]["is_robot"]) == (None, True)
            while not host.view["sheet"]["rows"]:
                host.move() if host.view["legal_actions"] else host.next("scene")
            late.until(lambda scene: scene["view"]["hand"])
            assert (len(late.view["sheet"]["rows"]), len(late.view["hand"])) == (1, 13)
            late.move()
            assert not late.scene["seats"][1]["is_robot"]


@pytest.mark.parametrize("has_started", [False, True])
def test_someone_whose_socket_has_just_closed_keeps_their_seat(server, has_started):
    table = server.open_table(preset="short")
    with Client(server, table, table["token"]) as host:
        with Client(server, table) as guest:
            sit(guest, 1, "East")
            if has_started:
                host.send(type="start")
                guest.until(lambda scene: scene["has_started"])
        host.until(lambda scene: scene["seats"][1]["is_away"])
        assert not host.scene["seats"][1]["may_replace"]
        assert_states(host.refusal(type="replace", seat=1), "East", "keeps that seat")


def test_the_others_go_on_without_an_absent_host_or_an_idle_player(tmp_path):
    with Server(tmp_path, patience_seconds=0.3) as server:
        table = server.open_table(preset="two_handed", public=True)
        with Client(server, table) as guest:
            guest.send(type="sit", seat=1, name="South")
            guest.until(lambda scene: scene["may_start"])
            assert_states(guest.refusal(type="replace", seat=0), "North", "keeps", "seat")
            guest.send(type="start")
            guest.until(lambda scene: scene["has_started"])
            with Client(server, table, table["token"]) as host:
                guest.move()
                guest.until(lambda scene: scene["seats"][0]["may_replace"])
                guest.send(type="replace", seat=0)
                host.until(lambda scene: scene["view"]["hand"])
                assert host.scene["seats"][0]["is_robot"]
                host.send(type="sit", seat=0, name="North")
                host.until(lambda scene: not scene["seats"][0]["is_robot"])
                assert table["id"] in lobby(server)
        while table["id"] in lobby(server):
            time.sleep(0.1)
        for token, count in ((table["token"], 1), ("another", 0)):
            headers = {"X-Seats": f"{table['id']}:{token} old:token"}
            answer = server.request("GET", "/api/lobby", headers=headers).json()
            assert (len(answer["yours"]), answer["expired"]) == (count, ["old"])


def test_a_public_address_is_served_and_scripts_keep_their_type(tmp_path):
    server = Server(tmp_path, flags=["--public-url", "https://Spades.invalid:443/"], tables=9)
    server.command[2] = (
        "import mimetypes; mimetypes.add_type('text/plain', '.js')" + server.command[2]
    )
    with server:
        script = server.request("GET", "/static/main.js", headers={"Host": "spades.invalid"})
        assert script.headers["content-type"].startswith("text/javascript")
        # A proxy passes on the public name, or else sends the address that it connects to.
        for host in ("spades.invalid", "Spades.invalid:443", "localhost:8000", "127.0.0.1:8000"):
            headers = {"Host": host, "Origin": "https://spades.invalid"}
            opened = server.request("POST", "/api/tables", json={"name": "x"}, headers=headers)
            assert opened.status_code == 201
        assert server.request("GET", "/", headers={"Host": "other.invalid"}).status_code == 400
        table = server.open_table()
        Client(server, table, origin="https://spades.invalid").socket.close()
        with pytest.raises(InvalidStatus, match="403"):
            Client(server, table, origin="https://other.invalid")
    with pytest.raises(RuntimeError, match="needs an address with no path"):
        Server(tmp_path, flags=["--public-url", "spades.invalid"]).start()


def test_pages_and_scripts_are_checked_again_on_each_visit(server):
    for path in ("/", "/t/any", "/static/main.js", "/static/page.css"):
        assert server.request("GET", path).headers["cache-control"] == "no-cache"


def test_a_client_that_goes_during_a_post_logs_no_traceback(server):
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(
            b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
        )
        server.open_table()
    server.open_table()
    assert "Traceback" not in server.log.read_text()


def test_only_a_game_between_two_sides_can_be_conceded(server):
    _, host = started(server, preset="cutthroat")
    with host:
        assert_states(host.refusal(type="concede"), "two sides")


def test_asking_why_not_gives_the_librarys_reason_and_makes_no_move(tmp_path):
    game = sp.look(sp.deal(sp.new_game(seed=7, dealer=3)))
    server = Server(tmp_path).save(game, ["Ann", "Bo", "Cy", "Di"])
    with server, Client(server, {"id": "saved"}, "Ann") as ann:
        ann.send(type="why_not", move="3")
        assert ann.refusal(type="why_not", move="double nil") == (
            "Ann has seen their cards, which gives up double nil; they may bid 1 to 13 or nil"
        )
        assert len(ann.received) == 2


def test_both_people_of_a_side_must_agree_to_concede(tmp_path):
    server = Server(tmp_path).save(sp.deal(sp.new_game(seed=7)), ["Ann", "Bo", "Cy", "Di"])

    def is_over_after(name, **message):
        with Client(server, {"id": "saved"}, name) as person:
            person.send(type="concede", **message)
            person.send(type="ping")
            person.next("pong")
            return person.scene["is_over"]

    with server:
        assert not any(is_over_after(name) for name in ("Ann", "Ann", "Bo"))
        assert not is_over_after("Ann", on=False)
        assert not is_over_after("Cy")
        server.kill()
        server.start()
        assert is_over_after("Ann")


@pytest.mark.parametrize("has_started", [False, True])
def test_a_name_is_not_given_to_someone_else_once_its_owner_has_left(paused_server, has_started):
    table = paused_server.open_table(preset="short")
    host = Client(paused_server, table, table["token"])
    with host, Client(paused_server, table) as first, Client(paused_server, table) as second:
        sit(first, 1, "Sam")
        if has_started:
            host.send(type="start")
            first.until(lambda scene: scene["has_started"])
        leave(first)
        sit(second, 1, "Sam")
        sit(first, 2, "Sam")
        assert first.scene["names"] == ["North", "Sam 2", "Sam", None]


def test_a_line_of_chat_that_is_sent_again_is_said_once(server):
    _, host = started(server)
    with host:
        for text, remarks in (("one", 0), ("one", 0), ("two", 1)):
            host.send(type="chat", text=text, remarks=remarks)
        host.until(lambda scene: scene["remarks"] == 2)
        assert [text for _, text in host.scene["chat"]] == ["one", "two"]


@pytest.mark.parametrize("level", ["beginner", "heuristic"])
def test_robots_play_at_the_tables_level(server, level):
    table = server.open_table(practice=True, preset="short", level=level)
    game = sp.deal(sp.new_game(sp.PRESETS["short"].replace(max_hands=30), seed=SEED, dealer=0))
    first_legal = lambda view, _rng: view.legal_actions[0]  # noqa: E731
    rows = {
        name: sp.play_out(game, [first_legal, *[name] * 3], seed=1, until="hand").sheet.rows
        for name in ("beginner", "heuristic")
    }
    assert rows["beginner"] != rows["heuristic"]
    with Client(server, table, table["token"]) as learner:
        while not learner.view["sheet"]["rows"]:
            learner.move()
        assert sp.View.from_dict(learner.view).sheet.rows == rows[level]
    assert "no such robots" in server.open_table(level="search")["message"]


def test_a_practice_table_is_its_owners_alone(server):
    table = server.open_table(practice=True, see_cards=True)
    with Client(server, table, table["token"]) as owner:
        assert (owner.view["dealer"], len(owner.scene["open_hands"])) == (0, 4)
    with pytest.raises(ConnectionClosed, match="someone else's"):
        Client(server, table, "a guess")


def test_bad_messages_double_clicks_and_moves_out_of_turn_change_nothing(server):
    table = server.open_table(preset="short")
    with Client(server, table, table["token"]) as host, Client(server, table) as guest:
        assert_states(guest.refusal(type="sit", seat=0, name="East"), "seat", "not free")
        guest.send(type="sit", seat=1, name="East")
        guest.next("seated")
        assert "Only the host" in guest.refusal(type="start")
        host.send(type="start")
        host.until(lambda scene: scene["has_started"])

        assert_states(guest.refusal(type="move", move="3", moves=0), "North's turn")
        for junk in ("", "{", "[]", "[" * 1900, b"\x00", '{"type": 1}', '{"type": "move"}'):
            host.socket.send(junk)
            host.next("refused")
        for message in (
            {"type": "replace", "seat": -1},
            {"type": "chat", "text": "\ud800"},
            {"type": "hint"},
        ):
            host.refusal(**message)
        assert "not an action" in host.refusal(type="move", move="<b>", moves=0)
        for _ in range(2):
            host.send(type="move", move="3", moves=0)
        host.send(type="chat", text="done")
        host.until(lambda scene: scene["chat"])
        assert (host.view["bids"], host.scene["moves"]) == (["3", None, None, None], 1)
        assert host.received[-2]["type"] == "scene"


def test_a_robot_takes_over_from_someone_who_has_gone_until_they_return(tmp_path):
    server = Server(tmp_path, patience_seconds=0.3)
    with server, Client(server, table := server.open_table(preset="short")) as guest:
        sit(guest, 2, "South")
        with Client(server, table, table["token"]) as host:
            host.send(type="start")
            guest.until(lambda scene: scene["has_started"])
            host.move()
            assert_states(guest.refusal(type="replace", seat=0), "North", "still here")
        guest.until(lambda scene: scene["seats"][0]["may_replace"])
        guest.send(type="replace", seat=0)
        guest.move()
        guest.until(lambda scene: scene["view"]["trick"])
        with Client(server, table, table["token"]) as host:
            assert (len(host.view["hand"]), host.scene["seats"][0]["is_robot"]) == (12, False)
            leave(host)
            seats = host.scene["seats"]
            assert (seats[0]["is_robot"], seats[2]["is_host"]) == (True, True)


def test_other_origins_and_hosts_are_refused(server):
    table = server.open_table()
    with pytest.raises(InvalidStatus, match="403"):
        Client(server, table, origin="http://other.invalid")
    Client(server, table, origin=server.url).socket.close()
    foreign = server.request("POST", "/api/tables", json={"name": "x"}, headers={"Origin": "null"})
    assert foreign.status_code == 403
    assert server.request("GET", "/", headers={"Host": "other.invalid"}).status_code == 400


def test_the_limits_on_size_rate_sockets_and_tables(tmp_path):
    with Server(tmp_path, tables=1, sockets_a_seat=1) as server:
        table = server.open_table()
        assert "Every table is taken" in server.open_table()["message"]
        assert server.request("POST", "/api/tables", content="x" * 3000).status_code == 413
        with Client(server, table, table["token"]) as host:
            with pytest.raises(ConnectionClosed, match="Too many windows"):
                Client(server, table, table["token"])
            with pytest.raises(ConnectionClosed, match="1009"):
                host.refusal(type="chat", text="x" * 3000)
        with (
            Client(server, table) as flooder,
            pytest.raises(ConnectionClosed, match="Too many messages"),
        ):
            [flooder.refusal(type="start") for _ in range(1000)]


def test_an_idle_table_expires_for_good(tmp_path):
    with Server(tmp_path, idle_seconds=1) as server:
        table = server.open_table(public=True)
        while table["id"] in lobby(server):
            time.sleep(0.1)
    with Server(tmp_path) as server, pytest.raises(ConnectionClosed, match="no such table"):
        Client(server, table, table["token"])


def test_an_acknowledged_move_survives_kill_9(tmp_path):
    with Server(tmp_path, message_burst=1000) as server:
        table, host = started(server)
        with host:
            while not host.view["sheet"]["rows"] or not host.view["tricks"]:
                host.move()
            if not host.view["legal_actions"]:
                host.until(lambda scene: scene["view"]["legal_actions"])
            server.kill()
        with Client(server.start(), table, table["token"]) as back:
            assert (back.view, back.scene["moves"]) == (host.view, host.scene["moves"])
            back.move()
        assert table["token"].encode() not in b"".join(
            path.read_bytes() for path in tmp_path.glob("tables*")
        )


def test_a_thinking_robot_blocks_no_other_table(tmp_path):
    server = Server(tmp_path, message_burst=1000)
    stuck_alone = """
table.LEVELS["heuristic"] = lambda view, rng, bot=table.LEVELS["heuristic"]: (
    __import__("time").sleep(600) if view.rules.mode == "individual" else bot(view, rng))
table.main()"""
    server.command[2] = server.command[2].replace("table.main()", stuck_alone)
    with server:
        (_, stuck), (_, other) = (started(server, preset=name) for name in ("individual", "short"))
        with stuck, other:
            stuck.move()
            for _ in range(3):
                other.move()
            assert other.view["tricks"]


def test_the_table_and_the_command_line_use_only_the_public_interface():
    for folder in ("examples", "src/spadeslib/cli"):
        source = "".join(path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py"))
        assert set(re.findall(r"\bsp\.(\w+)", source)) <= {*sp.__all__, "__version__"}
        assert set(re.findall(r"from (spadeslib\S*|\.\.\S*) import", source)) <= {
            "spadeslib.bots",
            "..support.extras",
        }
        assert not re.findall(r"(?<!self)\._[a-z]\w+", source)
