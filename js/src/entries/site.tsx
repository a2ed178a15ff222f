// The entry of a static site's pages. `site/build.py` writes them, and names each one's data.

import { render } from "preact";
import { openPage } from "../page/page";
import type { Speech } from "../protocol/hosts";
import { type Front, FrontPage } from "../site/front_page";
import { type About, fetched, keepForOffline } from "../site/shared";
import { SiteBar } from "../site/site_bar";
import { WorkerTransport } from "../site/transport";
import { wished } from "../ui/language";
import { speak } from "../ui/words";

const about: About = JSON.parse(document.body.dataset.site ?? "");
const { page, paths, pyodide, editions = {} } = about;
const likeliest = () => wished().find((code) => about.languages.includes(code)) ?? "en";
const language = likeliest();
const speech = fetched<Speech>(paths[`speech.${language}.json`]);
const data = fetched<Front & Record<string, unknown>>(
  paths[`${page}.${language}.json`] ?? paths[`${page}.json`],
);

/** The address of this lesson in the reader's language, if that is another page. */
function translation(): string | undefined {
  const edition = editions[likeliest()] ?? page;
  return edition === page ? undefined : `${edition}.html`;
}

if (page === "index") {
  speak(await speech);
  document.documentElement.lang = language;
  document.body.replaceChildren();
  render(<FrontPage about={about} speech={await speech} {...(await data)} />, document.body);
  keepForOffline();
} else {
  const bar = document.createElement("div");
  const transport = new WorkerTransport(
    { paths, pyodide, language, lesson: page === "games" ? null : page },
    keepForOffline,
    (name) => render(<SiteBar loading={name} translation={translation()} />, bar),
  );
  transport.onLanguage = () => {
    const address = translation();
    address ? location.assign(address) : location.reload();
  };
  const linked = new URLSearchParams(`game=${location.hash.slice(1)}`).get("game"); // decoded
  openPage(transport, { _site: true, _game: linked ?? "" });
  const [words, set] = await Promise.all([speech, data]);
  transport.onMessage({ speech: words, set });
  document.body.prepend(bar);
  transport.start();
  addEventListener("hashchange", () => location.reload());
}
