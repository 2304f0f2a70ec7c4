// The welcome page: practice, a new table, your own games and the lobby.

import { forgetToken, keepToken, tokens } from "./connection.js";
import { LEVELS, byId, capitalised, element, notify, number, rulesName, update } from "./dom.js";

const LOBBY_MILLISECONDS = 4000;

let isOpening = false;

export function showWelcome() {
  const [practice, live] = [byId("practice").elements, byId("live").elements];
  live.name.value = localStorage.getItem("name") ?? "";
  byId("practice").onsubmit = (event) =>
    openTable(event, {
      practice: true,
      name: "South (you)",
      level: practice.level.value || undefined,
      quick: practice.pace.value === "quick",
      see_cards: event.submitter.value === "see",
    });
  byId("live").onsubmit = (event) => {
    localStorage.setItem("name", live.name.value);
    openTable(event, { name: live.name.value, mode: live.mode.value || undefined, public: live.door.value === "public" });
  };
  onpageshow = () => (isOpening = false); // The Back button restores the page as it was left.
  byId("welcome").hidden = false;
  showLobby();
  setInterval(showLobby, LOBBY_MILLISECONDS);
}

async function openTable(event, order) {
  event.preventDefault();
  if (isOpening) return;
  isOpening = true;
  try {
    const body = JSON.stringify({ ...order, preset: event.target.elements.preset.value || undefined });
    const response = await fetch("/api/tables", { method: "POST", body });
    const answer = await response.json();
    if (response.ok) {
      keepToken(answer.id, answer.token);
      return location.assign(`/t/${answer.id}`);
    }
    notify(answer.message);
  } catch {
    notify("The server cannot be reached.");
  }
  isOpening = false;
}

async function showLobby() {
  try {
    const seats = tokens().map((pair) => pair.join(":")).join(" ");
    const lobby = await (await fetch("/api/lobby", { headers: { "X-Seats": seats } })).json();
    lobby.expired.forEach(forgetToken);
    const others = lobby.tables.filter(({ id }) => !lobby.yours.some((table) => table.id === id));
    update(byId("tables"), ...others.map((table) => row(table, table.has_room ? "Join" : "Watch")));
    if (!others.length) update(byId("tables"), element("li", {}, "None just now."));
    update(byId("games"), ...lobby.yours.map((table) => row(table, table.is_over ? "Result" : "Return")));
    byId("yours").hidden = byId("to-yours").hidden = !lobby.yours.length;
    for (const form of [byId("practice"), byId("live")]) offerRules(form, lobby);
  } catch {
    update(byId("tables"), element("li", { role: "alert" }, "The lobby cannot be loaded. Trying again…"));
  }
}

function offerRules(form, lobby) {
  const { preset, mode, about, level } = form.elements;
  if (preset.length) return;
  const options = (names) => names.map((value) => element("option", { value }, capitalised(value)));
  preset.append(...options(Object.keys(lobby.presets)));
  level?.append(...lobby.levels.map((value) => new Option(LEVELS[value], value, false, value === lobby.level)));
  preset.onchange = () => {
    about.value = lobby.about[preset.value];
    mode?.replaceChildren(...options(lobby.suitable_modes[preset.value]));
  };
  form.onchange = () => localStorage.setItem(form.id, JSON.stringify([...new FormData(form)]));
  preset.onchange();
  for (const [name, value] of JSON.parse(localStorage.getItem(form.id) ?? "[]")) {
    if (name !== "name") Object.assign(form.elements[name], { value }).onchange?.();
  }
}

function row(table, deed) {
  const who = table.is_practice ? "Practice" : table.names.filter((name) => name).join(", ");
  const stage = table.is_over ? table.result.text : table.has_started && `in play, ${table.points.map(number).join(" to ")}`;
  const when = table.touched && new Date(table.touched * 1000).toLocaleTimeString();
  const about = [who, rulesName(table), LEVELS[table.level], stage, when].filter((part) => part).join(" · ");
  return element("li", { key: table.id }, element("span", {}, about), element("a", { href: `/t/${table.id}` }, deed));
}
