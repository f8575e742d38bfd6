import { ldo, lfunc, lobject, lstate, ltable, lua, type State, type Table } from "./fengari";
import { LUA_LIMITS, type LuaLimit } from "./limits";
import { pastLimit } from "./stop";

const INSTRUCTIONS_PER_HOOK = 100;
const BYTES_READ_PER_STEP = 64;
const SLOTS_MOVED_PER_STEP = 4;
const TABLE_BYTES = 256;
const FIELD_BYTES = 128;
const UPVALUE_BYTES = 128;

// One account serves, because there is one Lua state and scripts never run inside each other.
let stepsLeft = Infinity;
let bytesLeft = Infinity;
let abortion: Error | undefined;
let totalSteps = 0;

/** All that scripts have ever spent, in whole steps, their memory included. Only differences mean anything. */
export const stepsSoFar = (): number => totalSteps;

/** Counts the steps of a script that was replayed, so that no charge depends on what is cached. */
export function countReplayed(steps: number): void {
  totalSteps += steps;
}

/** Ends the run. Fengari drops a JavaScript error at the nearest protected call, so it is kept here. */
export function abort(error: Error): never {
  abortion ??= error;
  throw abortion;
}

export const exceed = (limit: LuaLimit): never => abort(pastLimit(limit));

export function spend(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) exceed("steps");
}

export function allocate(bytes: number): void {
  bytesLeft -= bytes;
  if (bytesLeft < 0) exceed("memoryBytes");
}

/** Calls a function as `lua_pcall` does, but catches only Lua's own errors. True if there was none. */
export function callProtected(L: State, args: number, results: number, handler: number): boolean {
  const status = lua.lua_pcall(L, args, results, handler);
  if (status < 0 || abortion !== undefined) abort(new Error("the Lua VM failed"));
  return status === lua.LUA_OK;
}

export function withBudget<Result>(L: State, run: () => Result): Result {
  stepsLeft = LUA_LIMITS.steps;
  bytesLeft = LUA_LIMITS.memoryBytes;
  lua.lua_sethook(L, () => spend(INSTRUCTIONS_PER_HOOK), lua.LUA_MASKCOUNT, INSTRUCTIONS_PER_HOOK);
  try {
    const result = run();
    const bytes = LUA_LIMITS.memoryBytes - bytesLeft;
    totalSteps += Math.ceil(LUA_LIMITS.steps - stepsLeft + bytes / BYTES_READ_PER_STEP);
    return result;
  } finally {
    stepsLeft = Infinity;
    bytesLeft = Infinity;
    abortion = undefined;
  }
}

/** Charges for all that one instruction can do in bulk, which a count of instructions would miss. */
export function meterFengari(): void {
  meterStrings();
  meterTables();
  meterCalls();
}

function meterStrings(): void {
  const { pushsvalue2s, setsvalue2s } = lobject;
  lobject.pushsvalue2s = (L, text) => {
    allocate(text.realstring.length);
    pushsvalue2s(L, text);
  };
  lobject.setsvalue2s = (L, slot, text) => {
    allocate(text.realstring.length);
    setsvalue2s(L, slot, text);
  };

  // Whatever compares, hashes or copies a string starts here.
  const { tsvalue } = lobject.TValue.prototype;
  lobject.TValue.prototype.tsvalue = function () {
    const text = tsvalue.call(this);
    spend(text.realstring.length / BYTES_READ_PER_STEP);
    return text;
  };
}

function meterTables(): void {
  const { luaH_new, luaH_setfrom, luaH_setint } = ltable;
  const chargeGrowth = (table: Table, sizeBefore: number): void => {
    if (table.strong.size > sizeBefore) allocate(FIELD_BYTES);
  };
  ltable.luaH_new = (L) => {
    allocate(TABLE_BYTES);
    return luaH_new(L);
  };
  ltable.luaH_setfrom = (L, table, key, value) => {
    const size = table.strong.size;
    luaH_setfrom(L, table, key, value);
    chargeGrowth(table, size);
  };
  ltable.luaH_setint = (table, key, value) => {
    const size = table.strong.size;
    luaH_setint(table, key, value);
    chargeGrowth(table, size);
  };
}

function meterCalls(): void {
  const { luaE_extendCI } = lstate;
  lstate.luaE_extendCI = (L) => {
    const depth = (L.ci.depth ?? 0) + 1;
    if (depth > LUA_LIMITS.depth) exceed("depth");
    const call = luaE_extendCI(L);
    call.depth = depth;
    return call;
  };

  const { luaF_findupval } = lfunc;
  lfunc.luaF_findupval = (L, slot) => {
    allocate(UPVALUE_BYTES);
    return luaF_findupval(L, slot);
  };

  const { adjust_top } = ldo;
  ldo.adjust_top = (L, top) => {
    spend(Math.abs(top - L.top) / SLOTS_MOVED_PER_STEP);
    adjust_top(L, top);
  };
}
