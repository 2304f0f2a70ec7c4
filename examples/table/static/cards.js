// How a card looks, and what it is called.

import { element } from "./dom.js";

const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
const JOKERS = { BJ: "big joker", LJ: "little joker" };

export const shortName = (card) => JOKERS[card] ?? `${card[0].replace("T", "10")}${SUITS[card[1]][0]}\ufe0e`;

const cardName = (card) => JOKERS[card] ?? `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]][1]}`;

export function cardFace(card, tag = "div", properties = {}) {
  const sign = card in JOKERS ? "★" : `${SUITS[card[1]][0]}\ufe0e`;
  const face = element(
    tag,
    { key: card, className: /[HD]$|BJ/.test(card) ? "card red" : "card", ariaLabel: cardName(card), ...properties },
    element("span", { className: "corner" }, `${card[0].replace("T", "10")}\n${sign}`),
    element("span", { className: "pip" }, sign),
  );
  if (tag === "div") face.role = "img";
  return face;
}

export const cardBack = () => element("div", { key: "back", className: "card back" });
