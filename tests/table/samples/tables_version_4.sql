PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE moves (
        number INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL, move TEXT NOT NULL, made REAL NOT NULL
    );
INSERT INTO "moves" VALUES(1,'sample',1,'3',1.79874629269903278348e+09);
CREATE TABLE tables (
        id TEXT PRIMARY KEY, details TEXT NOT NULL, record TEXT NOT NULL, touched REAL NOT NULL
    );
INSERT INTO "tables" VALUES('sample','{"id": "sample", "preset": "short", "seats": [{"name": "Zo\u00eb", "token_hash": "3c469e9d6c5875d37a43f353d4f88e61fcf812c66eee3457465a40b0da4153e0", "is_host": true, "is_replaced": false, "is_waiting": false, "concedes": true, "moves": 1, "remarks": 0}, {"name": "Ann", "token_hash": "d9298a10d1b0735837dc4bd85dac641b0f3cef27a47e5d53a54f2f3f5b2fcffa", "is_host": false, "is_replaced": false, "is_waiting": true, "concedes": false, "moves": 0, "remarks": 0}, {"name": "Cy", "token_hash": "b1e99324505bd32da0e1f85dcf5e19a09db0481e8a15f62c41eb320304a8e927", "is_host": false, "is_replaced": false, "is_waiting": false, "concedes": false, "moves": 0, "remarks": 0}, null], "is_public": false, "is_practice": false, "is_quick": false, "shows_cards": false, "chat": [], "departures": [], "unseated": [["283bb9deef02e6843abfb538efa1eca70801bd8a701c3f98191e123496339247", ""]], "former": [["283bb9deef02e6843abfb538efa1eca70801bd8a701c3f98191e123496339247", "Sam"]], "level": null, "result": null}','{
  "format": 4,
  "rules": {
    "mode": "partnership",
    "deck": "standard",
    "removed_twos": "hearts_diamonds",
    "first_hand": "bid",
    "first_hand_min_tricks": null,
    "misdeal": "never",
    "misdeal_dealer": "same",
    "draw_discard": "seen",
    "bidding": "free",
    "bid_order": "clockwise",
    "zero_bid": false,
    "nil": true,
    "double_nil": false,
    "double_nil_deficit": 0,
    "blind_bid_min": null,
    "blind_bid_deficit": 100,
    "blind_bid_loss": "double",
    "min_team_bid": 0,
    "max_team_bid": null,
    "min_table_bid": null,
    "thrown_in_score": "made",
    "exact_total": "allowed",
    "exchange_cards": 0,
    "exchange_after": "double_nil",
    "exchange_blind": false,
    "spade_lead": "when_broken",
    "first_trick": "free",
    "nil_value": 100,
    "double_nil_value": 200,
    "failed_nil_tricks": "bags",
    "partner_nils": "separate",
    "set_penalty": 10,
    "bag_value": 1,
    "bag_limit": 10,
    "bag_penalty": 100,
    "bag_overflow": "carry",
    "ten_for_200": false,
    "ten_value": null,
    "ten_penalty": null,
    "boston_bonus": 0,
    "boston_bid_value": null,
    "boston_wins": "never",
    "target": 250,
    "tie_break": "next_hand",
    "losing_score": null,
    "sets_to_lose": null,
    "sets_in_a_row_to_lose": null,
    "max_hands": 30
  },
  "seed": "42876889682193231207290702370251594772020479928558000661448163904918619651599",
  "start": {"dealer": 3, "standings": [{"points": 0, "bags": 0}, {"points": 0, "bags": 0}]},
  "hands": [
    {
      "dealer": 3,
      "deal": [
        "QS JS TS 7S AH 7H 5H 4H QD TD 8D 2D 7C",
        "AS 5S KH QH JH 3H JD 9D 6D AC KC QC 8C",
        "KS 8S 6S 9H 8H KD 7D 4D 3D TC 9C 3C 2C",
        "9S 4S 3S 2S TH 6H 2H AD 5D JC 6C 5C 4C"
      ],
      "bidding": [[0, "4"]],
      "exchange": [],
      "tricks": []
    }
  ]
}
',1.79874629269893789289e+09);
CREATE TABLE ticks (number INTEGER PRIMARY KEY, made REAL NOT NULL);
INSERT INTO "ticks" VALUES(1,1.7987089568285467624e+09);
CREATE INDEX moves_by_table ON moves (table_id);
COMMIT;
