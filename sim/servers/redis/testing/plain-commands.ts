import fc from "fast-check";
import {
  GRAIN_MS,
  instant,
  integer,
  join,
  key,
  LEASE_MS,
  mostly,
  multiples,
  oneOf,
  owner,
  some,
  spanMs,
  spanSeconds,
  value,
  type Words,
} from "./words";

type Commands = fc.Arbitrary<string[]>;

const optional = (...parts: (Words | string)[]): Words => some(join(...parts), 0, 1);
const often = (commands: Commands): fc.WeightedArbitrary<string[]> => ({ arbitrary: commands, weight: 4 });
const member = mostly(owner, oneOf("", "a", "10", "9", "🔒", "～"), 2);
const notFloat = oneOf("abc", "nan", "1.5x", "1 ", ".", "1e", "--1");
/** Redis 7.0 does not check that a count can be negated. */
const signedCount = (isRecent: boolean): Words =>
  isRecent ? integer : integer.filter((count) => count !== "-9223372036854775808");

const SET_AND_GETEX = "redis.call('SET', KEYS[1], 'A') return redis.pcall('GETEX', KEYS[1], unpack(ARGV))";

function strings(isRecent: boolean): Commands {
  const lifetime = fc.oneof(
    join(oneOf("PX", "px"), spanMs),
    join("EX", spanSeconds),
    join("PXAT", instant("ms")),
    join("EXAT", instant("s")),
  );
  const setOption = fc.oneof(
    oneOf("NX", "nx", "XX", "GET", "KEEPTTL"),
    oneOf("NX", "XX", "Get", "keepttl", "bogus"),
    lifetime,
    lifetime,
    ...(isRecent ? [join(oneOf("IFEQ", "ifeq"), owner)] : []),
  );
  return fc.oneof(
    often(join("SET", key, value, some(setOption, 0, 3))),
    join(oneOf("GET", "INCR", "DECR", "GETDEL", "STRLEN"), key),
    join(oneOf("SETNX", "GETSET"), key, value),
    join("APPEND", key, owner),
    join(oneOf("INCRBY", "DECRBY"), key, integer),
    fc.oneof(join("SETEX", key, spanSeconds, value), join("PSETEX", key, spanMs, value)),
    join("GETEX", key, some(oneOf("PERSIST", "NX", ["PX", String(LEASE_MS)]), 0, 2)),
    // Valkey checks a time before it looks for the key, and Redis after, so here the key exists.
    join("EVAL", SET_AND_GETEX, "1", key, some(lifetime, 1, 2)),
    fc.oneof(join("MGET", some(key, 1, 3)), join(oneOf("MSET", "MSETNX"), some(join(key, value), 1, 2))),
    join(
      "INCRBYFLOAT",
      key,
      mostly(oneOf("0.1", "-2.5", "3", "1e-3", ".7"), fc.oneof(notFloat, oneOf("inf"))),
    ),
    ...(isRecent ? [join("DELEX", key, mostly(join("IFEQ", owner), oneOf([], ["bogus", "A"])))] : []),
  );
}

/** Whether an absolute deadline is the one that was set, whatever the clock. */
const DEADLINES = `
local now, at, atMs = redis.call('TIME'), redis.call('EXPIRETIME', KEYS[1]), redis.call('PEXPIRETIME', KEYS[1])
return at > 0 and {at - now[1], atMs - now[1] * 1000 - now[2] / 1000}`;

function keys(): Commands {
  const condition = mostly(oneOf("NX", "XX", "gt", "LT"), oneOf("bogus"), 8);
  // These never tie with a deadline that was counted from a real clock, so GT and LT cannot go either way.
  const apart = (unit: string, offsetMs: number): Words =>
    mostly(
      fc.integer({ min: 1, max: 3 }).map((leases) => `@${unit}:${leases * LEASE_MS + offsetMs}`),
      oneOf("1", "-1", "x"),
    );
  const glob = some(
    oneOf("*", "*", "*", "?", "lock", "o", "c", "[k-m]", "[^l]", "[t-a", "\\l", "[]", "_", "[\\]s]"),
    1,
    4,
  ).map((parts) => [parts].flat().join(""));
  const scanOption = fc.oneof(
    join("MATCH", glob),
    join("TYPE", oneOf("string", "ZSET")),
    join("COUNT", oneOf("0", "x", "999")),
  );
  return fc.oneof(
    often(join("SET", key, value)),
    join(oneOf("TYPE", "TTL", "PTTL", "PERSIST", "EXPIRETIME", "PEXPIRETIME"), key),
    join(oneOf("DEL", "UNLINK", "EXISTS"), some(key, 1, 3)),
    join("EXPIRE", key, spanSeconds, optional(oneOf("NX", "XX"))),
    join("PEXPIRE", key, spanMs, optional(oneOf("NX", "xx"))),
    join(oneOf("EXPIRE", "PEXPIRE"), key, "-1", condition),
    join("EXPIREAT", key, apart("s", GRAIN_MS / 5), some(condition, 0, 2)),
    join("PEXPIREAT", key, apart("ms", GRAIN_MS / 2), some(condition, 0, 2)),
    join("EVAL", DEADLINES, "1", key),
    join(oneOf("RENAME", "RENAMENX"), key, key),
    join("KEYS", glob),
    join("SCAN", mostly(oneOf("0"), oneOf("x"), 8), "COUNT", "1000", some(scanOption, 0, 2)),
    fc.oneof(join(oneOf("TIME", "DBSIZE")), join("FLUSHDB", optional(oneOf("async", "SYNC", "now")))),
    fc.oneof(
      join("PING", optional(value)),
      join("PUBLISH", owner, value),
      join("EVAL", "return {KEYS, ARGV}", integer, some(value, 0, 3)),
    ),
  );
}

