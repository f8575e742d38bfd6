import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { Database } from "../redis/database";
import { startRedis } from "../redis/testing/real-redis";
import { MALFORMED, SNIPPETS } from "./testing/snippets";

const redis = await startRedis();
const client = redis.connect();
afterAll(redis.stop);

async function bothReplies(source, args = ["10", "锁🔒", "0x10"]) {
  const command = ["EVAL", source, "1", "k", ...args];
  const [, real] = await client.sendAll([["FLUSHALL"], command]);
  return [new Database().execute(command, 0), real];
}

async function expectAgreement(source, args) {
  const [model, real] = await bothReplies(source, args);
  expect(model).toEqual(real);
}

const agreeOn = (source, args) =>
  fc.assert(
    fc.asyncProperty(args, (drawn) => expectAgreement(source, drawn.map(String))),
    { seed: Number(process.env.LOCKSTEP_PROOF_SEED ?? 1), numRuns: 1000, includeErrorInReport: true },
  );

describe.each(Object.entries(SNIPPETS))("%s are as in real Redis", (_, sources) => {
  test.each(sources)("%s", (source) => expectAgreement(source));
});

test.each(MALFORMED)("both refuse to compile %j, at the same line", async (source) => {
  const [model, real] = await bothReplies(source);
  const [opening] = /^ERR Error compiling script \(new function\): user_script:\d+: /.exec(real.error);
  expect(model.error.slice(0, opening.length)).toBe(opening);
});

test("any number prints as in real Redis", { timeout: 60_000 }, () => {
  const number = fc.oneof(
    fc.double({ noNaN: true }),
    fc.maxSafeInteger(),
    fc.integer().map((eighths) => eighths / 8),
  );
  const source =
    "local n = tonumber(ARGV[1]) return {n .. '', string.format('%.2f %.3e %g %.17g', n, n, n, n)}";
  return agreeOn(source, fc.tuple(number));
});

test("any pattern matches as in real Redis", { timeout: 60_000 }, () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  const subject = text(..."aab1 (-)B");
  const pattern = text(
    ..."ab..*+-?^$()[]%",
    "%a",
    "%D",
    "%s",
    "%p",
    "[^a]",
    "[a-b%d]",
    "(a*)",
    "(.)",
    "%1",
    "%b()",
    "%f[%w]",
  );
  const source = `
    local s, p, from = unpack(ARGV)
    local function all() local found = {} for a, b in s:gmatch(p) do found[#found + 1] = {a, b} end return found end
    return {{pcall(s.find, s, p, from)}, {pcall(s.match, s, p)}, {pcall(s.gsub, s, p, '<%1>')}, {pcall(all)}, s:sub(from, -from)}`;
  return agreeOn(source, fc.tuple(subject, pattern, fc.integer({ min: -3, max: 4 })));
});

test("any text decodes, or fails to, as in real Redis", { timeout: 60_000 }, () => {
  const piece = fc.constantFrom(
    ...'[]{}:,"\\ \n\0-+.01e锁',
    ...[
      "true",
      "null",
      "nul",
      "-Inf",
      "nan",
      '"a"',
      '{"a":',
      "\\n",
      "\\u00e9",
      "\\ud83d",
      "\\uDD12",
      "\\u12",
    ],
  );
  const valid = fc.json({ maxDepth: 2, stringUnit: "grapheme" });
  const damaged = fc
    .tuple(valid, fc.nat(12), piece)
    .map(([json, at, added]) => [...json].toSpliced(at, 1, added).join(""));
  const text = fc.oneof(valid, damaged, fc.string({ unit: piece, maxLength: 6 }));
  // The order of an object's keys is open, so each field goes into a sorted set.
  const source = `
    local function note(path, value)
      if type(value) == 'table' then for key, item in pairs(value) do note(path .. cjson.encode(key), item) end
      else redis.call('ZADD', 'k', 0, path .. select(2, pcall(cjson.encode, value))) end
    end
    note('', cjson.decode(ARGV[1]))
    return redis.call('ZRANGE', 'k', 0, -1)`;
  return agreeOn(source, fc.tuple(text));
});
