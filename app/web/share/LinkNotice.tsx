import type { ReactNode } from "react";
import { t } from "../../words";
import { Button } from "../ui/Button";
import { Picker } from "../ui/Picker";
import "../../words/share";
import type { LabStore } from "../lab/store";
import { LibraryOptions } from "../shell/LibraryOptions";
import { openFromLibrary } from "../shell/open";
import type { RouteStore } from "../shell/route";
import { LinkRefusal } from "./LinkRefusal";
import type { LinkTrouble } from "./link";

interface Props {
  readonly lab: LabStore;
  readonly route: RouteStore;
  readonly trouble: LinkTrouble;
}

/** Why a link was not opened, and the library as somewhere else to start. */
export default function LinkNotice({ lab, route, trouble }: Props): ReactNode {
  const dismiss = (): void => route.setState({ linkTrouble: null });
  function open(name: string): void {
    void openFromLibrary(lab, name);
    if (route.getState().page !== "lab") location.hash = "/lab";
    dismiss();
  }
  return (
    <LinkRefusal trouble={trouble}>
      <Picker label={t("share.link.library")} value="" onChange={open}>
        <option value="" disabled>
          {t("share.link.choose")}
        </option>
        <LibraryOptions />
      </Picker>
      <Button onClick={dismiss}>{t("page.dismiss")}</Button>
    </LinkRefusal>
  );
}
