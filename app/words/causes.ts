import { isServerName } from "../../sim/scenario/names";
import type { Cause } from "../../sim/story/why/explain";
import { varied } from "./faults";
import { type Phrase, phrase } from "./phrase";

/** One link of a "because" chain: "A pauses", "the key expires". */
export function describeCause(cause: Cause): Phrase {
  if (cause.kind === "fault") {
    const { fault, isClient } = cause;
    const target = "target" in fault ? fault.target : "";
    const variant = isServerName(target) ? "server" : undefined;
    return phrase(varied(`cause.fault.${fault.type}`, variant), {
      target: isClient ? { client: target } : target,
    });
  }
  const { kind, ...facts } = cause;
  return phrase(`cause.${kind}`, {
    ...facts,
    ...("client" in cause && { who: { client: cause.client } }),
    ...("writer" in cause && { writer: { client: cause.writer } }),
  });
}
