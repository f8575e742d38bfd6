import type { Reply } from "../../../trace/protocol";
import { numberToWord } from "../../lua/numbers";
import { unmodelled } from "../../lua/stop";
import { refuse, SYNTAX, wrongArity } from "../errors";
import { parseDouble } from "../floats";
import type { Keyspace } from "../keyspace";
import type { Scored, SortedSet } from "../sorted-set";
import { count, double, indices, integer, pairs, type Span } from "./arguments";
import { type Definition, type Definitions, keyword, type Words, writing } from "./definition";
import { chargeMoves, open, reading, removing, store } from "./values";

/** A range that has been read, for a set that has not been looked up yet. */
type Range = (members: SortedSet) => Span;

const ADD_FLAGS = ["NX", "XX", "GT", "LT", "CH", "INCR"];

const withScores = (items: readonly Scored[]): string[] =>
  items.flatMap(({ member, score }) => [member, numberToWord(score)]);

function scoreReply(members: SortedSet, member: string): Reply {
  const score = members.scoreOf(member);
  return score === undefined ? null : numberToWord(score);
}

function readAdditions(words: Words, flags: Set<string>): Scored[] {
  let at = 2;
  while (ADD_FLAGS.includes(keyword(words[at] ?? ""))) flags.add(keyword(words[at++] as string));
  const left = words.length - at;
  if (left === 0 || left % 2 === 1) refuse(SYNTAX);
  if (flags.has("NX") && flags.has("XX"))
    refuse({ error: "ERR XX and NX options at the same time are not compatible" });
  if (["NX", "GT", "LT"].filter((flag) => flags.has(flag)).length > 1)
    refuse({ error: "ERR GT, LT, and/or NX options at the same time are not compatible" });
  if (flags.has("INCR") && left > 2)
    refuse({ error: "ERR INCR option supports a single increment-element pair" });
  return pairs(words, at).map(([score, member]) => ({ member, score: double(score) }));
}

function add(keyspace: Keyspace, words: Words, flags: Set<string>): Reply {
  const additions = readAdditions(words, flags);
  const members = open(keyspace, words[1], "zset");
  const sizeBefore = members.size;
  let changes = 0;
  let accepted: Reply = null;
  for (const { member, score: given } of additions) {
    const old = members.scoreOf(member);
    if (flags.has(old === undefined ? "XX" : "NX")) continue;
    const score = flags.has("INCR") ? (old ?? 0) + given : given;
    if (Number.isNaN(score)) return { error: "ERR resulting score is not a number (NaN)" };
    if (old !== undefined && ((flags.has("GT") && score <= old) || (flags.has("LT") && score >= old)))
      continue;
    accepted = numberToWord(score);
    if (score === old) continue;
    chargeMoves(keyspace, members.size);
    members.set(member, score);
    changes++;
  }
  if (changes > 0) store(keyspace, words[1], "zset", members);
  if (flags.has("INCR")) return accepted;
  return flags.has("CH") ? changes : members.size - sizeBefore;
}

function byRank(first: string, last: string, isReversed = false): Range {
  const spanIn = indices(first, last);
  return ({ size }) => {
    const [start, end] = spanIn(size);
    return isReversed ? [size - end, size - start] : [start, end];
  };
}

/** A bracket leaves the bound itself out. Unlike a score, a bound may be empty or start with space. */
function readBound(word: string): { readonly score: number; readonly isOpen: boolean } {
  const isOpen = word[0] === "(";
  const numeral = word.slice(Number(isOpen)).split("\0", 1)[0] as string;
  const score = numeral === "" ? 0 : parseDouble(numeral.replace(/^[\t-\r ]+/, ""));
  return { score: score ?? refuse({ error: "ERR min or max is not a float" }), isOpen };
}

function byScore(minWord: string, maxWord: string): Range {
  const min = readBound(minWord);
  const max = readBound(maxWord);
  return (members) => {
    const start = members.countUntil(({ score }) => (min.isOpen ? score > min.score : score >= min.score));
    const end = members.countUntil(({ score }) => (max.isOpen ? score >= max.score : score > max.score));
    return [start, Math.max(start, end)];
  };
}

