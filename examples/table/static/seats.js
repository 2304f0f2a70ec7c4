// The seats round the table, with the viewer's at the bottom.

import { cardBack, cardFace } from "./cards.js";
import { button, byId, element, notify, update } from "./dom.js";

const PLACES = { 2: ["bottom", "top"], 3: ["bottom", "left", "right"], 4: ["bottom", "left", "top", "right"] };

export function placeOf(scene, seat) {
  const count = scene.seats.length;
  return PLACES[count][(seat - (scene.seat ?? 0) + count) % count];
}

export const sideName = (scene, side) =>
  scene.seats
    .filter((seat) => seat.side === side)
    .map((seat) => seat.pad_name ?? "Free seat")
    .join(" & ");

export function drawSeats(scene, send) {
  update(byId("seats"), ...scene.seats.map((_, seat) => seatBox(scene, seat, send)));
}

function seatBox(scene, seat, send) {
  const { view } = scene;
  const sitter = scene.seats[seat];
  const isOurs = sitter.side === scene.seats[scene.seat]?.side;
  const partner = scene.seats.find((other) => other !== sitter && other.side === sitter.side);
  const tags = [
    isOurs ? seat !== scene.seat && "partner" : sitter.may_sit && partner?.name && `partner of ${partner.name}`,
    sitter.concedes && "would concede",
    scene.has_started ? seat === view.dealer && "dealer" : sitter.is_host && "host",
    sitter.is_robot && scene.names[seat] ? "robot playing" : sitter.is_away && "away",
  ];
  const plate = element(
    "div",
    { className: "plate" },
    element("b", {}, sitter.name ?? "Free seat"),
    element("span", { className: "progress" }, progress(view, seat)),
    element("small", {}, tags.filter((tag) => tag).join(", ")),
  );
  const box = element("div", { key: seat, className: `seat ${placeOf(scene, seat)}` }, plate);
  box.id = `seat-${seat}`;
  box.classList.toggle("ours", isOurs);
  box.classList.toggle("on-turn", view.turn === seat);

  if (sitter.may_sit) {
    const label = seat === scene.seat ? "Take my seat back" : "Sit here";
    box.append(button(label, () => sit(seat, scene.names[scene.seat], send), { className: "primary" }));
  }
  if (sitter.may_replace) {
    const label = scene.has_started ? "Let a robot play" : "Free the seat";
    box.append(button(label, () => send({ type: "replace", seat })));
  }
  if (placeOf(scene, seat) !== "bottom") box.append(heldCards(scene, seat));
  return box;
}

function progress(view, seat) {
  const bid = view.bids[seat];
  if (bid === null) return "";
  return view.leader === null ? `Bid ${bid}` : `Bid ${bid} · won\u00a0${view.tricks_won[seat]}`;
}

function heldCards(scene, seat) {
  const open = scene.open_hands?.[seat];
  const cards = open?.map((card) => cardFace(card));
  const backs = Array.from({ length: scene.view.hand_sizes[seat] }, cardBack);
  return element("div", { key: "held", className: open ? "held open" : "held" }, ...(cards ?? backs));
}

function sit(seat, ownName, send) {
  const name = ownName ?? byId("name").value.trim();
  if (!name) {
    byId("name").focus();
    return notify("Give your name first.");
  }
  notify("");
  localStorage.setItem("name", name);
  send({ type: "sit", seat, name });
}
