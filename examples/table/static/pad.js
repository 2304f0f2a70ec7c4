// The score: the pad, the totals at the table, and the result of the last hand.

import { byId, capitalised, element, number, update } from "./dom.js";
import { sideName } from "./seats.js";

const signed = (points) => (points < 0 ? number(points) : `+${points}`);
const counted = (count, noun) => `${count}\u00a0${noun}${count === 1 ? "" : "s"}`;

const lastGame = ({ text, points }) => `Last game: ${text} ${points.map(([name, total]) => `${name}: ${number(total)}`).join(", ")}`;
const items = (scene, at, side) => scene.items.at(at)[side].split(" = ")[0].replaceAll("-", "−").split(", ");

export function drawPad(scene) {
  const { rows, standings } = scene.view.sheet;
  const line = (label, tag, cell) =>
    element("tr", {}, element("th", {}, label), ...standings.map((_, side) => element(tag, {}, ...cell(side))));
  const pad = byId("pad");
  const isLonger = pad.querySelectorAll("tbody tr").length < rows.length;
  update(
    pad,
    element(
      "table",
      {},
      element("thead", {}, line("", "th", (side) => [sideName(scene, side)])),
      element("tbody", {}, ...rows.map((_, at) => line(`${at + 1}`, "td", (side) => handCell(scene, at, side)))),
      element("tfoot", {}, line("", "td", (side) => standing(scene, side))),
    ),
  );
  byId("last-game").hidden = !scene.result || scene.is_over;
  update(byId("last-game"), scene.result && lastGame(scene.result));
  if (isLonger) pad.scrollTop = pad.scrollHeight;
  const total = (_, side) => element("span", {}, element("span", {}, sideName(scene, side)), ...standing(scene, side));
  update(byId("totals"), ...standings.map(total));
}

// It stays up until the next hand's bidding is over. At the end it gives way to the final score.
export function result(scene) {
  const { sheet, phase, is_over } = scene.view;
  const line = (side, points, detail) =>
    element("p", {}, element("span", {}, sideName(scene, side)), element("b", {}, ` ${points}`), detail && element("small", {}, ` ${detail}`));
  const row = sheet.rows.at(-1);
  if (is_over) {
    const mark = (side) => side === scene.view.winning_side && "★ winner";
    return [element("h2", {}, "Final score"), ...sheet.standings.map(({ points }, side) => line(side, number(points), mark(side)))];
  }
  if (!["drawing", "bidding"].includes(phase)) return [];
  if (!row) return scene.result ? [element("p", {}, `Last game: ${scene.result.text}`)] : [];
  return row.sides.map(({ total }, side) => line(side, signed(total), items(scene, -1, side).join(", ")));
}

function standing({ view }, side) {
  const { points, bags, sets = 0 } = view.sheet.standings[side];
  const count = view.rules.sets_to_lose ? counted(sets, "set") : counted(bags, "bag");
  return [element("b", {}, number(points)), element("small", {}, ` ${count}`)];
}

function handCell(scene, at, side) {
  const row = scene.view.sheet.rows[at];
  const ours = (values) => values.filter((_, seat) => scene.seats[seat].side === side).join("+");
  const { total } = row.sides[side];
  return [
    element("div", { className: "small" }, `bid ${ours(row.bids)}, won\u00a0${ours(row.tricks_won)}`),
    ...items(scene, at, side).map((item) => element("div", { className: "item" }, capitalised(item))),
    element("b", { className: total < 0 ? "lost" : "" }, signed(total)),
  ];
}
