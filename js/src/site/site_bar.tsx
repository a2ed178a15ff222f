import { t } from "../ui/words";

/** The way home and to a lesson's translation, and the name of what the worker is loading, if anything. */
export function SiteBar({ loading, translation }: { loading: string; translation?: string }) {
  return (
    <>
      <nav class="tw-site-bar">
        <a href="./">{t("Home")}</a>
        {translation && <a href={translation}>{t("Read this lesson in English")}</a>}
      </nav>
      <div class="tw-loading" role="status" hidden={!loading}>
        <span>{loading && t("Loading {name}…", { name: loading })}</span>
        <progress aria-label={loading} />
      </div>
    </>
  );
}
