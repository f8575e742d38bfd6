import { lauxlib, lua, type Native, type State } from "../fengari";
import { argumentIndices, pushText } from "../stack";
import type { Library } from "./library";

/** Adding this leaves no room for a fraction, so it rounds a half to the even, as LuaBitOp does. */
const ROUNDER = 2 ** 52 + 2 ** 51;
const double = new DataView(new ArrayBuffer(8));

function bitsAt(L: State, index: number): number {
  double.setFloat64(0, lauxlib.luaL_checknumber(L, index) + ROUNDER);
  return double.getInt32(4);
}

const giving =
  (compute: (L: State) => number): Native =>
  (L) => {
    lua.lua_pushnumber(L, compute(L) | 0);
    return 1;
  };

const unary = (compute: (bits: number) => number): Native => giving((L) => compute(bitsAt(L, 1)));

const shifting = (shift: (bits: number, by: number) => number): Native =>
  giving((L) => shift(bitsAt(L, 1), bitsAt(L, 2)));

const folding = (combine: (left: number, right: number) => number): Native =>
  giving((L) =>
    argumentIndices(L)
      .slice(1)
      .reduce((sofar, index) => combine(sofar, bitsAt(L, index)), bitsAt(L, 1)),
  );

/** A negative width asks for capitals. */
function tohex(L: State): number {
  const digits = (bitsAt(L, 1) >>> 0).toString(16).padStart(8, "0");
  const width = lua.lua_gettop(L) < 2 ? 8 : bitsAt(L, 2);
  const text = digits.slice(Math.max(8 - Math.abs(width), 0));
  pushText(L, width < 0 ? text.toUpperCase() : text);
  return 1;
}

export const BIT_LIBRARY: Library = {
  arshift: shifting((bits, by) => bits >> by),
  band: folding((left, right) => left & right),
  bnot: unary((bits) => ~bits),
  bor: folding((left, right) => left | right),
  bswap: unary((bits) => (bits >>> 24) | ((bits >> 8) & 0xff00) | ((bits & 0xff00) << 8) | (bits << 24)),
  bxor: folding((left, right) => left ^ right),
  lshift: shifting((bits, by) => bits << by),
  rol: shifting((bits, by) => (bits << by) | (bits >>> -by)),
  ror: shifting((bits, by) => (bits >>> by) | (bits << -by)),
  rshift: shifting((bits, by) => bits >>> by),
  tobit: unary((bits) => bits),
  tohex,
};
