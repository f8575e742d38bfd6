import type { Agreement } from "../../sim/real/agreement";
import { REAL_LIMITS } from "../../sim/real/limits";
import type { Obstacle } from "../../sim/real/obstacle";
import { nameOf, type Software } from "../../sim/real/protocol";
import { t } from ".";
import { real } from "./en/real";
import { addWords } from "./i18n";
import { list, type Phrase, phrase } from "./phrase";
import { spellReply } from "./redis-cli";
import { duration } from "./time";

addWords("real", { en: real, zh: () => import("./zh/real") });

export const describeObstacle = (obstacle: Obstacle): string =>
  t(`real.obstacle.${obstacle.code}`, {
    ...REAL_LIMITS,
    runTime: duration(REAL_LIMITS.runMs),
    sessionTime: duration(REAL_LIMITS.sessionMs),
    setupTime: duration(REAL_LIMITS.setupMs),
    detail: "detail" in obstacle ? obstacle.detail : "",
  });

export const describeAddress = (address: string): string => t("real.address", { address });

export const describeLeftovers = (prefix: string): string =>
  t("real.leftovers", { prefix, time: duration(REAL_LIMITS.leftoverMs) });

export const describeVerdicts = ({ differingFields }: Agreement, software: Software): string =>
  t(differingFields.length === 0 ? "real.verdicts.agree" : "real.verdicts.differ", {
    software: nameOf(software),
    fields: list(differingFields.map((field) => t(`real.field.${field}`))),
  });

export function describeReplies({ replies, replyDifference }: Agreement): Phrase {
  if (replyDifference === null) return phrase("real.replies.agree", { count: replies });
  const { client, server, simulated, real } = replyDifference;
  const key = real === undefined ? "onlySimulated" : simulated === undefined ? "onlyReal" : "differ";
  return phrase(`real.replies.${key}`, {
    who: { client },
    server,
    real: spellReply(real ?? null),
    simulated: spellReply(simulated ?? null),
  });
}

export const describeDrift = (driftMs: number): string => t("real.drift", { drift: duration(driftMs) });
