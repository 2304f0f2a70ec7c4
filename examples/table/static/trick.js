// The cards in the middle, and their way there and away.

import { cardFace } from "./cards.js";
import { byId, element, update } from "./dom.js";
import { placeOf } from "./seats.js";

export function drawTrick(scene) {
  const { trick, leader, winning_seat } = scene.view;
  const seatOf = (index) => (leader + index) % scene.seats.length;
  update(byId("trick"), ...trick.map((card, index) => laid(scene, seatOf(index), card)));
  markWinner(scene, winning_seat);
}

export function lastTrick({ view, seats }) {
  const { leader, cards, winner } = view.last_trick;
  const played = cards.map((card, index) => {
    const seat = (leader + index) % seats.length;
    const face = cardFace(card);
    face.classList.toggle("winning", seat === winner);
    return element("figure", {}, face, element("figcaption", {}, seats[seat].name));
  });
  return [element("div", { id: "last-trick", key: "last trick", role: "group", ariaLabel: "Last trick" }, ...played)];
}

export async function flyIn(scene, { seat, card }, milliseconds) {
  const held = document.querySelector(`:is(#hand, .held) [data-key="${card}"]`);
  const face = byId("trick").appendChild(laid(scene, seat, card));
  const transform = [towards(face, held ?? byId(`seat-${seat}`)), "none"];
  if (held) held.style.visibility = "hidden";
  if (milliseconds) await face.animate({ transform }, { duration: milliseconds, easing: "ease-out" }).finished;
}

export async function gather(scene, { seat }, pause, milliseconds) {
  markWinner(scene, seat);
  const timing = { delay: pause, duration: milliseconds, easing: "ease-in", fill: "forwards" };
  const flights = [...byId("trick").children].map(
    (face) => face.animate({ transform: `${towards(face, byId(`seat-${seat}`))} scale(.4)`, opacity: 0 }, timing).finished,
  );
  await Promise.all(flights);
}

function markWinner(scene, seat) {
  for (const face of byId("trick").children) face.classList.toggle("winning", face.matches(`.${placeOf(scene, seat)}`));
}

function laid(scene, seat, card) {
  const face = cardFace(card);
  face.classList.add(placeOf(scene, seat));
  return face;
}

function towards(face, target) {
  const [from, to] = [face, target].map((box) => box.getBoundingClientRect());
  const across = to.x + to.width / 2 - (from.x + from.width / 2);
  const down = to.y + to.height / 2 - (from.y + from.height / 2);
  return `translate(${across}px, ${down}px)`;
}
