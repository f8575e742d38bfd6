import type { Wording } from "../../sim/clients/listing/program";
import { t } from ".";
import { shownScript } from "./comments";
import { listed } from "./en/listed";
import { addWords } from "./i18n";
import { describeNote } from "./listing";

addWords("listed", { en: listed, zh: () => import("./zh/listed") });

export const WORDING: Wording = {
  note: describeNote,
  remark: (remark) => t(`listed.remark.${remark}`),
  script: shownScript,
};
