// The socket to one table. It comes back by itself after a drop, a stall or a restart.

import { notify, warn } from "./dom.js";

const TURNED_AWAY = 4000;
const [RETRY_MILLISECONDS, PING_MILLISECONDS, ANSWER_MILLISECONDS] = [1000, 3000, 6000];

const PREFIX = "token ";

export const keepToken = (tableId, token) => localStorage.setItem(PREFIX + tableId, token);
export const forgetToken = (tableId) => localStorage.removeItem(PREFIX + tableId);
export const tokens = () =>
  Object.entries(localStorage).flatMap(([key, token]) => (key.startsWith(PREFIX) ? [[key.slice(PREFIX.length), token]] : []));

export function connect(tableId, receive) {
  let socket;
  let timer;

  function after(milliseconds, deed) {
    clearTimeout(timer);
    timer = setTimeout(deed, milliseconds);
  }

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/${tableId}`);
    after(ANSWER_MILLISECONDS, drop);
    socket.onopen = () => send({ token: localStorage.getItem(PREFIX + tableId) }) && ping();
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      warn("");
      if (message.type === "pong") after(PING_MILLISECONDS, ping);
      else if (message.type === "refused") notify(message.message);
      else if (message.type !== "seated") receive(message);
    };
  }

  // A line that stalls does not close, so only the lack of an answer shows it.
  function ping() {
    send({ type: "ping" });
    after(ANSWER_MILLISECONDS, drop);
  }

  function drop({ code, reason } = {}) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    clearTimeout(timer);
    warn(code === TURNED_AWAY ? "" : "Reconnecting…");
    if (code === TURNED_AWAY) receive({ type: "turned_away", reason });
    else after(RETRY_MILLISECONDS, open);
  }

  const send = (message) => socket.readyState === WebSocket.OPEN && !socket.send(JSON.stringify(message));
  // The token is kept before a seat is asked for, so a stalled line cannot lose it.
  if (!localStorage.getItem(PREFIX + tableId)) keepToken(tableId, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  open();
  return send;
}
