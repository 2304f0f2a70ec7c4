// A table's page: each scene from the server is animated and then drawn, in order.

import { connect } from "./connection.js";
import { LEVELS, button, byId, element, notify, rulesName, update } from "./dom.js";
import { drawHand, showHint } from "./hand.js";
import { drawPad, result } from "./pad.js";
import { drawSeats } from "./seats.js";
import { drawTrick, flyIn, gather, lastTrick } from "./trick.js";

const CHOICES = ":is(#ask, #hand) button:not([aria-disabled=true])";
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

let send;
let scene;
let queue = Promise.resolve();
let waiting = 0;
let showsLastTrick = false;
const unsent = JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]");

const move = (action, type = "move") => send({ type, move: action, moves: scene.moves });
const ourSide = () => scene.seats.filter(({ side }) => side === scene.seats[scene.seat]?.side);
const typed = byId("say").elements.text;

export function showRoom(tableId) {
  byId("news").prepend(byId("notice"));
  send = connect(tableId, (message) => {
    waiting += 1;
    queue = queue.then(() => show(message)).catch(reportError).finally(() => (waiting -= 1));
  });
  byId("link").onfocus = (event) => event.target.select();
  byId("name").value = localStorage.getItem("name") ?? "";
  byId("say").onsubmit = (event) => {
    event.preventDefault();
    if (/[^\s\p{Cc}\p{Cf}\p{Cs}]/u.test(typed.value)) unsent.push({ text: typed.value }), say();
    typed.value = "";
    drawChat();
  };
  document.onkeydown = stepFocus;
  byId("room").hidden = false;
}

async function show(message) {
  if (message.type === "hint") return showHint(scene, move, message.actions);
  if (message.type === "turned_away") {
    update(byId("reason"), message.reason);
    return ([byId("room").hidden, byId("gone").hidden] = [true, false]);
  }
  if (message.remarks === unsent[0]?.remarks + 1) unsent.shift();
  const won = message.events.filter(({ kind }) => kind === "trick_won");
  // A page that is hidden, or has fallen far behind, catches up at once. So does a claim.
  const pause = message.is_quick ? 160 : 380;
  const movement = waiting > 3 || matchMedia("(prefers-reduced-motion)").matches ? 0 : pause;
  for (const event of document.hidden || waiting > 10 || won.length > 1 ? [] : message.events) {
    if (event.kind === "card_played") await flyIn(message, event, movement);
    if (event.kind === "trick_won") await gather(message, event, 3.5 * pause - movement, movement);
  }
  if (message.view.turn !== scene?.view.turn) notify("");
  if (won.length > 1) notify(`${message.seats[won[0].seat].name} claimed the last ${won.length} tricks.`, "news");
  if (scene?.is_over !== message.is_over) showRules(message.id);
  if (scene?.moves !== message.moves) showsLastTrick = false;
  scene = message;
  draw();
  say();
}

// A line is sent with each scene until one shows its number, which another tab will not also draw.
function say([line] = unsent) {
  if (line && !(line.remarks >= scene.remarks)) line.remarks = scene.remarks + Math.floor(Math.random() * 1e6);
  sessionStorage.setItem(location.pathname, JSON.stringify(unsent));
  if (line && scene.seat !== null) send({ type: "chat", ...line });
}

// This is the library's page, which holds nobody's words.
function showRules(tableId) {
  const page = fetch(`/api/tables/${tableId}/rules`).then((response) => response.text());
  page.then((html) => (byId("rules").innerHTML = html), () => setTimeout(showRules, 5000, tableId));
}

