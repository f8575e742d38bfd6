import { isServerName } from "../../sim/names";
import type { Cause } from "../../sim/story/why/explain";
import { type Phrase, phrase } from "./phrase";

/** One link of a "because" chain: "A pauses", "the key expires". */
export function describeCause(cause: Cause): Phrase {
  if (cause.kind === "fault") {
    const { fault, isClient } = cause;
    const target = "target" in fault ? fault.target : "";
    const context = isServerName(target) ? "server" : undefined;
    return phrase(`cause.fault.${fault.type}`, { context, target: isClient ? { client: target } : target });
  }
  const { kind, ...facts } = cause;
  return phrase(`cause.${kind}`, {
    ...facts,
    ...("client" in cause && { who: { client: cause.client } }),
    ...("writer" in cause && { writer: { client: cause.writer } }),
  });
}
