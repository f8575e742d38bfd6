import type { Redis } from "ioredis";
import { REAL_LIMITS } from "../../sim/real/limits";
import { ObstacleError } from "../../sim/real/obstacle";
import type { Software } from "../../sim/real/protocol";
import { withConnection } from "./connect";
import type { Layout } from "./connections";
import { addressOf, type Endpoint } from "./endpoint";
import { withKeys } from "./guard";
import { type Info, infoOf, supportedSoftware } from "./info";

/** A use of each command that a run sends, itself or from a script. */
const FOR_ANY_LOCK = [
  "SET <stock> 0",
  "GET <stock>",
  "DECR <stock>",
  "INCR <fenceCounter>",
  "SETNX <lock> 0",
  "EXISTS <lock>",
  "EXPIRE <lock> 1",
  "PEXPIRE <lock> 1",
  "PEXPIRETIME <lock>",
  "PERSIST <lock>",
  "DEL <lock> <queue> <deadlines> <fenceCounter> <stock> <stockGuard>",
  "EVAL return 0",
  "TIME",
];
const FOR_A_HASH = [
  "HINCRBY <lock> 0 1",
  "HEXISTS <lock> 0",
  "HKEYS <lock>",
  "HVALS <lock>",
  "PTTL <lock>",
  "HSET <deadlines> 0 0",
  "HGET <deadlines> 0",
  "HDEL <deadlines> 0",
  "RPUSH <queue> 0",
  "LPOP <queue>",
  "LREM <queue> 0 0",
  "LINDEX <queue> 0",
  "LRANGE <queue> 0 0",
  "LLEN <queue>",
  "PUBLISH <channel> 0",
];

/** Near `maxmemory` a write evicts other keys or, under `noeviction`, takes the room that their owner needs. */
function isFull(info: Info): boolean {
  const bytes = (field: string): number => Number(info.get(field) ?? 0);
  const counted = bytes("used_memory") - bytes("mem_not_counted_for_evict");
  return bytes("maxmemory") > 0 && bytes("maxmemory") - counted < REAL_LIMITS.roomMegabytes * 2 ** 20;
}

function flawIn(info: Info): "cluster" | "sentinel" | "replica" | "full" | undefined {
  const mode = info.get("server_mode") ?? info.get("redis_mode");
  if (mode === "cluster" || mode === "sentinel") return mode;
  if (info.get("role") === "slave") return "replica";
  return isFull(info) ? "full" : undefined;
}

/**
 * Redis checks a command as it queues it: the user's rights, `min-replicas-to-write`, a failing disk. The
 * transaction is never executed, and goes when the connection does.
 */
async function rehearse(redis: Redis, { keys, lockType }: Layout): Promise<void> {
  await redis.call("WATCH", keys.stock);
  // Awaited alone, since the writes would be carried out if this were refused.
  await redis.call("MULTI");
  const forms = lockType === "hash" ? [...FOR_ANY_LOCK, ...FOR_A_HASH] : FOR_ANY_LOCK;
  const steps = forms.map((form) => ["call", ...withKeys(form, keys)]);
  const refusal = (await redis.pipeline(steps).exec())?.find(([error]) => error !== null)?.[0];
  if (refusal) throw refusal;
}

/** Throws the first reason why the user's own Redis cannot take this run. It writes nothing. */
export function requireSuitable(endpoint: Endpoint, layout: Layout): Promise<Software> {
  // A Sentinel or a cluster node would refuse SELECT before it could say what it is.
  return withConnection({ ...endpoint, db: 0 }, async (redis) => {
    const info = await infoOf(redis, "default");
    const code = flawIn(info);
    if (code !== undefined) throw new ObstacleError({ code, detail: addressOf(endpoint) });
    const software = supportedSoftware(info);
    await rehearse(redis, layout);
    return software;
  });
}
