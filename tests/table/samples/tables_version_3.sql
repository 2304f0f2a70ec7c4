PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE moves (
        number INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL, move TEXT NOT NULL, made REAL NOT NULL
    );
INSERT INTO "moves" VALUES(1,'sample',0,'keep',1.79858140012776708603e+09);
CREATE TABLE tables (
        id TEXT PRIMARY KEY, details TEXT NOT NULL, record TEXT NOT NULL, touched REAL NOT NULL
    );
INSERT INTO "tables" VALUES('sample','{"id": "sample", "preset": "two_handed", "seats": [{"name": "Zo\u00eb", "token_hash": "3c469e9d6c5875d37a43f353d4f88e61fcf812c66eee3457465a40b0da4153e0", "is_host": true, "is_replaced": false, "moves": 0, "remarks": 1}, {"name": "Bo", "token_hash": "b1e99324505bd32da0e1f85dcf5e19a09db0481e8a15f62c41eb320304a8e927", "is_host": false, "is_replaced": false, "moves": 0, "remarks": 0}], "is_public": false, "is_practice": false, "is_quick": false, "shows_cards": false, "chat": [["Zo\u00eb", "hi"]], "departures": [{"name": "Ann", "token_hash": "d9298a10d1b0735837dc4bd85dac641b0f3cef27a47e5d53a54f2f3f5b2fcffa", "seat": 1, "hand": 0}], "unseated": [["d9298a10d1b0735837dc4bd85dac641b0f3cef27a47e5d53a54f2f3f5b2fcffa", "Your seat went to Bo."]], "level": "casual", "result": {"names": ["Zo\u00eb", "Ann"], "text": "Ann conceded. Zo\u00eb won.", "points": [["Zo\u00eb", 0], ["Ann", 0]]}}','{
  "format": 3,
  "rules": {
    "mode": "two_handed",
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
    "target": 500,
    "tie_break": "next_hand",
    "losing_score": null,
    "sets_to_lose": null,
    "sets_in_a_row_to_lose": null,
    "max_hands": 30
  },
  "seed": "7",
  "start": {"dealer": 1, "standings": [{"points": 0, "bags": 0}, {"points": 0, "bags": 0}]},
  "hands": [
    {
      "dealer": 1,
      "stock": "AC QS 9H 8D KC JS 5C 3D 3S 6C 4C 7H TD KD 6S 2H 7C QC 6H 8S 5D QD QH 5H 5S 4D 9C 3C 7D 8C JD AS 7S TS 3H KS 2C 6D TH 9D AD JC 4H 2S 8H 2D TC KH AH JH 4S 9S",
      "draws": [],
      "bidding": [],
      "exchange": [],
      "tricks": []
    }
  ]
}
',1.79858140012744617463e+09);
CREATE INDEX moves_by_table ON moves (table_id);
COMMIT;
