import type { Reply } from "../../../trace/protocol";
import type { Keyspace } from "../keyspace";
import { type Definition, type Definitions, type Words, writing } from "./definition";
import { open, reading, removing, store } from "./values";

type Members = ReadonlySet<string>;

function add(keyspace: Keyspace, words: Words): Reply {
  const members = open(keyspace, words[1], "set");
  const sizeBefore = members.size;
  for (const member of words.slice(2)) members.add(member);
  if (members.size > sizeBefore) store(keyspace, words[1], "set", members);
  return members.size - sizeBefore;
}

function move(keyspace: Keyspace, words: Words): Reply {
  if (keyspace.find(words[1]) === undefined) return 0;
  const source = open(keyspace, words[1], "set");
  const target = open(keyspace, words[2], "set");
  if (!source.has(words[3])) return 0;
  if (source === target) return 1;
  source.delete(words[3]);
  store(keyspace, words[1], "set", source);
  if (!target.has(words[3])) store(keyspace, words[2], "set", target.add(words[3]));
  return 1;
}

/** Defines a command that folds its keys' sets into one. */
const combining = (combine: (sofar: string[], next: Members) => string[]): Definition => ({
  arity: -2,
  run(keyspace, words) {
    const [first, ...others] = words.slice(1).map((key) => open(keyspace, key, "set"));
    return others.reduce(
      (sofar, next) => {
        keyspace.listWork += sofar.length + next.size;
        return combine(sofar, next);
      },
      [...(first as Members)],
    );
  },
});

/** Redis leaves the order of members open. Here it is the order in which they came. */
export const SET_COMMANDS: Definitions = {
  SADD: writing(-3, add),
  SREM: removing("set"),
  SMOVE: writing(4, move),
  SMEMBERS: reading("set", 2, (members) => [...members]),
  SCARD: reading("set", 2, (members) => members.size),
  SISMEMBER: reading("set", 3, (members, words) => Number(members.has(words[2]))),
  SMISMEMBER: reading("set", -3, (members, words) => words.slice(2).map((word) => Number(members.has(word)))),
  SUNION: combining((sofar, next) => [...new Set([...sofar, ...next])]),
  SINTER: combining((sofar, next) => sofar.filter((member) => next.has(member))),
  SDIFF: combining((sofar, next) => sofar.filter((member) => !next.has(member))),
};
