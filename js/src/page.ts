// The entry of every page that has a server: a room, the lobby or a live class.

import { wished } from "./language";
import { openPage } from "./served";
import { Connection } from "./socket";
import { stored, teachersToken } from "./tokens";

const url = new URL(`socket?languages=${wished()}`, location.href).href.replace(/^http/, "ws");
const connection = new Connection(url, teachersToken() || stored(false) || stored(true));

openPage(connection);
addEventListener("online", () => connection.wake());
addEventListener("hashchange", () => teachersToken() && location.reload());
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
connection.wake();
