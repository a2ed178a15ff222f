// Opens a static site's pages. `site/build.py` writes them, and names each one's data.

import { render } from "preact";
import { type ClassViews, openPage } from "../page/page";
import type { Speech } from "../protocol/hosts";
import { wished } from "../ui/language";
import { speak } from "../ui/words";
import { type Front, FrontPage } from "./front_page";
import { type About, fetched, keepForOffline } from "./shared";
import { SiteBar } from "./site_bar";
import { WorkerTransport } from "./transport";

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

export function openSite(classViews?: ClassViews): Promise<void> {
  return page === "index" ? openFrontPage() : openWithPython(classViews);
}

async function openFrontPage(): Promise<void> {
  speak(await speech);
  document.documentElement.lang = language;
  document.body.replaceChildren();
  render(<FrontPage about={about} speech={await speech} {...(await data)} />, document.body);
  keepForOffline();
}

async function openWithPython(classViews?: ClassViews): Promise<void> {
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
  openPage(transport, classViews, { _site: true, _game: linked ?? "" });
  const [words, set] = await Promise.all([speech, data]);
  transport.onMessage({ speech: words, set });
  document.body.prepend(bar);
  transport.start();
  addEventListener("hashchange", () => location.reload());
}
