import { type Fault, sizeOf, variantOf } from "../../sim/faults";
import { t } from ".";
import { type Clients, list, namerFor, type Phrase, phrase } from "./phrase";
import { duration } from "./time";

const MOST_NAMES = 6;

export function describeTrigger(fault: Pick<Fault, "atMs" | "when">): Phrase {
  if (!fault.when) return phrase("fault.atTime", { time: duration(fault.atMs ?? 0) });
  const { client, reaches, afterMs } = fault.when;
  const who = "target" in fault && fault.target === client ? t("fault.sameClient") : { client };
  return phrase(`fault.${afterMs > 0 ? "after" : "at"}.${reaches}`, { who, delay: duration(afterMs) });
}

/** "Pause A for 3 s after it reads the stock" */
export function describeFault(fault: Fault, clients: Clients): Phrase {
  const named = namerFor(clients);
  const group = (names: readonly string[]): Phrase => list(names.map(named), "and", MOST_NAMES);
  return phrase(`fault.${fault.type}`, {
    context: variantOf(fault),
    duration: duration(Math.abs(sizeOf(fault) ?? 0)),
    when: describeTrigger(fault),
    ...("target" in fault && { target: named(fault.target) }),
    ...("from" in fault && { from: named(fault.from), to: named(fault.to) }),
    ...("between" in fault && { one: group(fault.between[0]), other: group(fault.between[1]) }),
  });
}

export const describeUnfired = (fault: Fault, clients: Clients): Phrase =>
  phrase("fault.unfired", { fault: describeFault(fault, clients) });
