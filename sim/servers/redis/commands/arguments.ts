import type { ErrorReply } from "../../../trace/protocol";
import { unmodelled } from "../../lua/stop";
import { NOT_A_FLOAT, NOT_AN_INTEGER, refuse } from "../errors";
import { addDecimals, isOutOfRange, parseDouble } from "../floats";
import { type Integer, parseInteger } from "../integers";
import type { Keyspace } from "../keyspace";

/** Ranks from a start up to, but without, an end. */
export type Span = readonly [start: number, end: number];

/** Longer numerals are slow to add, and Redis refuses the longest. */
const LONGEST_DECIMAL = 400;
const WORK_PER_FLOAT_SUM = 2000;

export const integer = (word: string): Integer => parseInteger(word) ?? refuse(NOT_AN_INTEGER);

export function double(word: string, complaint: ErrorReply = NOT_A_FLOAT): number {
  const value = parseDouble(word);
  return value === undefined || isOutOfRange(word, value) ? refuse(complaint) : value;
}

export function count(
  word: string,
  complaint: ErrorReply = { error: "ERR value is out of range, must be positive" },
): number {
  const value = parseInteger(word) ?? -1;
  return value < 0 ? refuse(complaint) : Number(value);
}

/** Reads two inclusive indices, which count from the end if negative, for a length that is not known yet. */
export function indices(firstWord: string, lastWord: string): (length: number) => Span {
  const first = Number(integer(firstWord));
  const last = Number(integer(lastWord));
  return (length) => {
    const start = Math.min(first < 0 ? Math.max(length + first, 0) : first, length);
    return [start, Math.max(start, Math.min((last < 0 ? length + last : last) + 1, length))];
  };
}

/** The words from `start` on, two by two. */
export function pairs(words: readonly string[], start: number): [string, string][] {
  const found: [string, string][] = [];
  for (let at = start; at < words.length; at += 2) found.push([words[at] as string, words[at + 1] as string]);
  return found;
}

/** Reads an operand of INCRBYFLOAT or HINCRBYFLOAT. True if it is finite. */
export function isFiniteDecimal(word: string, complaint: ErrorReply = NOT_A_FLOAT): boolean {
  const value = parseDouble(word) ?? refuse(complaint);
  if (isOutOfRange(word, value) || word.length > LONGEST_DECIMAL) throw unmodelled("a float beyond a double");
  return Number.isFinite(value);
}

export function floatSum(
  keyspace: Keyspace,
  old: string,
  step: string,
  complaint: ErrorReply = NOT_A_FLOAT,
): string {
  const areFinite = [isFiniteDecimal(old, complaint), isFiniteDecimal(step)];
  if (areFinite.includes(false)) refuse({ error: "ERR increment would produce NaN or Infinity" });
  keyspace.listWork += WORK_PER_FLOAT_SUM;
  return addDecimals(old, step);
}
