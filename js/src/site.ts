// The entry of a static site's pages. `site/build.py` writes them, and names each one's data.

import { h } from "./dom";
import { wished } from "./language";
import { openPage } from "./served";
import { frontPage } from "./site/front_page";
import { type About, fetched, keepForOffline } from "./site/shared";
import { WorkerTransport } from "./site/transport";
import { type Speech, speak, t } from "./words";

const about: About = JSON.parse(document.body.dataset.site ?? "");
const language = wished().find((code) => about.languages.includes(code)) ?? "en";
const speech = fetched<Speech>(`data/speech.${language}.json`);
const keep = () => keepForOffline(language);

if (about.page === "index") {
  speak(await speech);
  document.documentElement.lang = language;
  document.body.replaceChildren(frontPage(about, await speech));
  keep();
} else {
  const isLobby = about.page === "games";
  const opening = fetched<Record<string, unknown>>(
    `data/${isLobby ? `games.${language}` : about.page}.json`,
  );
  const transport = new WorkerTransport(keep);
  const main = openPage(transport, { _site: true, _game: location.hash.slice(1) });
  const [words, set] = await Promise.all([speech, opening]);
  transport.onMessage({ speech: words, set });
  main.before(h("nav", "home", {}, h("a", "", { href: "./" }, t("Home"))), transport.progress);
  transport.start({ pyodide: about.pyodide, language, lesson: isLobby ? null : about.page });
  addEventListener("hashchange", () => location.reload());
}
