import { expect, test } from "vitest";
import { Database } from "../redis/database";
import { LUA } from "./machine";

const run = (source, ...args) => new Database(undefined, LUA).execute(["EVAL", source, "0", ...args], 0);

test("a script sees only the listed globals", () => {
  const names = run("local names = {} for name in pairs(_G) do names[#names + 1] = name end return names");
  expect(names.toSorted().join(" ")).toBe(
    "ARGV KEYS _G _VERSION assert bit cjson error ipairs math next pairs pcall rawequal rawget redis select string table tonumber tostring type unpack xpcall",
  );
});

test.each([
  ["return math.random()", "math.random"],
  ["return cmsgpack.pack({})", "cmsgpack"],
  ["return pcall(function() cjson.encode_sparse_array(true) end)", "cjson.encode_sparse_array"],
  ["return pcall(cjson.decode, '0x1.8')", "cjson.decode with a hexadecimal number"],
  ["#!lua flags=no-writes\nreturn 1", "#!lua"],
  ["return setmetatable({}, {})", "setmetatable"],
  ["return ('a'):gfind('a')", "string.gfind"],
  ["return string.format('%q', 'a')", 'string.format("%q")'],
  ["return redis.call('SPOP', 'k')", "SPOP"],
])("%s stops the run, as it is not modelled", (source, feature) => {
  expect(() => run(source)).toThrow(expect.objectContaining({ why: "unmodelled", feature }));
});

test.each([
  "leak = 1",
  "_G.leak = 1",
  "string.leak = 1",
  "cjson.leak = 1",
  "table.insert(redis, 1)",
  "ARGV.leak = 1",
  "ARGV = {leak = 1}",
  "_ENV = {leak = 1}",
])("%s does not outlast its run", (statement) => {
  const source = `local seen = rawget(_G, 'leak') or string.leak or cjson.leak or redis[1] or ARGV.leak if seen then return 'leaked' end ${statement}`;
  const first = run(source);
  expect(first).not.toBe("leaked");
  expect(run(source)).toEqual(first);
});

test("the text of a table or function does not depend on earlier runs", () => {
  const source = "local t = {} return {tostring(t), tostring(type), tostring(t)}";
  run("return tostring({})");
  expect(run(source)).toEqual(["table: 0x00000001", "function: 0x00000002", "table: 0x00000001"]);
});

test("scripts still run after more have been compiled than are kept", () => {
  const numbers = Array.from({ length: 200 }, (_, at) => at % 150);
  expect(numbers.map((number) => run(`return ${number}`))).toEqual(numbers);
});

test("a fault in the host passes through pcall", () => {
  const fault = new Error("the host failed");
  const database = new Database(() => {
    throw fault;
  });
  expect(() => database.execute(["EVAL", "pcall(redis.call, 'PUBLISH', 'c', 'm')", "0"], 0)).toThrow(fault);
  expect(run("return 1")).toBe(1);
});
