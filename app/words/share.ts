import { t } from ".";
import { share } from "./en/share";
import { addWords } from "./i18n";

addWords("share", { en: share, zh: () => import("./zh/share") });

/** A title, tagged as one that was written for another run. A file that is saved again is not tagged twice. */
export const editedTitle = (title: string): string =>
  title.endsWith(t("share.edited", { title: "" })) ? title : t("share.edited", { title });
