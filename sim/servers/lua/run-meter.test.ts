import { expect, test } from "vitest";
import { Database } from "../redis/database";
import { stepsSoFar } from "./budget";
import { LUA } from "./machine";
import { ReplayCache } from "./replay-cache";
import { RunMeter } from "./run-meter";

test("a script costs the same in a VM that has just started", () => {
  const [first, second] = [1, 2].map(() => {
    const before = stepsSoFar();
    new Database().execute(["EVAL", "return 1", "0"], 0);
    return stepsSoFar() - before;
  });
  expect(first).toBe(second);
});

test("a run is stopped at the same call without the cache, and with it cold and warm", () => {
  const source =
    "redis.call('INCR', 'n') local text = string.rep('x', 64000) for i = 1, 1000 do local n = #text end";
  function callsUntilStopped(lua) {
    const database = new Database(undefined, new RunMeter(lua, () => "release"));
    expect(() => {
      for (let call = 0; call < 10_000; call++) database.execute(["EVAL", source, "0"], 0);
    }).toThrow(expect.objectContaining({ script: "release", limit: "runSteps" }));
    return database.peek("n").value;
  }
  const cache = new ReplayCache();
  const expected = callsUntilStopped(LUA);
  expect([callsUntilStopped(cache), callsUntilStopped(cache)]).toEqual([expected, expected]);
});
