PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE moves (
        number INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL, move TEXT NOT NULL, made REAL NOT NULL
    );
INSERT INTO "moves" VALUES(1,'sample',0,'look',1.79821076202188897133e+09);
INSERT INTO "moves" VALUES(2,'sample',0,'4',1.79821076202209591864e+09);
INSERT INTO "moves" VALUES(3,'sample',1,'double nil',1.79821076202222943302e+09);
CREATE TABLE tables (
        id TEXT PRIMARY KEY, details TEXT NOT NULL, record TEXT NOT NULL, touched REAL NOT NULL
    );
INSERT INTO "tables" VALUES('sample','{"id": "sample", "preset": "standard", "seats": [{"name": "Zo\u00eb", "token_hash": "3c469e9d6c5875d37a43f353d4f88e61fcf812c66eee3457465a40b0da4153e0", "is_host": true, "is_replaced": false, "moves": 0}, null, null, null], "is_public": true, "is_practice": false, "is_quick": false, "shows_cards": false, "chat": [["Zo\u00eb", "good luck"]]}','{
  "format": 1,
  "rules": {
    "mode": "partnership",
    "deck": "standard",
    "bidding": "free",
    "nil": true,
    "double_nil": true,
    "double_nil_deficit": 0,
    "min_team_bid": 0,
    "max_team_bid": null,
    "exchange_cards": 3,
    "exchange_after": "double_nil",
    "exchange_blind": false,
    "spade_lead": "when_broken",
    "first_trick": "free",
    "nil_value": 100,
    "double_nil_value": 200,
    "failed_nil_tricks": "bags",
    "set_penalty": 10,
    "bag_value": 1,
    "bag_limit": 10,
    "bag_penalty": 100,
    "ten_for_200": false,
    "boston_bonus": 0,
    "target": 500,
    "tie_break": "next_hand",
    "losing_score": null,
    "max_hands": null
  },
  "seed": "7",
  "start": {"dealer": 3, "standings": [{"points": 0, "bags": 0}, {"points": 0, "bags": 0}]},
  "hands": [
    {
      "dealer": 3,
      "deal": [
        "7S 5S 3S AH 8H AD TD 7D 5D AC KC 7C 2C",
        "QS JS TS JH KD QD 6D 4D 2D QC JC 8C 6C",
        "6S 4S QH TH 9H 6H 4H 3H JD TC 9C 5C 4C",
        "AS KS 9S 8S 2S KH 7H 5H 2H 9D 8D 3D 3C"
      ],
      "bidding": [],
      "exchange": [],
      "tricks": []
    }
  ]
}
',1.7982107620215921402e+09);
CREATE INDEX moves_by_table ON moves (table_id);
COMMIT;
