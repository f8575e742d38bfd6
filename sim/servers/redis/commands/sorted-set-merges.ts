import { getOrAdd } from "../../../collections";
import { unmodelled } from "../../lua/stop";
import { refuse, SYNTAX } from "../errors";
import type { Keyspace } from "../keyspace";
import { type Scored, SortedSet } from "../sorted-set";
import { double, integer } from "./arguments";
import { type Definition, type Definitions, keyword, type Words, writing } from "./definition";
import { chargeMoves, open } from "./values";

type Aggregate = (left: number, right: number) => number;

const WORK_PER_MEMBER = 16;

/** Infinities of both signs add up to zero. */
const sum: Aggregate = (left, right) => left + right || 0;

function readAggregate(word: string): Aggregate {
  if (word === "COUNT") throw unmodelled("AGGREGATE COUNT");
  return word === "SUM" ? sum : word === "MIN" ? Math.min : word === "MAX" ? Math.max : refuse(SYNTAX);
}

/** A plain set counts as one whose scores are all 1. */
function scoredAt(keyspace: Keyspace, key: string): readonly Scored[] {
  const entry = keyspace.find(key);
  if (entry?.type === "set") return Array.from(entry.value, (member) => ({ member, score: 1 }));
  return open(keyspace, key, "zset").ranked;
}

function readMerge(keyspace: Keyspace, words: Words): { sources: Scored[][]; aggregate: Aggregate } {
  const keyCount = Number(integer(words[2]));
  if (keyCount < 1)
    refuse({ error: `ERR at least 1 input key is needed for '${words[0].toLowerCase()}' command` });
  if (keyCount > words.length - 3) refuse(SYNTAX);
  const unweighted = words.slice(3, 3 + keyCount).map((key) => scoredAt(keyspace, key));

  let weights: number[] = [];
  let aggregate = sum;
  for (const rest = words.slice(3 + keyCount); rest.length > 0; ) {
    const option = keyword(rest.shift() as string);
    if (option === "WEIGHTS" && rest.length >= keyCount)
      weights = rest
        .splice(0, keyCount)
        .map((word) => double(word, { error: "ERR weight value is not a float" }));
    else aggregate = readAggregate(option === "AGGREGATE" ? keyword(rest.shift() ?? "") : "");
  }
  const sources = unweighted.map((items, at) =>
    items.map(({ member, score }) => ({ member, score: score * (weights[at] ?? 1) })),
  );
  // Redis starts with the smallest, which can show in a sum's last digit.
  return { sources: sources.sort((one, other) => one.length - other.length), aggregate };
}

const merging = (kind: "union" | "intersection"): Definition =>
  writing(-4, (keyspace, words) => {
    const { sources, aggregate } = readMerge(keyspace, words);
    const scores = new Map<string, number[]>();
    for (const { member, score } of sources.flat()) {
      if (Number.isNaN(score)) throw unmodelled(`${keyword(words[0])} with zero times infinity`);
      getOrAdd(scores, member, () => []).push(score);
      keyspace.listWork += WORK_PER_MEMBER;
    }
    const merged = new SortedSet();
    for (const [member, found] of scores) {
      if (kind === "intersection" && found.length < sources.length) continue;
      chargeMoves(keyspace, merged.size);
      merged.set(
        member,
        found.reduce((sofar, score) => aggregate(sofar, score)),
      );
    }
    if (merged.size > 0) keyspace.put(words[1], { type: "zset", value: merged, expiresAtMs: null });
    else if (keyspace.find(words[1]) !== undefined) keyspace.remove(words[1]);
    return merged.size;
  });

export const MERGE_COMMANDS: Definitions = {
  ZUNIONSTORE: merging("union"),
  ZINTERSTORE: merging("intersection"),
};
