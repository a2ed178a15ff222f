// A site's front page.

import type { Speech } from "../protocol/hosts";
import { SocketModel } from "../transport/socket_model";
import { LanguagePicker } from "../ui/language";
import { t } from "../ui/words";
import type { About } from "./shared";

interface Lesson {
  page: string;
  title: string;
  summary: string;
  picture: string;
  ages: string;
  language: string;
}

export interface Front {
  lessons: Lesson[];
  /** A few, out of `count`. */
  games: { id: string; title: string; picture: string }[];
  count: number;
}

export function FrontPage(props: Front & { about: About; speech: Speech }) {
  const { about, speech, lessons, games, count } = props;
  const start = speech.code === "en" ? "start.ipynb" : `${speech.code}/start.ipynb`;
  return (
    <main class="tw-root tw-front">
      <header>
        <div>
          <h1>Tabletop Widgets</h1>
          <p>
            {t(
              "Classic games that teach probability. They run in your browser, with nothing to install.",
            )}
          </p>
          <div class="tw-toolbar">
            <a class="tw-button tw-primary" href="games.html">
              {t("All games")} ({count})
            </a>
            <LanguagePicker model={new SocketModel(() => location.reload(), { _speech: speech })} />
          </div>
        </div>
        <nav aria-label={t("Games")}>
          {games.map(({ id, title, picture }) => (
            <a key={id} href={`games.html#${encodeURIComponent(id)}`}>
              <img src={picture} alt="" />
              {title}
            </a>
          ))}
        </nav>
      </header>
      {lessons.length > 0 && <h2>{t("Lessons")}</h2>}
      <ul>
        {lessons.map((lesson) => (
          <LessonCard key={lesson.page} {...lesson} version={about.version} />
        ))}
      </ul>
      {about.notebooks && (
        <a href={`lite/lab/index.html?path=${start}`}>{t("Notebooks, for those who edit code")}</a>
      )}
    </main>
  );
}

/** A worksheet has no script to notice a new build, so its link names the `version`. */
function LessonCard(props: Lesson & { version: string }) {
  const { page, title, summary, picture, ages, language, version } = props;
  return (
    <li>
      <img src={picture} alt="" />
      <h3 lang={language}>
        <a href={`${page}.html`}>{title}</a>
      </h3>
      <p lang={language}>{summary}</p>
      <footer>
        <span>{ages && t("Ages {ages}", { ages })}</span>
        <a href={`${page}-worksheet.html?${version}`}>{t("Worksheet")}</a>
      </footer>
    </li>
  );
}
