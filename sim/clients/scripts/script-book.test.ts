import { expect, test } from "vitest";
import { LUA_LIMITS } from "../../servers/lua/limits";
import { Database } from "../../servers/redis/database";
import { evalCommand } from ".";
import { ScriptBook } from "./script-book";
import { labelledEditsOf } from "./used";

const programsServer = () =>
  new Database(undefined, new ScriptBook(labelledEditsOf({ lock: { preset: "program" } })).runner);

test("a program's scripts are metered", () => {
  const flood = ["EVAL", `return ('x'):rep(${LUA_LIMITS.outputLength})`, "0"];
  expect(() => programsServer().execute(flood, 0)).toThrow(
    expect.objectContaining({ limit: "outputLength" }),
  );
});

test("a program may send a bundled script a token that is also the stored value", () => {
  const database = programsServer();
  database.execute(["SET", "stock", "2"], 0);
  expect(database.execute(evalCommand("store-stamped", ["stock", "stamp"], ["2", "GET"]), 0)).toBe("2");
});
