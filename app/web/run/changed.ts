import { t } from "../../words";
import "../../words/moment";

/** Attributes that mark what the last move changed. The mark is a shape, and a word for screen readers. */
export const changedIf = (hasChanged: boolean): { "data-changed"?: string } =>
  hasChanged ? { "data-changed": t("moment.changed") } : {};

/** Whether two pieces of plain data differ. Nothing has changed before the first frame. */
export const differs = (now: unknown, before: unknown): boolean =>
  before !== undefined && JSON.stringify(now) !== JSON.stringify(before);
