import { lazy, type ReactNode } from "react";
import { useStore } from "zustand";
import { t } from "../../words";
import { withWords } from "../../words/i18n";
import { TroubleNotice } from "../lab/TroubleNotice";
import { OnDemand } from "../ui/Boundary";
import { DownloadNotice } from "../ui/DownloadNotice";
import type { ShellProps } from "./Masthead";
import { offerFile } from "./open";

const LinkNotice = lazy(() => withWords(import("../share/LinkNotice")));

/** Why a link or a file was not opened. The page below stays as it was. */
export function RouteNotices({ lab, route }: Pick<ShellProps, "lab" | "route">): ReactNode {
  const linkTrouble = useStore(route, (state) => state.linkTrouble);
  const refused = useStore(route, (state) => state.refusedFile);
  const isDownloadFailed = useStore(route, (state) => state.isDownloadFailed);
  if (!linkTrouble && !refused && !isDownloadFailed) return null;
  return (
    <aside className="route-notices" aria-label={t("page.notices")}>
      {isDownloadFailed && <DownloadNotice />}
      {linkTrouble && (
        <OnDemand>
          <LinkNotice lab={lab} route={route} trouble={linkTrouble} />
        </OnDemand>
      )}
      {refused && (
        <TroubleNotice
          trouble={refused.trouble}
          name={refused.file.name}
          onDismiss={() => route.setState({ refusedFile: null })}
          onRetry={() => offerFile(lab, route, refused.file)}
        />
      )}
    </aside>
  );
}
