import { splitQualifiedKey } from "../../sim/servers/redis/databases";
import type { Entry } from "../../sim/servers/redis/keyspace";
import { SortedSet } from "../../sim/servers/redis/sorted-set";
import type { LocalServer } from "../proxy/local-server";

const READ = `
  redis.call('SELECT', ARGV[1])
  local key = KEYS[1]
  local kind = redis.call('TYPE', key).ok
  local read = ({
    string = { 'MGET', key },
    hash = { 'HGETALL', key },
    list = { 'LRANGE', key, 0, -1 },
    set = { 'SMEMBERS', key },
    zset = { 'ZRANGE', key, 0, -1 },
  })[kind]
  return read and { kind, redis.call('PEXPIRETIME', key), redis.call(unpack(read)) }`;

type Reply = [type: Entry["type"], deadlineMs: number, words: string[]] | null;

const VALUES = {
  string: ([value]) => value,
  hash: (words) => new Map(words.flatMap((word, at) => (at % 2 === 0 ? [[word, words[at + 1]]] : []))),
  list: (words) => words,
  set: (words) => new Set(words),
  // Only their order says who holds a lock.
  zset: (words) => new SortedSet(words.map((member, score) => ({ member, score }))),
} satisfies Record<Entry["type"], (words: string[]) => unknown>;

/** A real server's key, in the model's form. `name` includes its database. */
export async function readKey({ connections }: LocalServer, name: string): Promise<Entry | undefined> {
  const [db, key] = splitQualifiedKey(name);
  const reply = (await connections.call("EVAL", READ, "1", key, String(db))) as Reply;
  if (reply === null) return undefined;
  const [type, deadlineMs, words] = reply;
  return { type, value: VALUES[type](words), expiresAtMs: deadlineMs < 0 ? null : deadlineMs } as Entry;
}
