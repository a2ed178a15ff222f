// The entry of every page that has a server: a room, the lobby or a live class.

import { openPage } from "../page/page";
import { Connection } from "../transport/socket";
import { stored, teachersToken } from "../transport/tokens";
import { wished } from "../ui/language";

const url = new URL(`socket?languages=${wished()}`, location.href).href.replace(/^http/, "ws");
const connection = new Connection(url, teachersToken() || stored(false) || stored(true));

openPage(connection);
addEventListener("online", () => connection.wake());
addEventListener("hashchange", () => teachersToken() && location.reload());
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
connection.wake();
