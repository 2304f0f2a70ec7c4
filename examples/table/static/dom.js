// Building the page. Strings always become text nodes, so nobody's words are read as HTML.

import { markNew } from "./clicks.js";

export const byId = (id) => document.getElementById(id);

export function element(tag, { key, turn, ...properties } = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  if (key !== undefined) made.dataset.key = key;
  if (turn !== undefined) made.dataset.turn = turn;
  made.append(...children.filter((child) => child));
  return made;
}

// A button that is off keeps its place and the focus, and a click on it may ask why.
export function button(label, onclick, { isOn = true, whenOff = null, ...properties } = {}) {
  const state = { ariaDisabled: String(!isOn), onclick: isOn ? onclick : whenOff };
  return element("button", { type: "button", key: label, ...state, ...properties }, label);
}

// Like replaceChildren, but a node that is still wanted stays, and with it a press or the focus.
export function update(parent, ...children) {
  const spare = [...parent.childNodes];
  const nodes = children.filter((child) => child).map((child) => {
    const wanted = typeof child === "string" ? new Text(child) : child;
    const at = spare.findIndex((old) => old.nodeName === wanted.nodeName && old.dataset?.key === wanted.dataset?.key);
    return at < 0 ? markNew(wanted) : copy(wanted, spare.splice(at, 1)[0]);
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, at) => parent.childNodes[at] === node || parent.insertBefore(node, parent.childNodes[at] ?? null));
}

function copy(wanted, old) {
  if (old instanceof Text) return old.data === wanted.data ? old : Object.assign(old, { data: wanted.data });
  if (old.ariaDisabled !== wanted.ariaDisabled || old.dataset.turn !== wanted.dataset.turn) markNew(old);
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) old.setAttribute(name, value);
  old.onclick = wanted.onclick;
  update(old, ...wanted.childNodes);
  return old;
}

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1).replaceAll("_", " ");

export const number = (points) => `${points}`.replace("-", "−");

export const LEVELS = { beginner: "Beginner", casual: "Casual", heuristic: "Strong", search: "Expert" };

export const rulesName = ({ preset, mode }) => capitalised(preset === mode ? preset : `${preset}, ${mode}`);

let noticeTimer;
let warning = "";

// A notice passes. A warning stays until it is lifted, and no notice covers or clears it.
export function notify(text, className = "") {
  clearTimeout(noticeTimer);
  const shown = warning || text;
  byId("notice").className = warning ? "warning" : className;
  byId("notice").textContent = shown && shown[0].toUpperCase() + shown.slice(1);
  if (text) noticeTimer = setTimeout(() => notify(""), 4000);
}

export const warn = (text) => warning !== (warning = text) && notify("");
