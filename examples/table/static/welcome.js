// The welcome page: practice, a new table, and the lobby.

import { keepToken } from "./connection.js";
import { byId, capitalised, element, notify } from "./dom.js";

const LOBBY_MILLISECONDS = 4000;

export async function showWelcome() {
  const live = byId("live").elements;
  live.name.value = localStorage.getItem("name") ?? "";
  byId("practice").onsubmit = (event) =>
    openTable(event, {
      practice: true,
      name: "You",
      quick: event.target.elements.pace.value === "quick",
      see_cards: event.submitter.value === "see",
    });
  byId("live").onsubmit = (event) => {
    localStorage.setItem("name", live.name.value);
    openTable(event, {
      name: live.name.value,
      preset: live.preset.value,
      mode: live.mode.value,
      public: live.door.value === "public",
    });
  };

  const { presets, modes } = await showLobby();
  const options = (names) => names.map((value) => element("option", { value }, capitalised(value)));
  live.preset.append(...options(Object.keys(presets)));
  live.mode.append(...options(modes));
  live.preset.onchange = () => (live.mode.value = presets[live.preset.value]);
  byId("welcome").hidden = false;
  setInterval(() => showLobby().catch(() => {}), LOBBY_MILLISECONDS);
}

async function openTable(event, order) {
  event.preventDefault();
  event.submitter.disabled = true;
  try {
    const response = await fetch("/api/tables", { method: "POST", body: JSON.stringify(order) });
    const answer = await response.json();
    if (!response.ok) return notify(answer.message);
    keepToken(answer.id, answer.token);
    location.assign(`/t/${answer.id}`);
  } catch {
    notify("The server cannot be reached.");
  } finally {
    event.submitter.disabled = false;
  }
}

let shown;

async function showLobby() {
  const lobby = await (await fetch("/api/lobby")).json();
  if (shown !== (shown = JSON.stringify(lobby.tables))) {
    const rows = lobby.tables.map(lobbyRow);
    byId("tables").replaceChildren(...(rows.length ? rows : [element("li", {}, "None just now.")]));
  }
  return lobby;
}

function lobbyRow(table) {
  const names = table.names.filter((name) => name);
  const isOpen = !table.has_started && names.length < table.names.length;
  const about = `${names.join(", ")} · ${capitalised(table.preset)}, ${table.mode}`;
  const link = element("a", { href: `/t/${table.id}` }, isOpen ? "Join" : "Watch");
  return element("li", {}, element("span", {}, about), link);
}
