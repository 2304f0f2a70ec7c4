// The viewer's cards, and the question that is put to them. What is legal comes from the server.

import { cardBack, cardFace, shortName } from "./cards.js";
import { isTap } from "./clicks.js";
import { button, byId, capitalised, element, notify, update } from "./dom.js";

const LABELS = { look: "Look at my cards", "double nil": "Double Nil", claim: "Claim the rest" };
const KINDS = { look: "primary", claim: "primary", keep: "steady", discard: "steady" };
const label = (action) => LABELS[action] ?? capitalised(action);

// Both last until the viewer's next move.
const chosen = new Set();
let hinted = [];
let turn;

export function drawHand(scene, move) {
  const { view } = scene;
  if (turn !== (turn = `${scene.moves} ${view.phase}`)) {
    chosen.clear();
    hinted = [];
  }
  const hidden = view.seat === null ? [] : Array.from({ length: view.hand_sizes[view.seat] }, cardBack);
  update(byId("hand"), ...(view.hand ? scene.hand.map((held) => heldCard(scene, held, move)) : hidden));
  update(byId("moves"), ...(view.seat === null ? [] : question(scene, move)));
  update(byId("discard"), ...(scene.discarded ?? []).flatMap((card) => ["You discarded", cardFace(card)]));
}

export function showHint(scene, move, actions) {
  hinted = actions;
  drawHand(scene, move);
  document.querySelector(".hinted")?.focus();
  const name = { playing: shortName, exchanging: shortName }[scene.view.phase] ?? label;
  const deed = { playing: "play ", exchanging: "pass " }[scene.view.phase] ?? (/^\d/.test(actions[0]) ? "bid " : "");
  update(byId("status"), `Hint: ${deed}${actions.map(name).join(", ")}`);
}

function heldCard(scene, { card, why_not }, move) {
  const { view } = scene;
  const face = cardFace(card, "button", {
    turn,
    ariaDisabled: String(why_not !== null),
    ariaPressed: String(chosen.has(card)),
    onclick(event) {
      notify("");
      if (why_not) return move(card, "why_not");
      if (view.phase === "exchanging") chosen.delete(card) || chosen.add(card);
      else if (!isTap(event) || chosen.has(card)) return move(card);
      else {
        // A finger can miss a card's narrow strip, so the first tap only raises it.
        chosen.clear();
        chosen.add(card);
        update(byId("status"), `Your turn to play. Tap ${shortName(card)} again to play it.`);
      }
      drawHand(scene, move);
    },
  });
  face.classList.toggle("dimmed", why_not !== null && view.phase === "playing" && view.turn === view.seat);
  face.classList.toggle("received", view.received.includes(card) && !view.tricks.length);
  face.classList.toggle("hinted", hinted.includes(card));
  return face;
}

// Every choice is in its place before the turn comes, and is off until it is legal.
function question(scene, move) {
  const { view } = scene;
  const { rules, legal_actions } = view;
  const choice = (action) => {
    const isOn = ["look", "claim", ...legal_actions].includes(action);
    const className = `${KINDS[action] ?? ""} ${hinted.includes(action) ? "hinted" : ""}`;
    return button(label(action), () => move(action), { turn, isOn, className, whenOff: () => move(action, "why_not") });
  };
  if (scene.may_claim) return [element("p", {}, rules.bag_limit && "Tricks beyond your contract will be bags."), choice("claim")];
  if (view.phase === "drawing") {
    return [choice("keep"), view.drawn ? cardFace(view.drawn) : cardBack(), choice("discard")];
  }
  if (view.phase === "bidding" && view.bids[view.seat] === null) {
    if (!view.hand && scene.open_hands) return [];
    const usual = view.hand
      ? [rules.nil && "nil", rules.zero_bid && "zero", ...view.hand.map((_, at) => `${at + 1}`)]
      : ["look", rules.double_nil && "double nil"];
    return [...new Set([...usual, ...legal_actions])].filter((action) => action).map(choice);
  }
  if (view.phase !== "exchanging" || view.turn !== view.seat) return [];
  const owed = rules.exchange_cards - view.passed.length;
  const extra = chosen.size - owed;
  const count = extra > 0 ? `That is ${extra} too many. Put ${extra} back.` : `${chosen.size} of ${owed} chosen.`;
  const pass = () => move([...chosen].join(" "));
  return [
    element("p", { role: "status" }, count),
    button(`Pass ${owed} to your partner`, pass, { isOn: extra === 0, className: "primary" }),
  ];
}
