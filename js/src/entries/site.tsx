// The entry of a static site's pages. `site/build.py` writes them, and names each one's data.

import { render } from "preact";
import { openPage } from "../page/page";
import type { Speech } from "../protocol/hosts";
import { FrontPage } from "../site/front_page";
import { type About, fetched, keepForOffline } from "../site/shared";
import { SiteBar } from "../site/site_bar";
import { WorkerTransport } from "../site/transport";
import { wished } from "../ui/language";
import { speak } from "../ui/words";

const about: About = JSON.parse(document.body.dataset.site ?? "");
const language = wished().find((code) => about.languages.includes(code)) ?? "en";
const speech = fetched<Speech>(`data/speech.${language}.json`);
const keep = () => keepForOffline(language);

if (about.page === "index") {
  speak(await speech);
  document.documentElement.lang = language;
  document.body.replaceChildren();
  render(<FrontPage about={about} speech={await speech} />, document.body);
  keep();
} else {
  const isLobby = about.page === "games";
  const opening = fetched<Record<string, unknown>>(
    `data/${isLobby ? `games.${language}` : about.page}.json`,
  );
  const bar = document.createElement("div");
  const transport = new WorkerTransport(keep, (name) => render(<SiteBar loading={name} />, bar));
  openPage(transport, { _site: true, _game: location.hash.slice(1) });
  const [words, set] = await Promise.all([speech, opening]);
  transport.onMessage({ speech: words, set });
  document.body.prepend(bar);
  transport.start({ pyodide: about.pyodide, language, lesson: isLobby ? null : about.page });
  addEventListener("hashchange", () => location.reload());
}
