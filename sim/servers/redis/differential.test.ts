import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { SCRIPTS, scriptNameOf } from "../../clients/scripts";
import { isError } from "../../trace/protocol";
import { COMMANDS } from "./commands";
import { Database } from "./database";
import { isCommand, modelOutcome, play, realOutcome, roundTimes } from "./testing/outcomes";
import { startRedis } from "./testing/real-redis";
import { sequences } from "./testing/sequences";

const SEED = Number(process.env.LOCKSTEP_PROOF_SEED ?? 1);
const SEQUENCES = 700;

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

/** Each sequence on which the two sides agreed, with the replies. */
const agreed = [];

const comparable = (steps, { replies, published, keys }) => ({
  replies: steps.filter(isCommand).map((command, at) => [command.join(" "), roundTimes(replies[at])]),
  published,
  keys: roundTimes(keys),
});

const exchanges = () =>
  agreed.flatMap(({ steps, replies }) =>
    steps.filter(isCommand).map((command, at) => ({ command, reply: replies[at] })),
  );

// The tests below read what this one sent, so they come after it.
test("the model and real Redis agree on replies, messages and final state", {
  timeout: 120_000,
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
  expect([...expired].sort()).toEqual(["hash", "list", "string"]);
}, 60_000);
