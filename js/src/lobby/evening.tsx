// The evening's score.

import type { Standing } from "../protocol/table";
import { Icon } from "../ui/controls";
import { t } from "../ui/words";

export function Cup() {
  const path = "M6 3h8v5a4 4 0 0 1-8 0zM6 4H3q0 5 3 5M14 4h3q0 5-3 5M10 12v5M6 17h8";
  return (
    <span class="tw-cup" role="img" aria-label={t("winner")}>
      <Icon path={path} />
    </span>
  );
}

export function Evening({ standings }: { standings: Standing[] }) {
  if (!standings.length) return null;
  const leads = standings[0].wins > (standings[1]?.wins ?? 0);
  return (
    <p class="tw-evening">
      <span class="tw-note">{t("Wins tonight")}</span>
      {standings.map(({ name, wins }, place) => (
        <span key={name}>
          {leads && !place && <Cup />}
          <bdi>{name}</bdi> <b>{wins}</b>
        </span>
      ))}
    </p>
  );
}
