import { OK, type Reply } from "../../../trace/protocol";
import { NO_SUCH_KEY, refuse, SYNTAX, wrongArity } from "../errors";
import { canNegate } from "../integers";
import type { Keyspace } from "../keyspace";
import { count, indices, integer, pairs } from "./arguments";
import { type Definition, type Definitions, keyword, type Words, writing } from "./definition";
import { chargeMoves, open, reading, store } from "./values";

type End = "LEFT" | "RIGHT";

function negatable(word: string): number {
  const value = integer(word);
  if (canNegate(value)) return Number(value);
  return refuse({
    error: "ERR value is out of range, value must between -9223372036854775807 and 9223372036854775807",
  });
}

function endOf(word: string): End {
  const end = keyword(word);
  return end === "LEFT" || end === "RIGHT" ? end : refuse(SYNTAX);
}

function insert(keyspace: Keyspace, items: string[], at: number, item: string): void {
  chargeMoves(keyspace, items.length - at);
  items.splice(at, 0, item);
}

function take(keyspace: Keyspace, items: string[], end: End, most: number): string[] {
  if (end === "RIGHT") return items.splice(Math.max(items.length - most, 0)).reverse();
  chargeMoves(keyspace, items.length);
  return items.splice(0, most);
}

const pushing = (end: End, mustExist = false): Definition =>
  writing(-3, (keyspace, words) => {
    const items = open(keyspace, words[1], "list");
    if (mustExist && items.length === 0) return 0;
    for (const item of words.slice(2)) insert(keyspace, items, end === "LEFT" ? 0 : items.length, item);
    store(keyspace, words[1], "list", items);
    return items.length;
  });

const popping = (end: End): Definition =>
  writing(-2, (keyspace, words) => {
    if (words.length > 3) return wrongArity(words[0]);
    const most = words.length === 3 ? count(words[2]) : undefined;
    const items = open(keyspace, words[1], "list");
    if (items.length === 0) return null;
    const popped = take(keyspace, items, end, most ?? 1);
    if (popped.length > 0) store(keyspace, words[1], "list", items);
    return most === undefined ? (popped[0] as string) : popped;
  });

function move(keyspace: Keyspace, words: Words, from: End, to: End): Reply {
  const source = open(keyspace, words[1], "list");
  if (source.length === 0) return null;
  const target = open(keyspace, words[2], "list");
  const item = take(keyspace, source, from, 1)[0] as string;
  insert(keyspace, target, to === "LEFT" ? 0 : target.length, item);
  store(keyspace, words[2], "list", target);
  store(keyspace, words[1], "list", source);
  return item;
}

function range(keyspace: Keyspace, words: Words): Reply {
  const spanIn = indices(words[2], words[3]);
  const items = open(keyspace, words[1], "list");
  return items.slice(...spanIn(items.length));
}

function trim(keyspace: Keyspace, words: Words): Reply {
  const spanIn = indices(words[2], words[3]);
  const items = open(keyspace, words[1], "list");
  chargeMoves(keyspace, items.length);
  if (items.length > 0) store(keyspace, words[1], "list", items.slice(...spanIn(items.length)));
  return OK;
}

function replace(keyspace: Keyspace, words: Words): Reply {
  const items = open(keyspace, words[1], "list");
  if (items.length === 0) return NO_SUCH_KEY;
  const index = Number(integer(words[2]));
  if (items.at(index) === undefined) return { error: "ERR index out of range" };
  items[index < 0 ? items.length + index : index] = words[3];
  keyspace.touch(words[1]);
  return OK;
}

function insertBeside(keyspace: Keyspace, words: Words): Reply {
  const offset = ["BEFORE", "AFTER"].indexOf(keyword(words[2]));
  if (offset < 0) return SYNTAX;
  const items = open(keyspace, words[1], "list");
  if (items.length === 0) return 0;
  keyspace.listWork += items.length;
  const pivot = items.indexOf(words[3]);
  if (pivot < 0) return -1;
  insert(keyspace, items, pivot + offset, words[4] as string);
  keyspace.touch(words[1]);
  return items.length;
}

/** A positive count removes from the head, a negative one from the tail, and zero every match. */
function removeMatches(keyspace: Keyspace, words: Words): Reply {
  const wanted = negatable(words[2]);
  const items = open(keyspace, words[1], "list");
  keyspace.listWork += items.length;

  const most = Math.abs(wanted) || Infinity;
  let removed = 0;
  const stays = (item: string): boolean => {
    if (item !== words[3] || removed === most) return true;
    removed++;
    return false;
  };
  const kept = wanted < 0 ? items.toReversed().filter(stays).reverse() : items.filter(stays);
  if (removed > 0) store(keyspace, words[1], "list", kept);
  return removed;
}

const ZERO_RANK = {
  error:
    "ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to start from the end of the list",
};

function positions(keyspace: Keyspace, words: Words): Reply {
  let rank = 1;
  let most: number | undefined;
  let reach = Infinity;
  for (const [name, value] of pairs(words, 3)) {
    const option = value === undefined ? "" : keyword(name);
    const complaint = { error: `ERR ${option} can't be negative` };
    if (option === "RANK") rank = negatable(value) || refuse(ZERO_RANK);
    else if (option === "COUNT") most = count(value, complaint) || Infinity;
    else if (option === "MAXLEN") reach = count(value, complaint) || Infinity;
    else return SYNTAX;
  }
  const items = open(keyspace, words[1], "list");
  keyspace.listWork += items.length;
  const searched = (rank < 0 ? [...items.keys()].reverse() : [...items.keys()]).slice(0, reach);
  const found = searched.filter((at) => items[at] === words[2]).slice(Math.abs(rank) - 1);
  return most === undefined ? (found[0] ?? null) : found.slice(0, most);
}

export const LIST_COMMANDS: Definitions = {
  LPUSH: pushing("LEFT"),
  RPUSH: pushing("RIGHT"),
  LPUSHX: pushing("LEFT", true),
  RPUSHX: pushing("RIGHT", true),
  LPOP: popping("LEFT"),
  RPOP: popping("RIGHT"),
  LMOVE: writing(5, (keyspace, words) => move(keyspace, words, endOf(words[3]), endOf(words[4] as string))),
  RPOPLPUSH: writing(3, (keyspace, words) => move(keyspace, words, "RIGHT", "LEFT")),
  LSET: writing(4, replace),
  LINSERT: writing(5, insertBeside),
  LREM: writing(4, removeMatches),
  LTRIM: writing(4, trim),
  LRANGE: { arity: 4, run: range },
  LPOS: { arity: -3, run: positions },
  LINDEX: reading("list", 3, (items, words) =>
    items.length === 0 ? null : (items.at(Number(integer(words[2]))) ?? null),
  ),
  LLEN: reading("list", 2, (items) => items.length),
};
