import type { WorkloadType } from "../../sim/names";
import type { Scenario } from "../../sim/scenario/schema";
import { workloads } from "./en/workloads";
import { addWords, setWorkload, workloadSpokenOf } from "./i18n";

addWords("workloads", { en: workloads, zh: () => import("./zh/workloads") });

/** From now on, sentences are in the words of this scenario's workload. With none, they are a sale's. */
export const speakOf = (scenario?: Pick<Scenario, "workload">): void =>
  setWorkload(scenario?.workload.type ?? "sale");

/** For a caller that may have runs of several workloads under way. */
export function inWordsOf<Words>(workload: WorkloadType, say: () => Words): Words {
  const before = workloadSpokenOf();
  setWorkload(workload);
  try {
    return say();
  } finally {
    setWorkload(before);
  }
}
