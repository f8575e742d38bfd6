import { t } from "../../words";
import { describeThrown } from "../../words/thrown";
import { isFailedDownload } from "./failed-download";

/** Why some work gave no result. Keep what was thrown and call this to draw it, so that it follows the language. */
export const reasonOf = (thrown: unknown): string =>
  isFailedDownload(thrown) ? t("page.trouble.download") : describeThrown(thrown);
