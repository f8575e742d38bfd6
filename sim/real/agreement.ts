import { countsIn, violationKinds } from "../checks/expectation";
import { getOrAdd } from "../collections";
import type { Run } from "../run";
import type { Count } from "../scenario/workload";
import type { EventOf, Purpose } from "../trace/events";
import type { Reply } from "../trace/protocol";
import { readsTtl } from "./plan";

export type VerdictField = "violations" | Count | "clients" | "inconclusive";

/** One client's commands of one kind to one server, at the first reply in which the two runs differ. */
export interface ReplyDifference {
  readonly client: string;
  readonly server: string;
  readonly purpose: Purpose;
  /** Undefined where that run sent no such command. */
  readonly simulated: Reply | undefined;
  readonly real: Reply | undefined;
}

export interface Agreement {
  /** Empty when the verdicts agree. */
  readonly differingFields: readonly VerdictField[];
  /** How many replies the real servers gave. */
  readonly replies: number;
  /** Null when the replies agree. */
  readonly replyDifference: ReplyDifference | null;
}

function verdictFields({ scenario, verdict }: Run): Partial<Record<VerdictField, unknown>> {
  const results = [...verdict.clients.values()];
  // The members of a crowd are alike, so only how many ended in each way is a result.
  const clients = Array.isArray(scenario.clients) ? results : results.sort();
  return { violations: violationKinds(verdict), ...countsIn(verdict), clients, inconclusive: verdict.doubt };
}

interface Dialogue {
  readonly about: Pick<ReplyDifference, "client" | "server" | "purpose">;
  readonly replies: { readonly reply: Reply; readonly gist: string }[];
}

/** A time to live counts as the same whatever its value. An error from a script ends with the script's place. */
function gistOf(run: Run, purpose: Purpose, reply: Reply): string {
  if (purpose === "take" && typeof reply === "number" && readsTtl(run.scenario)) return "ttl";
  return JSON.stringify(reply).replace(/ script: .*/, '"}');
}

/** A reply that repeats the one before counts once: a real run stops polling as soon as it is decided. */
function dialoguesOf(run: Run): { dialogues: Map<string, Dialogue>; replies: number } {
  const dialogues = new Map<string, Dialogue>();
  const { trace } = run;
  let count = 0;
  for (const event of trace) {
    if (event.kind !== "execute") continue;
    const { client, server, purpose } = trace.at(event.call) as EventOf<"send">;
    // The engine answers these in both runs.
    if (purpose === "subscribe" || purpose === "unsubscribe" || purpose === "act") continue;
    count++;
    const about = { client, server, purpose };
    const { replies } = getOrAdd(dialogues, JSON.stringify(about), () => ({ about, replies: [] }));
    const gist = gistOf(run, purpose, event.reply);
    if (gist !== replies.at(-1)?.gist) replies.push({ reply: event.reply, gist });
  }
  return { dialogues, replies: count };
}

function firstDifference(
  simulated: Map<string, Dialogue>,
  real: Map<string, Dialogue>,
): ReplyDifference | null {
  for (const [key, { about }] of new Map([...simulated, ...real])) {
    const expected = simulated.get(key)?.replies ?? [];
    const actual = real.get(key)?.replies ?? [];
    for (let at = 0; at < Math.max(expected.length, actual.length); at++) {
      if (expected[at]?.gist === actual[at]?.gist) continue;
      return { ...about, simulated: expected[at]?.reply, real: actual[at]?.reply };
    }
  }
  return null;
}

export function agreementOf({ simulated, real }: { readonly simulated: Run; readonly real: Run }): Agreement {
  const expected = verdictFields(simulated);
  const actual = verdictFields(real);
  const { dialogues, replies } = dialoguesOf(real);
  return {
    differingFields: (Object.keys(expected) as VerdictField[]).filter(
      (field) => String(expected[field]) !== String(actual[field]),
    ),
    replies,
    replyDifference: firstDifference(dialoguesOf(simulated).dialogues, dialogues),
  };
}