function draw() {
  const { view } = scene;
  const limit = view.rules.max_hands ? ` or ${view.rules.max_hands} hands` : "";
  update(byId("title"), `${rulesName(scene)}, to ${view.rules.target}${limit} · ${LEVELS[scene.level]} robots`);
  update(byId("patience"), `After ${scene.patience_seconds} seconds on one turn, the others may let a robot play for you.`);
  update(byId("status"), status());
  update(byId("notes"), ...(showsLastTrick && view.last_trick ? lastTrick(scene) : result(scene)));
  byId("link").defaultValue = (scene.public_url ?? location.origin) + location.pathname;
  const place = byId(scene.has_started ? "talk" : "invite");
  if (byId("invitation").parentNode !== place) place.append(byId("invitation"));
  byId("guest").hidden = view.seat !== null;
  byId("naming").hidden = !scene.seats.some((seat) => seat.may_sit);
  const watching = `${scene.why_unseated} ${scene.has_room ? "" : "Every seat is taken."} You are watching.`;
  const late = "You play from the next deal, since these cards were dealt to someone else. A robot finishes this hand.";
  update(byId("watching"), scene.seat === null ? watching : late);
  drawSeats(scene, send);
  drawTrick(scene);
  drawHand(scene, move);
  drawPad(scene);
  drawTools();
  drawChat();
  const mayDeal = scene.may_start || (view.is_over && view.seat !== null);
  const deal = button(view.is_over ? "Play again" : "Start game", () => send({ type: "start" }), { className: "primary" });
  update(byId("deal"), mayDeal && deal);
}

function status() {
  const { view, seats } = scene;
  if (!scene.has_started) {
    if (view.seat === null && scene.has_room) return "Give your name, then choose a seat.";
    return scene.may_start ? "Robots fill the seats left free." : "Waiting for the host to start.";
  }
  if (view.is_over) return scene.result.text;
  const deed = { drawing: "draw", bidding: "bid", exchanging: "pass", playing: "play" }[view.phase];
  const turn = view.turn === view.seat ? `Your turn to ${deed}.` : `${seats[view.turn].name} to ${deed}.`;
  if (ourSide().some((one) => one.concedes && one !== seats[scene.seat])) return `Your partner would concede. ${turn}`;
  if (scene.result && !view.sheet.rows.length && view.leader === null && !view.drawn) return `A new game. ${turn}`;
  if (view.drawn) return `${turn} Keep this card, or discard it and take the next unseen.`;
  return view.received.length && !view.tricks.length ? `You got the cards marked new. ${turn}` : turn;
}

function drawTools() {
  const { view, is_practice } = scene;
  const isSeated = scene.seat !== null;
  const on = !scene.open_hands;
  const asking = (question, type) => () => confirm(question) && send({ type });
  const offers = scene.seats[scene.seat]?.concedes && !ourSide().some(({ is_robot }) => is_robot);
  const concede = asking("Give up this game for your side? A partner who is playing must agree.", "concede");
  const toggleLastTrick = () => {
    showsLastTrick = !showsLastTrick;
    draw();
  };
  update(
    byId("tools"),
    button("Last trick", toggleLastTrick, { isOn: view.last_trick !== null, ariaPressed: String(showsLastTrick) }),
    is_practice && button("Hint", () => send({ type: "hint" }), { isOn: view.turn === view.seat }),
    is_practice && button(on ? "See cards" : "Hide cards", () => send({ type: "see_cards", on }), { key: "see" }),
    isSeated && !is_practice && button("Chat", () => typed.focus()),
    view.seat !== null && view.sheet.standings.length === 2 &&
      button(offers ? "Play on" : "Concede", offers ? () => send({ type: "concede", on: false }) : concede, { isOn: view.turn !== null }),
    isSeated && !is_practice && button("Leave", asking("Give up your seat?", "leave")),
  );
}

function drawChat() {
  byId("talk").hidden = scene.is_practice;
  byId("say").hidden = scene.seat === null;
  const remark = ([name, text]) => [element("b", {}, `${name}: `), text];
  const chat = byId("chat");
  const before = chat.textContent;
  const marked = unsent.map(({ text }) => element("li", { className: "unsent" }, text, element("i", {}, " (not delivered yet)")));
  update(chat, ...scene.chat.map((line) => element("li", {}, ...remark(line))), ...marked);
  update(byId("remark"), ...scene.chat.slice(-1).flatMap(remark));
  if (chat.textContent !== before) chat.scrollTop = chat.scrollHeight;
}

function stepFocus(event) {
  const step = STEPS[event.key];
  if (!step || event.target.matches("input")) return;
  const choices = [...document.querySelectorAll(CHOICES)];
  const at = choices.indexOf(document.activeElement);
  choices.at(at < 0 ? Math.min(step, 0) : (at + step) % choices.length)?.focus();
}
