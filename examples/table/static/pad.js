// The score pad.

import { byId, element } from "./dom.js";
import { sideName } from "./seats.js";

export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

export function drawPad(scene) {
  const { rows, standings } = scene.view.sheet;
  const line = (label, tag, cells) =>
    element("tr", {}, element("th", {}, label), ...cells.map((cell) => element(tag, {}, ...cell)));
  const names = standings.map((_, side) => [sideName(scene, side)]);
  const hands = rows.map((row, index) =>
    line(`${index + 1}`, "td", row.sides.map((_, side) => handCell(scene, row, side))),
  );
  const totals = standings.map(({ points, bags }) => [
    element("span", {}, `${points}`.replace("-", "−")),
    element("span", { className: "small" }, `${bags} bag${bags === 1 ? "" : "s"}`),
  ]);
  const pad = byId("pad");
  const isLonger = pad.querySelectorAll("tbody tr").length < rows.length;
  pad.replaceChildren(
    element(
      "table",
      {},
      element("thead", {}, line("", "th", names)),
      element("tbody", {}, ...hands),
      element("tfoot", {}, line("", "td", totals)),
    ),
  );
  if (isLonger) pad.scrollTop = pad.scrollHeight;
}

function handCell(scene, row, side) {
  const ours = (values) => values.filter((_, seat) => scene.seats[seat].side === side).join("+");
  const { total } = row.sides[side];
  return [
    element("span", { className: total < 0 ? "lost" : "" }, signed(total)),
    element("span", { className: "small" }, `bid ${ours(row.bids)}, won ${ours(row.tricks_won)}`),
  ];
}