const hashes = (isRecent: boolean): Commands =>
  fc.oneof(
    join(oneOf("HSET", "HSET", "HMSET"), key, some(join(owner, value), 1, 2)),
    join("HSETNX", key, owner, value),
    join(oneOf("HGETALL", "HKEYS", "HVALS", "HLEN"), key),
    join(oneOf("HGET", "HEXISTS"), key, owner),
    join(oneOf("HDEL", "HMGET"), key, some(owner, 1, 3)),
    join("HINCRBY", key, owner, integer),
    join(
      "HINCRBYFLOAT",
      key,
      owner,
      mostly(oneOf("0.1", "-2.5", "3", ...(isRecent ? ["inf"] : [])), notFloat),
    ),
  );

function lists(isRecent: boolean): Commands {
  const end = mostly(oneOf("LEFT", "right"), oneOf("UP"), 8);
  const positionOption = fc.oneof(
    join("RANK", signedCount(isRecent)),
    join(oneOf("COUNT", "maxlen"), integer),
  );
  return fc.oneof(
    often(join(oneOf("RPUSH", "LPUSH", "RPUSH", "LPUSH", "RPUSHX", "LPUSHX"), key, some(owner, 1, 5))),
    join(oneOf("LPOP", "RPOP"), key, optional(integer)),
    fc.oneof(join("LLEN", key), join("LINDEX", key, integer)),
    join(oneOf("LRANGE", "LTRIM"), key, integer, integer),
    join("LREM", key, signedCount(isRecent), owner),
    // Newer servers cut a huge index down to 32 bits.
    join("LSET", key, mostly(multiples(1, -3, 3), oneOf("x")), owner),
    join("LINSERT", key, oneOf("BEFORE", "after", "AFTER", "beside"), owner, owner),
    fc.oneof(join("LMOVE", key, key, end, end), join("RPOPLPUSH", key, key)),
    join("LPOS", key, owner, some(positionOption, 0, 3)),
  );
}

const sets = fc.oneof(
  often(join("SADD", key, some(member, 1, 3))),
  join(oneOf("SREM", "SMISMEMBER"), key, some(member, 1, 3)),
  fc.oneof(join(oneOf("SMEMBERS", "SCARD"), key), join("SISMEMBER", key, member)),
  join("SMOVE", key, key, member),
  join(oneOf("SUNION", "SINTER", "SDIFF"), some(key, 1, 3)),
);

function sortedSets(isRecent: boolean): Commands {
  // Before 7.2, Redis spells a score with 17 digits, so only fractions that end in binary are alike.
  const unusual = oneOf(
    "inf",
    "-inf",
    "+Infinity",
    "1.5",
    "-.25",
    "+2",
    "1e3",
    "1e999",
    ...(isRecent ? ["0.1", "1e-7", "1e25"] : []),
  );
  const score = mostly(multiples(1, -2, 3), mostly(unusual, notFloat));
  const bound = fc.oneof(
    score,
    score.map((word) => `(${word}`),
  );
  const low = mostly(bound, oneOf("-inf"), 2);
  const high = mostly(bound, oneOf("+inf"), 2);
  const flag = oneOf("NX", "XX", "GT", "lt", "CH", "ch", "INCR");
  const option = mostly(
    fc.oneof(oneOf("WITHSCORES"), join("limit", integer, integer)),
    oneOf("REV", "BYSCORE", "LIMIT"),
  );
  const options = some(option, 0, 2);
  const weight = mostly(oneOf("1", "2", "-0.5"), notFloat, 8);
  const mergeOption = fc.oneof(
    join("WEIGHTS", weight, weight),
    join("aggregate", oneOf("SUM", "min", "MAX", "bogus")),
  );
  const keyCount = mostly(oneOf("2"), oneOf("0", "1", "3", "x"), 8);
  return fc.oneof(
    often(join("ZADD", key, some(join(score, member), 1, 4))),
    often(join("ZADD", key, some(flag, 1, 3), some(join(score, member), 1, 2))),
    join(oneOf("ZUNIONSTORE", "ZINTERSTORE"), key, keyCount, key, key, some(mergeOption, 0, 2)),
    join("ZINCRBY", key, score, member),
    join(oneOf("ZREM", "ZMSCORE"), key, some(member, 1, 3)),
    fc.oneof(join("ZCARD", key), join("ZSCORE", key, member)),
    join(
      oneOf("ZRANK", "ZREVRANK"),
      key,
      member,
      isRecent ? optional(oneOf("withscore", "bogus")) : oneOf([]),
    ),
    join(oneOf("ZPOPMIN", "ZPOPMAX"), key, optional(integer)),
    join("ZREMRANGEBYRANK", key, integer, integer),
    join(oneOf("ZCOUNT", "ZREMRANGEBYSCORE"), key, low, high),
    join(oneOf("ZRANGE", "ZREVRANGE"), key, multiples(1, -3, 2), multiples(1, -2, 4), options),
    fc.oneof(
      join("ZRANGEBYSCORE", key, low, high, options),
      join("ZRANGE", key, low, high, "BYSCORE", options),
    ),
    fc.oneof(
      join("ZREVRANGEBYSCORE", key, high, low, options),
      join("ZRANGE", key, high, low, "rev", "byscore", options),
    ),
  );
}

/** The commands of each type apart, so that a sequence can build up one type's keys. */
export const plainCommands = (isRecent: boolean): Commands[] => [
  strings(isRecent),
  keys(),
  hashes(isRecent),
  lists(isRecent),
  sets,
  sortedSets(isRecent),
];
