import { expect, test } from "vitest";
import { evalCommand } from "../../clients/scripts";
import { LIMITS } from "../../scenario/limits";
import { Database } from "../redis/database";
import { LUA_LIMITS } from "./limits";
import { LUA } from "./machine";

const TIMEOUT_MS = 60_000;
const SPIN = "function() while true do end end";

function limitPassed(source, database = new Database()) {
  try {
    return database.execute(["EVAL", source, "0"], 0);
  } catch (error) {
    expect(error.why).toBe("limit");
    expect(error.maximum).toBe(LUA_LIMITS[error.limit]);
    return error.limit;
  }
}

test.each([
  ["steps", "while true do end"],
  ["steps", `while true do pcall(${SPIN}) end`],
  ["steps", `while true do xpcall(${SPIN}, ${SPIN}) end`],
  ["steps", `return xpcall(error, ${SPIN})`],
  ["steps", "local function f() return f() end f()"],
  ["steps", "local function f(...) return f(1, ...) end f()"],
  ["memoryBytes", "while true do redis.pcall('PING') end"],
  ["steps", "return ('a'):rep(40):find(('a*'):rep(40) .. 'b')"],
  ["steps", "return ('('):rep(1e5):find('%b()')"],
  ["steps", "return ('a'):rep(1e5):find(('a'):rep(5e4) .. 'b', 1, true)"],
  ["steps", "return ('a'):rep(1e4):gsub('', ('%0'):rep(1e4))"],
  ["steps", "local a, b = ('a'):rep(1e6), ('a'):rep(1e6) while a == b do end"],
  ["steps", "local a = ('1'):rep(1e5) while true do tonumber(a) end"],
  ["steps", "local a = ('1'):rep(1e5) while true do redis.sha1hex(a) end"],
  ["steps", "local t = {} while true do table.insert(t, 1, 0) end"],
  ["steps", "table.insert({}, -1e15, 0)"],
  ["steps", "while true do unpack({}, 1, 7000) end"],
  ["memoryBytes", "local f while true do local g = f f = function() return g end end"],
  ["memoryBytes", "local s = 'x' while true do s = s .. s end"],
  ["memoryBytes", "return pcall(string.rep, 'x', 1e12)"],
  ["memoryBytes", "return ('a'):rep(1e4):gsub('.+', ('%0'):rep(1e4))"],
  ["memoryBytes", "local t = {} for i = 1, 1e9 do t[i] = i end"],
  ["memoryBytes", "local t while true do t = {t} end"],
  ["memoryBytes", "local t = {} for i = 1, 1e3 do t[i] = '' end return table.concat(t, ('x'):rep(1e6))"],
  ["memoryBytes", "local t = {} for i = 1, 60 do t = {t, t} end return t"],
  ["depth", "local function f() return 1 + f() end f()"],
  ["depth", "local function f() pcall(f) end f()"],
  ["depth", "local function f() ('a'):gsub('a', f) end f()"],
  ["depth", "local t = {} t[1] = t return t"],
  ["depth", "return ('a'):find(('a?'):rep(1e4))"],
  ["depth", "local t = {} t[1] = t return pcall(cjson.encode, t)"],
  ["depth", "return pcall(cjson.decode, ('['):rep(1e4))"],
  ["steps", "local t = {} for i = 1, 60 do t = {t, t} end return cjson.encode(t)"],
  ["listWork", "redis.call('SET', ('a'):rep(9e3), 1) redis.pcall('KEYS', '*' .. ('a'):rep(4e3) .. 'b')"],
  ["listWork", "while true do redis.call('APPEND', 'k', ('x'):rep(1e3)) end"],
  ["listWork", "for i = 1, 1e9 do redis.call('SET', i, 1) redis.call('DBSIZE') end"],
  ["listWork", "for i = 1, 1e9 do redis.call('ZADD', 'k', -i, i) end"],
  ["listWork", "while true do redis.call('RPUSH', 'k', 1, 2, 3) redis.call('LREM', 'k', 0, 'x') end"],
  ["sourceLength", " ".repeat(LUA_LIMITS.sourceLength + 1)],
])("case %# stops at the limit on %s, and the next script runs", { timeout: TIMEOUT_MS }, (limit, source) => {
  expect(limitPassed(source)).toBe(limit);
  expect(new Database(undefined, LUA).execute(["EVAL", "return {pcall(tostring, 1)}", "0"], 0)).toEqual([
    1,
    "1",
  ]);
});

test("a script stops at the same point every time, and its writes stay", { timeout: TIMEOUT_MS }, () => {
  const source = "while true do redis.call('INCR', 'laps') for i = 1, 1000 do end end";
  const laps = [undefined, undefined, LUA].map((scripts) => {
    const database = new Database(undefined, scripts);
    limitPassed(source, database);
    return Number(database.peek("laps").value);
  });
  expect(laps[0]).toBeGreaterThan(1000);
  expect(new Set(laps).size).toBe(1);
});

test("source nested too deeply does not compile", () => {
  expect(limitPassed(`return ${"(".repeat(30_000)}`).error).toMatch(/^ERR Error compiling script/);
});

test("the fair lock drops the longest possible queue of overdue waiters", { timeout: TIMEOUT_MS }, () => {
  const database = new Database();
  for (let waiter = 0; waiter < LIMITS.clients; waiter++) {
    const owner = `${"锁".repeat(LIMITS.nameLength)}:${waiter}`;
    database.execute(["RPUSH", "queue", owner], 0);
    database.execute(["HSET", "deadlines", owner, "86400000"], 0);
  }
  const take = evalCommand("fair-take", ["lock", "queue", "deadlines"], ["A", "100", "86400001", "5000"]);
  expect(database.execute(take, 0)).toBeNull();
  expect(database.peek("queue")).toBeUndefined();
});
