import { t } from "../ui/words";

/** The way home, and the name of what the worker is loading, if anything. */
export function SiteBar({ loading }: { loading: string }) {
  return (
    <>
      <nav class="tw-home">
        <a href="./">{t("Home")}</a>
      </nav>
      <div class="tw-loading" role="status" hidden={!loading}>
        <span>{loading && t("Loading {name}…", { name: loading })}</span>
        <progress aria-label={loading} />
      </div>
    </>
  );
}
