// The entry of every page that has a server: a room, the lobby or a live class.

import * as classViews from "../page/class_views";
import { openPage } from "../page/page";
import { Connection } from "../transport/socket";
import { stored, teachersKey, teachersToken, wantsTeachersPage } from "../transport/tokens";
import { wished } from "../ui/language";

const url = new URL(`socket?languages=${wished()}`, location.href).href.replace(/^http/, "ws");
const connection = new Connection(url, teachersToken() || stored(false) || stored(true));

openPage(connection, classViews);
addEventListener("online", () => connection.wake());
addEventListener("hashchange", () => teachersToken() && location.reload());
// The teacher has opened a newer link in another tab.
addEventListener("storage", ({ key, newValue }) => {
  const isNewer = key === teachersKey() && newValue && newValue !== connection.token;
  if (isNewer && wantsTeachersPage()) location.reload();
});
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
connection.wake();
