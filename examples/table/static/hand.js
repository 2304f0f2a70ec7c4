// The viewer's cards, and the question that is put to them. What is legal comes from the server.

import { cardBack, cardFace, cardName } from "./cards.js";
import { button, byId, element, notify } from "./dom.js";

const REASONS = {
  must_follow_suit: "You must follow suit.",
  spades_not_broken: "Spades are not broken yet.",
  first_trick: "That card cannot be played to the first trick.",
};
const LABELS = { look: "Look at my cards", nil: "Nil", "double nil": "Double Nil" };

const chosen = new Set();

export function drawHand(scene, move) {
  const { view } = scene;
  if (view.phase !== "exchanging" || view.turn !== view.seat) chosen.clear();
  const open = scene.open_hands?.[view.seat].map(({ card }) => cardFace(card));
  const hidden = open ?? Array.from({ length: view.hand_sizes[view.seat ?? 0] }, cardBack);
  const cards = view.hand ? scene.hand.map((held) => heldCard(scene, held, move)) : hidden;
  cards.forEach((card, index) => {
    card.style.setProperty("--place", index - (cards.length - 1) / 2);
    card.style.setProperty("--count", cards.length);
  });
  byId("hand").replaceChildren(...cards);
  drawQuestion(scene, move);
}

export function showHint(action) {
  const target = document.querySelector(`:is(#hand, #ask) [data-key="${LABELS[action] ?? action}"]`);
  target?.classList.add("hinted");
  target?.focus();
  const named = LABELS[action] ?? (/^\d+$/.test(action) ? `bid ${action}` : cardName(action));
  byId("status").textContent = `Hint: ${named}`;
}

function heldCard(scene, { card, why_not }, move) {
  const face = cardFace(card, "button");
  const reason = REASONS[why_not];
  face.ariaDisabled = String(why_not !== null);
  if (reason) {
    face.classList.add("dimmed");
    face.title = reason;
    face.onclick = () => notify(reason);
  } else if (why_not === null && scene.view.phase === "playing") {
    face.onclick = () => move(card);
  } else if (why_not === null) {
    face.ariaPressed = String(chosen.has(card));
    face.onclick = () => {
      if (!chosen.delete(card)) chosen.add(card);
      face.ariaPressed = String(chosen.has(card));
      drawQuestion(scene, move);
    };
  }
  return face;
}

function drawQuestion({ view }, move) {
  let choices = [];
  if (view.phase === "bidding") {
    // A seat may look while it waits; every other choice needs its turn.
    const waiting = view.face_down[view.seat] ? ["look"] : [];
    const actions = view.turn === view.seat ? view.legal_actions : waiting;
    choices = actions.map((action) =>
      button(LABELS[action] ?? action, () => move(action), action === "look" ? "primary" : ""),
    );
  } else if (view.phase === "exchanging" && view.turn === view.seat) {
    const owed = view.rules.exchange_cards - view.passed.length;
    const pass = button(`Pass ${owed} to your partner`, () => move([...chosen].join(" ")), "primary");
    pass.disabled = chosen.size !== owed;
    choices = [pass];
  }
  const row = element("div", { className: "buttons" }, ...choices);
  byId("ask").replaceChildren(...(choices.length ? [row] : []));
}
