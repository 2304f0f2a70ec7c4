import { showRoom } from "./room.js";
import { showWelcome } from "./welcome.js";

const [, page, tableId] = location.pathname.split("/");
if (page === "t") showRoom(tableId);
else showWelcome();
