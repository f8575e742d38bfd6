import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { evalCommand, TOKEN_BLIND } from "../../clients/scripts";
import { Database } from "../redis/database";
import { modelOutcome } from "../redis/testing/outcomes";
import { sequences } from "../redis/testing/sequences";
import { LUA } from "./machine";
import { ReplayCache } from "./replay-cache";

function watchedCache(capacityBytes) {
  const run = vi.fn((command, host) => LUA.run(command, host));
  return { run, cache: new ReplayCache({ tokenBlind: TOKEN_BLIND, lua: { run }, capacityBytes }) };
}

test("outcomes are the same with the cache off, on, and too small", { timeout: 60_000 }, () => {
  const caches = [undefined, 5000].map(
    (capacityBytes) => new ReplayCache({ tokenBlind: TOKEN_BLIND, capacityBytes }),
  );
  fc.assert(
    fc.property(sequences(true), (steps) => {
      const expected = modelOutcome(steps, LUA);
      for (const cache of [...caches, ...caches]) expect(modelOutcome(steps, cache)).toEqual(expected);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a run seen before, on any database and for any token, does its writes without Lua", () => {
  const { run, cache } = watchedCache();
  for (const token of ["A", "B"]) {
    const database = new Database(undefined, cache);
    database.execute(["SET", "lock", token], 0);
    expect(database.execute(evalCommand("release", ["lock"], [token]), 0)).toBe(1);
    expect(database.peek("lock")).toBeUndefined();
  }
  expect(run).toHaveBeenCalledTimes(1);
});

test.each([1, 31, 32, 33, 100])(
  "a run that departs from the record after %d writes repeats none",
  (writes) => {
    const source = `for i = 1, ${writes} do redis.call('INCR', 'n') end return {redis.call('GET', 'x'), redis.call('INCR', 'n')}`;
    const cache = new ReplayCache();
    for (const value of ["a", "b", "a"]) {
      const database = new Database(undefined, cache);
      database.execute(["SET", "x", value], 0);
      expect(database.execute(["EVAL", source, "0"], 0)).toEqual([value, writes + 1]);
    }
  },
);

test("an argument is never mistaken for a reply", () => {
  const database = new Database(undefined, new ReplayCache());
  const source = "return {redis.call('GET', 'k'), #ARGV}";
  database.execute(["SET", "k", "v"], 0);
  expect(database.execute(["EVAL", source, "0"], 0)).toEqual(["v", 0]);
  expect(database.execute(["EVAL", source, "0", "v"], 0)).toEqual(["v", 1]);
});

test("a foreign script gets its own reply, whatever it does with its token", () => {
  const sources = [
    "return redis.call('GET', 'k') == ARGV[1] and ARGV[1] or #ARGV[1]",
    "redis.call('SET', 'k', ARGV[1] .. ARGV[1]) return redis.call('GET', 'k')",
    "return redis.call('GETSET', 'k', ARGV[1])",
    "return {redis.pcall('INCR', 'k'), redis.call('TIME'), redis.call('ZADD', 'z', #ARGV[1], ARGV[1])}",
    "return cjson.encode(redis.call('ZPOPMIN', 'z')) .. type(redis.call('GET', 'k'))",
  ];
  const call = fc.tuple(
    fc.constantFrom(...sources),
    fc.constantFrom("", "1", "11", "OK", "\0caller", "\udcff"),
  );
  const cache = new ReplayCache();
  fc.assert(
    fc.property(fc.array(call), (calls) => {
      const [cached, plain] = [cache, LUA].map((lua) => {
        const database = new Database(undefined, lua);
        return calls.map(([source, token], nowMs) => database.execute(["EVAL", source, "0", token], nowMs));
      });
      expect(cached).toEqual(plain);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a full cache starts afresh", () => {
  const { run, cache } = watchedCache(10_000);
  const echo = (word) => new Database(undefined, cache).execute(["EVAL", "return ARGV[1]", "0", word], 0);
  for (const word of ["a", "a", "b".repeat(10_000), "a"]) echo(word);
  expect(run).toHaveBeenCalledTimes(3);
});

test("a script that filled the cache in vain goes unrecorded for a while, and others do not", () => {
  const run = vi.fn(([, , , word]) => word);
  const cache = new ReplayCache({ lua: { run }, capacityBytes: 500_000 });
  function entersLua(source, word) {
    run.mockClear();
    expect(cache.run(["EVAL", source, "0", word], {})).toBe(word);
    return run.mock.calls.length > 0;
  }
  const twice = (source) => [entersLua(source, "same"), entersLua(source, "same")];
  for (let nowMs = 0; nowMs < 2000; nowMs++) entersLua("clock", String(nowMs));
  expect([twice("clock"), twice("other")]).toEqual([
    [true, true],
    [true, false],
  ]);
  for (let call = 0; call < 40_000; call++) cache.run(["EVAL", "clock", "0", "same"], {});
  expect(twice("clock")).toEqual([false, false]);
});
