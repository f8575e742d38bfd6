// Random conversations of three clients with one server. They leave out what Redis does not repeat from run to run,
// such as times and the order of a hash table, and what its versions answer differently.

import fc from "fast-check";
import { sha1Of } from "../../redis/script-cache";

export const CLIENTS = 3;

const SCRIPTS = [
  "return {KEYS[1], #ARGV[1], redis.pcall('GET', KEYS[1])}",
  "return redis.call('SET', KEYS[1], ARGV[1] .. '锁', 'NX')",
  "redis.call('SELECT', 1) return redis.pcall('RPUSH', 'list', ARGV[1])",
  "return redis.pcall('SELECT', 16)",
  "return )",
];

/** What stands for each capital in angle brackets. A lone surrogate is a byte that is not UTF-8. */
const CHOICES = {
  K: ["k", "k", "锁:订单", "\udcff\udc80", "list", "zset"],
  L: ["list", "list", "list", "other"],
  V: ["a", "", "值", "\r\n", "\udcfe\0"],
  N: ["0", "1", "2"],
  T: ["0", "0", "900", "900.5", "-1", "soon"],
  E: ["LEFT", "right", "LEFT", "up"],
  C: ["c1", "c1", "频道"],
  P: ["c*", "频?*"],
  S: SCRIPTS,
  H: [...SCRIPTS.map(sha1Of), sha1Of(SCRIPTS[0]).toUpperCase(), "abc"],
};

/** Each line is a pipeline. */
const TOPICS = {
  handshake: `HELLO; HELLO 2; HELLO 3; hello 3 auth default x setname me; HELLO 4; HELLO x
    HELLO 3 SETNAME; AUTH x; AUTH default x; AUTH a b c; CLIENT SETNAME <V>, CLIENT GETNAME; CLIENT
    CLIENT SETNAME; CLIENT MAINT_NOTIFICATIONS ON; SELECT <N>; SELECT 16; SELECT x; PING; PING <V>
    PING a b; ECHO <V>; RESET; NOSUCH <K> <V>; GET; FLUSHALL ASYNC; FLUSHALL now; WAIT 0 0; WAIT x 0; WAIT 0 -1
    WAIT 0 x; INFO cluster`,
  data: `SET <K> <V>; GET <K>; SUNION set <K>; DEL <K>; MGET <K> <K>; HSET hash <V> <V>; HGETALL hash; HGETALL <K>; SADD set a
    SMEMBERS set; SMEMBERS <K>; LPOP <L>; RPOP <L> <N>; ZADD zset <N>.5 <V>; ZADD zset XX INCR 1 <V>; ZSCORE zset <V>
    ZINCRBY zset inf <V>; ZMSCORE zset <V> <V>; ZRANGE zset 0 -1; ZRANGE zset 0 -1 withscores; ZPOPMIN zset
    ZPOPMAX zset <N>; ZREVRANGEBYSCORE zset inf 0 WITHSCORES; INCRBY count 9007199254740; INCRBYFLOAT float 0.5`,
  scripts: `EVAL <S> 1 <K> <V>; EVALSHA <H> 1 <K> <V>; EVALSHA <H> 1 <K> <V>; EVALSHA <H> 5; EVAL <S> x; EVALSHA <H>
    SCRIPT LOAD <S>; SCRIPT EXISTS <H> <H>; SCRIPT FLUSH; SCRIPT FLUSH now; SCRIPT NOSUCH`,
  transactions: `MULTI; EXEC; EXEC; DISCARD; EXEC now; UNWATCH; WATCH <K> <K>; WATCH <K>, MULTI
    SET <K> <V>; SET <K> <V> NX; DEL <K>; PERSIST <K>; LREM list 0 <V>; ZADD zset 1 a; SELECT <N>`,
  blocking: `BLPOP <L> <T>; BRPOP <L> <L> <T>; BLPOP k 0; BLMOVE <L> <L> <E> <E> <T>; BLMOVE list k LEFT LEFT 0
    BRPOPLPUSH <L> <L> <T>; BZPOPMIN zset <T>; BZPOPMAX zset <T>, ZCARD zset; SET k a`,
  pushing: `RPUSH <L> <V>; LPUSH <L> <V> <V>, LLEN list; ZADD zset <N> <V> <N> <V>
    MULTI, RPUSH list <V>, LPOP list, EXEC`,
  subscribing: `SUBSCRIBE <C>; subscribe <C> <C>; PSUBSCRIBE <P> <P>; UNSUBSCRIBE <C> <C>; UNSUBSCRIBE c1, UNSUBSCRIBE
    PUNSUBSCRIBE c*, PUNSUBSCRIBE; SUBSCRIBE; PING; PING <V>; RESET`,
  publishing: "PUBLISH <C> <V>; PUBLISH <C> <V>; PUBSUB NUMSUB <C> <C>; PUBSUB NUMPAT",
};

const wordOf = (template) =>
  fc
    .tuple(
      ...template.split(/<(\w)>/).map((part, at) => fc.constantFrom(...(at % 2 ? CHOICES[part] : [part]))),
    )
    .map((parts) => parts.join(""));

const pipelineOf = (line) =>
  fc.tuple(...line.split(", ").map((command) => fc.tuple(...command.split(" ").map(wordOf))));

/** These first end any transaction: in one, the model has no HELLO or subscription, and Valkey has its own errors. */
const outsideTransactions = (line) =>
  /^(MULTI|WATCH|HELLO|P?(UN)?SUBSCRIBE)/i.test(line) ? `DISCARD, ${line}` : line;

const about = (topic) =>
  fc.oneof(
    ...TOPICS[topic]
      .split(/;\s|\n\s*/)
      .map(outsideTransactions)
      .map(pipelineOf),
  );

const said = (clients, pipeline) => fc.record({ client: fc.constantFrom(...clients), pipeline });
const ANYONE = [0, 1, 2];

const TURNS = {
  handshake: said(ANYONE, about("handshake")),
  data: said(ANYONE, about("data")),
  scripts: said(ANYONE, about("scripts")),
  transactions: said(ANYONE, about("transactions")),
  // The first client never blocks or subscribes, so there is always one to wake the others.
  blocking: fc.oneof(said([1, 2], about("blocking")), said([0], about("pushing"))),
  pubsub: fc.oneof(said([1, 2], about("subscribing")), said([0], about("publishing"))),
};

const leaving = said(ANYONE, fc.constantFrom([["QUIT"], ["PING"]], [["WAIT", "1", "0"], ["PING"]]));

/** A conversation dwells on a few topics, so that their commands meet. */
export const conversations = fc
  .subarray(Object.values(TURNS), { minLength: 1, maxLength: 3 })
  .chain((turns) =>
    fc
      .tuple(
        fc
          .subarray(ANYONE)
          .map((clients) => clients.map((client) => ({ client, pipeline: [["HELLO", "3"]] }))),
        fc.array(fc.oneof(...turns), { minLength: 1, maxLength: 80, size: "max" }),
        leaving.map((turn) => [turn]),
      )
      .map((parts) => parts.flat()),
  );
