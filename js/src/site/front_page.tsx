// A site's front page.

import type { Speech } from "../protocol/hosts";
import { SocketModel } from "../transport/socket_model";
import { LanguagePicker } from "../ui/language";
import { t } from "../ui/words";
import type { About } from "./shared";

export function FrontPage({ about, speech }: { about: About; speech: Speech }) {
  const { lessons = [], notebooks } = about;
  const isTranslated = lessons.some(({ own, language }) => !own && language === speech.code);
  const language = isTranslated ? speech.code : "en";
  const listed = lessons.filter((each) => each.own || each.language === language);
  const start = speech.code === "en" ? "start.ipynb" : `${speech.code}/start.ipynb`;
  return (
    <main class="tw-root tw-front">
      <div class="tw-titled">
        <h1>Tabletop Widgets</h1>
        <LanguagePicker model={new SocketModel(() => location.reload(), { _speech: speech })} />
      </div>
      <p>
        {t(
          "Classic games that teach probability. They run in your browser, with nothing to install.",
        )}
      </p>
      <a class="tw-button tw-primary tw-games" href="games.html">
        {t("Games")}
      </a>
      <h2>{t("Lessons")}</h2>
      <ul>
        {listed.map(({ page, title, language }) => (
          <li key={page}>
            <a href={`${page}.html`} lang={language}>
              {title}
            </a>
            <a class="tw-note" href={`${page}-worksheet.html`}>
              {t("Worksheet")}
            </a>
          </li>
        ))}
      </ul>
      {notebooks && (
        <a href={`lite/lab/index.html?path=${start}`}>{t("Notebooks, for those who edit code")}</a>
      )}
    </main>
  );
}
