// A table's page: each scene from the server is animated and then drawn, in order.

import { cardName } from "./cards.js";
import { connect } from "./connection.js";
import { button, byId, capitalised, element } from "./dom.js";
import { drawHand, showHint } from "./hand.js";
import { drawPad, signed } from "./pad.js";
import { drawSeats, sideName } from "./seats.js";
import { drawTrick, flyIn, gather } from "./trick.js";

const CHOICES = ":is(#ask, #hand) button:not([aria-disabled=true], :disabled)";
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

let send;
let queue = Promise.resolve();
let waiting = 0;

export function showRoom(tableId) {
  send = connect(tableId, (message) => {
    waiting += 1;
    queue = queue.then(() => show(message)).catch(reportError).finally(() => (waiting -= 1));
  });
  byId("link").value = location.href;
  byId("link").onfocus = (event) => event.target.select();
  byId("name").value = localStorage.getItem("name") ?? "";
  byId("say").onsubmit = (event) => {
    event.preventDefault();
    if (send({ type: "chat", text: event.target.elements.text.value }) !== false) event.target.reset();
  };
  document.onkeydown = stepFocus;
  byId("room").hidden = false;
}

async function show(message) {
  if (message.type === "hint") return showHint(message.move);
  // A page that is hidden, or has fallen behind, skips the movement.
  const isStill = document.hidden || waiting > 3 || matchMedia("(prefers-reduced-motion)").matches;
  const milliseconds = isStill ? 0 : message.is_quick ? 160 : 380;
  for (const event of milliseconds ? message.events : []) {
    if (event.kind === "card_played") await flyIn(message, event, milliseconds);
    if (event.kind === "trick_won") await gather(message, event, milliseconds);
  }
  draw(message);
}

function draw(scene) {
  const focused = document.activeElement;
  const { view } = scene;
  byId("title").textContent = `${capitalised(scene.preset)}, ${scene.mode}, to ${view.rules.target}`;
  byId("status").textContent = status(scene);
  byId("invitation").hidden = scene.has_started;
  byId("guest").hidden = view.seat !== null;
  drawSeats(scene, send);
  drawTrick(scene);
  drawHand(scene, (move) => send({ type: "move", move, moves: scene.moves }));
  drawPad(scene);
  drawTools(scene);
  drawChat(scene);
  if (!scene.has_started && scene.seats[view.seat]?.is_host) {
    byId("ask").append(button("Start game", () => send({ type: "start" }), "primary"));
  }
  if (view.is_over) byId("ask").append(button("New game", () => location.assign("/"), "primary"));
  // Redrawing drops the focus. It goes back to its place, but never onto a move by itself.
  if (!focused.isConnected) document.querySelector(`button[data-key="${focused.dataset.key}"]`)?.focus();
}

function status(scene) {
  const { view, seats } = scene;
  if (!scene.has_started) return "Choose seats. Robots fill those left free.";
  if (view.is_over) {
    return view.winning_side === null ? "The game is a draw." : `${sideName(scene, view.winning_side)} won.`;
  }
  const deed = { bidding: "bid", exchanging: "pass", playing: "play" }[view.phase];
  const turn = view.turn === view.seat ? `Your turn to ${deed}.` : `${seats[view.turn].name} to ${deed}.`;
  const last = view.sheet.rows.at(-1);
  if (last && view.bids.every((bid) => bid === null)) {
    return `That hand scored ${last.sides.map((side) => signed(side.total)).join(" to ")}. ${turn}`;
  }
  const isNews = view.received.length && !view.tricks.length;
  return isNews ? `You got ${view.received.map(cardName).join(", ")}. ${turn}` : turn;
}

function drawTools(scene) {
  const tools = [];
  if (scene.is_practice) {
    const hint = button("Hint", () => send({ type: "hint" }));
    hint.disabled = scene.view.turn !== scene.view.seat;
    const on = !scene.open_hands;
    tools.push(hint, button(on ? "See cards" : "Hide cards", () => send({ type: "see_cards", on })));
  } else if (scene.view.seat !== null) {
    const question = "Give up your seat for good?";
    tools.push(button("Leave", () => confirm(question) && send({ type: "leave" })));
  }
  byId("tools").replaceChildren(...tools);
}

let chatShown;

function drawChat(scene) {
  byId("talk").hidden = scene.is_practice;
  byId("say").hidden = scene.view.seat === null;
  if (chatShown === (chatShown = JSON.stringify(scene.chat))) return;
  const lines = scene.chat.map(([name, text]) => element("li", {}, element("b", {}, `${name}: `), text));
  byId("chat").replaceChildren(...lines);
  byId("chat").scrollTop = byId("chat").scrollHeight;
}

function stepFocus(event) {
  const step = STEPS[event.key];
  if (!step || event.target.matches("input")) return;
  const choices = [...document.querySelectorAll(CHOICES)];
  const at = choices.indexOf(document.activeElement);
  choices.at(at < 0 ? Math.min(step, 0) : (at + step) % choices.length)?.focus();
}
