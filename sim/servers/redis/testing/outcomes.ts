import type { Command, Reply } from "../../../trace/protocol";
import type { ScriptRunner } from "../../lua/machine";
import { Database } from "../database";
import type { Connection } from "./real-redis";
import { KEYS, type Step } from "./sequences";

/** All that can be seen of a sequence: each command's reply, what was published, and each key at the end. */
export interface Outcome {
  readonly replies: Reply[];
  readonly published: Reply[];
  readonly keys: Reply[];
}

const MODEL_START_MS = 1e12;

/** Real Redis's clock cannot be moved forward, so its deadlines move back. */
const SHIFT_DEADLINES = `
for _, key in ipairs(redis.call('KEYS', '*')) do
  local deadline = redis.call('PEXPIRETIME', key)
  if deadline > 0 then redis.call('PEXPIREAT', key, math.max(deadline - ARGV[1], 1)) end
end`;

/** All but one of the reads fail for any key, and alike on both sides. */
const DUMP = KEYS.flatMap((key) => [
  ["TYPE", key],
  ["PTTL", key],
  ["GET", key],
  ["HGETALL", key],
  ["LRANGE", key, "0", "-1"],
  ["SMEMBERS", key],
  ["ZRANGE", key, "0", "-1", "WITHSCORES"],
]);

const UNORDERED = ["KEYS", "SMEMBERS", "SUNION", "SINTER", "SDIFF"];

/** A reply without what Redis leaves open: the order of keys and members, and the time on its clock. */
export function settled([name = ""]: Command, reply: Reply): Reply {
  const command = name.toUpperCase();
  if (command.endsWith("EXPIRETIME") && Number(reply) > 0) return "a time";
  if (!Array.isArray(reply)) return reply;
  if (command === "TIME") return reply.map((part) => /^\d+$/.test(part));
  if (command === "SCAN") return [reply[0], reply[1].toSorted()];
  return UNORDERED.includes(command) ? reply.toSorted() : reply;
}

const settledDump = (replies: Reply[]): Reply[] =>
  DUMP.map((command, at) => settled(command, replies[at] as Reply));

export const isCommand = (step: Step): step is Command => Array.isArray(step);

const atTime = (command: Command, nowMs: number): Command =>
  command.map((word) => {
    const [, unit, offsetMs] = /^@(m?s):(\d+)$/.exec(word) ?? [];
    return unit === undefined
      ? word
      : String(Math.floor((nowMs + Number(offsetMs)) / (unit === "s" ? 1000 : 1)));
  });

/** Calls `run` with each command and the model's time. Returns the time at the end. */
export function play(steps: readonly Step[], run: (command: Command, nowMs: number) => void): number {
  let nowMs = MODEL_START_MS;
  for (const step of steps) {
    if (isCommand(step)) run(atTime(step, nowMs), nowMs);
    else nowMs += step.advanceMs;
  }
  return nowMs;
}

export function modelOutcome(steps: readonly Step[], scripts?: ScriptRunner): Outcome {
  const replies: Reply[] = [];
  const published: Reply[] = [];
  const database = new Database((channel, message) => {
    published.push([channel, message]);
    return 1;
  }, scripts);
  const endMs = play(steps, (command, nowMs) => replies.push(database.execute(command, nowMs)));
  return { replies, published, keys: settledDump(DUMP.map((command) => database.execute(command, endMs))) };
}

/** `subscriber` must be subscribed to the pattern `*`. */
export async function realOutcome(
  steps: readonly Step[],
  client: Connection,
  subscriber: Connection,
): Promise<Outcome> {
  await client.send("FLUSHALL");
  const nowMs = Date.now();
  const commands = steps.map((step) =>
    isCommand(step) ? atTime(step, nowMs) : ["EVAL", SHIFT_DEADLINES, "0", String(step.advanceMs)],
  );
  const replies = await client.sendAll(commands);
  const keys = settledDump(await client.sendAll(DUMP));

  const published: Reply[] = [];
  let push = (await subscriber.send("PING")) as string[];
  for (; push[0] === "pmessage"; push = (await subscriber.read()) as string[]) published.push(push.slice(2));
  return { replies: replies.filter((_, at) => isCommand(steps[at] as Step)), published, keys };
}

/** Only times fall in this range. Rounding them hides the real ms that passed, up to 500 seconds. */
export function roundTimes(reply: Reply): Reply {
  if (Array.isArray(reply)) return reply.map(roundTimes);
  const isTime = typeof reply !== "object" && /^\d{7,15}$/.test(String(reply));
  if (!isTime) return reply;
  const rounded = Math.round(Number(reply) / 1e6) * 1e6;
  return typeof reply === "string" ? String(rounded) : rounded;
}
