// The score: the pad, the totals at the table, and the result of the last hand.

import { byId, capitalised, element, number, update } from "./dom.js";
import { sideName } from "./seats.js";

const signed = (points) => (points < 0 ? number(points) : `+${points}`);
const counted = (count, noun) => `${count}\u00a0${noun}${count === 1 ? "" : "s"}`;

const finalScore = ({ points }) => points.map(([name, total]) => `${name} ${number(total)}`).join(", ");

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
      element("tbody", {}, ...rows.map((row, at) => line(`${at + 1}`, "td", (side) => handCell(scene, row, side)))),
      element("tfoot", {}, line("", "td", (side) => standing(scene, side))),
    ),
  );
  byId("last-game").hidden = !scene.result || scene.is_over;
  update(byId("last-game"), scene.result && `Last game: ${scene.result.text} ${finalScore(scene.result)}`);
  if (isLonger) pad.scrollTop = pad.scrollHeight;
  const total = (_, side) => element("span", {}, element("span", {}, sideName(scene, side)), ...standing(scene, side));
  update(byId("totals"), ...standings.map(total));
}

// It stays up until the next hand's bidding is over. At the end it gives way to the final score.
export function result(scene) {
  const { sheet, phase, is_over } = scene.view;
  const line = (side, points, detail) =>
    element("p", {}, element("b", {}, `${sideName(scene, side)} ${points}`), detail && element("small", {}, ` ${detail}`));
  const row = sheet.rows.at(-1);
  if (is_over) {
    const last = (side) => row && scene.view.conceded === null && `last hand ${signed(row.sides[side].total)}`;
    return [element("h2", {}, "Final score"), ...sheet.standings.map(({ points }, side) => line(side, number(points), last(side)))];
  }
  if (!["drawing", "bidding"].includes(phase)) return [];
  if (!row) return scene.result ? [element("h2", {}, "Last game"), element("p", {}, finalScore(scene.result))] : [];
  const detail = (side) => items(scene, row, side).map((item) => item.join("\u00a0")).join(", ");
  return row.sides.map(({ total }, side) => line(side, signed(total), detail(side)));
}

function standing({ view }, side) {
  const { points, bags, sets = 0 } = view.sheet.standings[side];
  const count = view.rules.sets_to_lose ? counted(sets, "set") : counted(bags, "bag");
  return [element("b", {}, number(points)), element("small", {}, ` ${count}`)];
}

function items(scene, row, side) {
  const score = row.sides[side];
  const nils = row.bids.flatMap((bid, seat) =>
    scene.seats[seat].side === side && bid.endsWith("nil") ? `${bid} ${row.tricks_won[seat] ? "failed" : "made"}` : [],
  );
  return [
    [score.contract, `contract ${score.is_set ? "set" : "made"}`, score.contract_points],
    [nils.length, nils.join(", "), score.nil_points],
    [score.bag_points, counted(score.new_bags, "bag"), score.bag_points],
    [score.penalty_points, "bag penalty", score.penalty_points],
    [score.boston_points, "Boston", score.boston_points],
  ].flatMap(([applies, name, points]) => (applies ? [[name, signed(points)]] : []));
}

function handCell(scene, row, side) {
  const ours = (values) => values.filter((_, seat) => scene.seats[seat].side === side).join("+");
  const { total } = row.sides[side];
  const item = ([name, points]) => element("div", { className: "item" }, capitalised(name), element("span", {}, ` ${points}`));
  return [
    element("div", { className: "small" }, `bid ${ours(row.bids)}, won\u00a0${ours(row.tricks_won)}`),
    ...items(scene, row, side).map(item),
    element("b", { className: total < 0 ? "lost" : "" }, signed(total)),
  ];
}
