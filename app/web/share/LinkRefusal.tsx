import type { ReactNode } from "react";
import { t } from "../../words";
import "../../words/share";
import { LINK_LIMITS } from "../../files/packing";
import ProblemList from "../lab/ProblemList";
import type { LinkTrouble } from "./link";
import "./share.css";

/** Why a link was not opened. `children` offer somewhere else to start. */
export function LinkRefusal({
  trouble: { flaw, problems = [] },
  children,
}: {
  readonly trouble: LinkTrouble;
  readonly children: ReactNode;
}): ReactNode {
  const limits = { characters: LINK_LIMITS.packedCharacters, bytes: LINK_LIMITS.unpackedBytes };
  return (
    <div className="card notice link-notice tone-bad">
      <div role="alert">
        <b className="inked">{t("share.link.refused")}</b>
        <ul>
          <li>{t(`share.link.${flaw}`, limits)}</li>
          <ProblemList problems={problems} />
        </ul>
      </div>
      {children}
    </div>
  );
}
