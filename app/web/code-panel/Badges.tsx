import { type ReactNode, use } from "react";
import { clientTone } from "../../view/tones";
import { t } from "../../words";
import "../../words/code";
import { Featured } from "../ui/featured";
import type { Mark } from "./marks";

interface Props {
  readonly marks: readonly Mark[];
  /** Whether a watchdog must be told from its request. */
  readonly namesWatchdogs?: boolean;
}

/** The clients at one line or state: a badge for each that has a lane, and one for the rest. */
export function Badges({ marks, namesWatchdogs }: Props): ReactNode {
  const featured = use(Featured);
  const others = marks.reduce((count, mark) => count + (mark.client === null ? mark.count : 0), 0);
  return (
    <span className="badges">
      {marks.map(
        (mark) =>
          mark.client !== null && (
            <b
              key={`${mark.machine} ${mark.client}`}
              className={`badge ${clientTone(featured, mark.client)}`}
              data-place={mark.machine === "buyer" ? `${mark.path} ${mark.client}` : undefined}
            >
              {t(`code.mark.${namesWatchdogs && mark.machine !== "buyer" ? "watchdog" : mark.status}`, {
                who: mark.client,
              })}
            </b>
          ),
      )}
      {others > 0 && <b className="badge tone-muted">{t("code.mark.others", { count: others })}</b>}
    </span>
  );
}
