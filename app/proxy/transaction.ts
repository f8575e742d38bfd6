import { type Redis, ReplyError } from "ioredis";
import { ObstacleError } from "../../sim/real/obstacle";
import { type Command, OK, type Reply } from "../../sim/trace/protocol";

/** Errors that a scenario can lead to. Any other says that the server is unfit for the run. */
const EXPECTED_ERROR = /^(FENCED|READONLY|ERR WAIT cannot)/;

export function replyOf(result: unknown): Reply {
  if (result instanceof Error) {
    if (!(result instanceof ReplyError)) throw result;
    if (EXPECTED_ERROR.test(result.message)) return { error: result.message };
    throw new ObstacleError({ code: "redis-error", detail: result.message });
  }
  // ioredis gives a status as a string. No token or number that a run stores is "OK".
  return result === "OK" ? OK : (result as Reply);
}

/**
 * Runs groups of commands in one MULTI, and then watches keys until the next. Gives each group's replies, or the
 * error of a command that was turned down as it was queued, or null if a watched key had changed.
 */
export async function transaction<Group extends string>(
  redis: Redis,
  groups: Record<Group, readonly Command[]>,
  watched: readonly string[],
): Promise<Record<Group, Reply[]> | { readonly error: string } | null> {
  const entries = Object.entries<readonly Command[]>(groups);
  const queued = [["MULTI"], ...entries.flatMap(([, commands]) => commands)];
  const steps = [...queued, ["EXEC"], ...(watched.length > 0 ? [["WATCH", ...watched]] : [])];
  const outcomes = (await redis.pipeline(steps.map((step) => ["call", ...step])).exec()) ?? [];
  const rejection = outcomes.find(([error]) => error !== null)?.[0];
  if (rejection) return replyOf(rejection) as { error: string };

  const replies = (outcomes[queued.length] as [null, unknown[] | null])[1]?.map(replyOf);
  if (replies === undefined) return null;
  const grouped = entries.map(([group, { length }]) => [group, replies.splice(0, length)]);
  return Object.fromEntries(grouped);
}