/** ZRANGE takes its direction and kind of range as options. Its older kin have them fixed. */
const ranging = (fixed: { readonly REV?: boolean; readonly BYSCORE?: boolean }): Definition => ({
  arity: -4,
  run(keyspace, words) {
    const chosen = { ...fixed, WITHSCORES: false };
    let [offset, most] = [0, -1];
    for (let at = 4; at < words.length; at++) {
      const option = keyword(words[at] as string);
      const isFree = (option === "REV" || option === "BYSCORE") && chosen[option] === undefined;
      if (isFree || option === "WITHSCORES") chosen[option] = true;
      else if (option === "LIMIT" && at + 2 < words.length) {
        offset = Number(integer(words[++at] as string));
        most = Number(integer(words[++at] as string));
      } else if (option === "BYLEX" && chosen.BYSCORE === undefined) throw unmodelled("ZRANGE … BYLEX");
      else return SYNTAX;
    }
    const { REV, BYSCORE, WITHSCORES } = chosen;
    if (most !== -1 && !BYSCORE)
      return {
        error: "ERR syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX",
      };

    const range = BYSCORE ? byScore(words[REV ? 3 : 2], words[REV ? 2 : 3]) : byRank(words[2], words[3], REV);
    const members = open(keyspace, words[1], "zset");
    let items = members.ranked.slice(...range(members));
    chargeMoves(keyspace, items.length);
    if (REV) items.reverse();
    if (BYSCORE) items = offset < 0 ? [] : items.slice(offset, most < 0 ? undefined : offset + most);
    return WITHSCORES ? withScores(items) : items.map(({ member }) => member);
  },
});

function countBetween(keyspace: Keyspace, words: Words): Reply {
  const [start, end] = byScore(words[2], words[3])(open(keyspace, words[1], "zset"));
  return end - start;
}

function cut(keyspace: Keyspace, key: string, range: Range): Scored[] {
  const members = open(keyspace, key, "zset");
  const removed = members.cut(...range(members));
  if (removed.length > 0) {
    chargeMoves(keyspace, members.size);
    store(keyspace, key, "zset", members);
  }
  return removed;
}

const cutting = (read: (from: string, to: string) => Range): Definition =>
  writing(4, (keyspace, words) => cut(keyspace, words[1], read(words[2], words[3])).length);

const popping = (end: "MIN" | "MAX"): Definition =>
  writing(-2, (keyspace, words) => {
    if (words.length > 3) return SYNTAX;
    const most = words.length === 3 ? count(words[2]) : 1;
    if (end === "MIN") return withScores(cut(keyspace, words[1], () => [0, most]));
    return withScores(cut(keyspace, words[1], ({ size }) => [Math.max(size - most, 0), size]).reverse());
  });

const ranking = (isReversed: boolean): Definition => ({
  arity: -3,
  run(keyspace, words) {
    if (words.length > 4) return wrongArity(words[0]);
    if (words.length === 4 && keyword(words[3]) !== "WITHSCORE") return SYNTAX;
    const members = open(keyspace, words[1], "zset");
    const rank = members.rankOf(words[2]);
    if (rank === undefined) return null;
    const place = isReversed ? members.size - 1 - rank : rank;
    return words.length === 4 ? [place, scoreReply(members, words[2])] : place;
  },
});

export const SORTED_SET_COMMANDS: Definitions = {
  ZADD: writing(-4, (keyspace, words) => add(keyspace, words, new Set())),
  ZINCRBY: writing(4, (keyspace, words) => add(keyspace, words, new Set(["INCR"]))),
  ZREM: removing("zset"),
  ZREMRANGEBYRANK: cutting(byRank),
  ZREMRANGEBYSCORE: cutting(byScore),
  ZPOPMIN: popping("MIN"),
  ZPOPMAX: popping("MAX"),
  ZRANGE: ranging({}),
  ZREVRANGE: ranging({ REV: true, BYSCORE: false }),
  ZRANGEBYSCORE: ranging({ REV: false, BYSCORE: true }),
  ZREVRANGEBYSCORE: ranging({ REV: true, BYSCORE: true }),
  ZRANK: ranking(false),
  ZREVRANK: ranking(true),
  ZCOUNT: { arity: 4, run: countBetween },
  ZCARD: reading("zset", 2, (members) => members.size),
  ZSCORE: reading("zset", 3, (members, words) => scoreReply(members, words[2])),
  ZMSCORE: reading("zset", -3, (members, words) => words.slice(2).map((word) => scoreReply(members, word))),
};
