import type { Note } from "../../sim/clients/listing/code";
import { t } from ".";
import { note } from "./en/note";
import { addWords } from "./i18n";
import { list } from "./phrase";

addWords("note", { en: note, zh: () => import("./zh/note") });

/** A comment in a listing, without its slashes. */
export const describeNote = ({ kind, amount = 0, most = 0, shares }: Note): string =>
  shares
    ?.map((share) => t("note.workOf", { clients: list(share.clients), amount: share.amount }))
    .join(t("note.between")) ?? t(`note.${kind}`, { amount, most });
