import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { SCRIPTS, scriptNameOf } from "../../clients/scripts";
import { isError } from "../../trace/protocol";
import { COMMANDS } from "./commands";
import { Database } from "./database";
import { isCommand, modelOutcome, play, realOutcome, roundTimes, settled } from "./testing/outcomes";
import { startRedis } from "./testing/real-redis";
import { sequences } from "./testing/sequences";

const SEED = Number(process.env.LOCKSTEP_PROOF_SEED ?? 1);
const SEQUENCES = Number(process.env.LOCKSTEP_PROOF_SEQUENCES ?? 900);

const ERRORS = [
  "ERR syntax error",
  "ERR value is not an integer or out of range",
  "ERR value is out of range, must be positive",
  "ERR increment or decrement would overflow",
  "ERR decrement would overflow",
  "ERR hash value is not an integer",
  "ERR invalid expire time in 'set' command",
  "ERR invalid expire time in 'expire' command",
  "ERR invalid expire time in 'pexpire' command",
  "ERR invalid expire time in 'getex' command",
  "ERR invalid expire time in 'psetex' command",
  "ERR NX and XX, GT or LT options at the same time are not compatible",
  "ERR GT, LT, and/or NX options at the same time are not compatible",
  "ERR value is not a valid float",
  "ERR hash value is not a float",
  "ERR min or max is not a float",
  "ERR index out of range",
  "ERR no such key",
  "ERR Number of keys can't be negative",
  "ERR Number of keys can't be greater than number of args",
  "WRONGTYPE Operation against a key holding the wrong kind of value",
  "FENCED a newer holder has been here",
  "FENCED another client has read since",
];

const redis = await startRedis();
afterAll(redis.stop);
const client = redis.connect();
const subscriber = redis.connect();
const hasDelex = (await client.send("COMMAND", "INFO", "DELEX"))[0] !== null;

const isValkey = (await client.send("INFO", "server")).includes("valkey_version");

/** Valkey does not name a script that failed, and words two errors in its own way. */
const reworded = (reply) =>
  isValkey && isError(reply)
    ? {
        error: reply.error
          .replace(/(?<=script: )[\da-f]{40}, /, "")
          .replace("Lua redis lib command", "Command")
          .replace("calling Redis command", "calling command"),
      }
    : reply;

/** Each sequence on which the two sides agreed, with the replies. */
const agreed = [];

const comparable = (steps, { replies, published, keys }) => ({
  replies: steps
    .filter(isCommand)
    .map((command, at) => [command.join(" "), roundTimes(settled(command, reworded(replies[at])))]),
  published,
  keys: roundTimes(keys),
});

const exchanges = () =>
  agreed.flatMap(({ steps, replies }) =>
    steps.filter(isCommand).map((command, at) => ({ command, reply: replies[at] })),
  );

// The tests below read what this one sent, so they come after it.
test("the model and real Redis agree on replies, messages and final state", {
  timeout: 130 * SEQUENCES,
}, async () => {
  await subscriber.send("PSUBSCRIBE", "*");

  await fc.assert(
    fc.asyncProperty(sequences(hasDelex), async (steps) => {
      const real = await realOutcome(steps, client, subscriber);
      expect(comparable(steps, modelOutcome(steps))).toEqual(comparable(steps, real));
      agreed.push({ steps, replies: real.replies });
    }),
    { seed: SEED, numRuns: SEQUENCES, includeErrorInReport: true },
  );
  expect(exchanges().length).toBeGreaterThanOrEqual(20_000);
});

test("floats are added and spelt as in real Redis", { timeout: 60_000 }, () => {
  const decimal = fc.oneof(
    fc.double({ min: -1e30, max: 1e30, noNaN: true }).map(String),
    fc.tuple(fc.integer(), fc.integer({ min: -12, max: 22 })).map((parts) => parts.join("e")),
  );
  // Redis finds the fewest digits for nearly every score, but not for 1e23. The number is the same.
  const score = fc.tuple(fc.integer({ min: -99, max: 99 }), fc.integer({ min: -12, max: 19 }));
  return fc.assert(
    fc.asyncProperty(decimal, decimal, score, async (old, step, parts) => {
      const commands = [
        ["FLUSHDB"],
        ["SET", "n", old],
        ["INCRBYFLOAT", "n", step],
        ["ZINCRBY", "z", parts.join("e"), "m"],
      ];
      const database = new Database();
      const [model, real] = [
        commands.map((command) => database.execute(command, 0)),
        await client.sendAll(commands),
      ];
      // A long double is wider on ARM than on x86, and before 7.2 a score had 17 digits.
      const spelt = ([, , sum, score]) => [
        process.arch === "x64" ? sum : Number(sum).toFixed(0).length,
        hasDelex ? score : Number(score),
      ];
      expect(spelt(model)).toEqual(spelt(real));
    }),
    { seed: SEED, numRuns: SEQUENCES / 2, includeErrorInReport: true },
  );
});

test("every command both succeeded and failed, and every error came up", () => {
  const seen = new Set(
    exchanges().flatMap(({ command, reply }) =>
      isError(reply) ? [`${command[0]} failed`, reply.error] : [`${command[0]} succeeded`],
    ),
  );
  const names = [...COMMANDS.keys(), "EVAL"].filter((name) => hasDelex || name !== "DELEX");
  const wanted = [...names.flatMap((name) => [`${name} succeeded`, `${name} failed`]), ...ERRORS];
  expect(wanted.filter((outcome) => !seen.has(outcome))).toEqual([]);
});

test("every statement of every bundled script ran", () => {
  const unreached = new Set();
  const marked = Object.fromEntries(
    Object.entries(SCRIPTS).map(([name, source]) => {
      const lines = source.split("\n").map((line, at) => {
        if (/^\s*(--|end\b|else|$)/.test(line)) return line;
        unreached.add(`${name}:${at + 1}`);
        return `redis.call('PUBLISH', 'reached', '${name}:${at + 1}') ${line}`;
      });
      return [name, lines.join("\n")];
    }),
  );
  expect(unreached.size).toBeGreaterThan(Object.keys(SCRIPTS).length);

  for (const { steps } of agreed) {
    const database = new Database((_, place) => Number(unreached.delete(place)));
    play(steps, (command, nowMs) => {
      const name = scriptNameOf(command[1]);
      database.execute(name === undefined ? command : command.with(1, marked[name]), nowMs);
    });
  }
  expect([...unreached]).toEqual([]);
}, 60_000);

test("keys of every type expired", () => {
  const expired = new Set();
  for (const { steps } of agreed) {
    const database = new Database();
    play(steps, (command, nowMs) => {
      const entry = database.peek(command[1]);
      if ((entry?.expiresAtMs ?? Infinity) < nowMs) expired.add(entry.type);
      database.execute(command, nowMs);
    });
  }
  expect([...expired].sort()).toEqual(["hash", "list", "set", "string", "zset"]);
}, 60_000);
