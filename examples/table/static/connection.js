// The socket to one table. It comes back by itself after a drop or a restart.

import { notify } from "./dom.js";

const TURNED_AWAY = 4000;
const RETRY_MILLISECONDS = 1000;

const PREFIX = "token ";

export const keepToken = (tableId, token) => localStorage.setItem(PREFIX + tableId, token);
export const forgetToken = (tableId) => localStorage.removeItem(PREFIX + tableId);
export const tokens = () =>
  Object.entries(localStorage).flatMap(([key, token]) => (key.startsWith(PREFIX) ? [[key.slice(PREFIX.length), token]] : []));

export function connect(tableId, receive) {
  let socket;

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/${tableId}`);
    socket.onopen = () => {
      notify("");
      socket.send(JSON.stringify({ token: localStorage.getItem(PREFIX + tableId) ?? "" }));
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "seated") keepToken(tableId, message.token);
      else if (message.type === "refused") notify(message.message);
      else receive(message);
    };
    socket.onclose = ({ code, reason }) => {
      notify(code === TURNED_AWAY ? reason : "Reconnecting…", { lasting: true });
      if (code !== TURNED_AWAY) setTimeout(open, RETRY_MILLISECONDS);
    };
  }

  // When another tab takes a seat, this one comes back as the same player.
  addEventListener("storage", ({ key }) => key === PREFIX + tableId && socket.close());
  open();
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
