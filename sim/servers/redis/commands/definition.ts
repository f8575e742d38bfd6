import type { Command, Reply } from "../../../trace/protocol";
import type { Keyspace } from "../keyspace";

export type Publish = (channel: string, message: string) => number;

/** A command whose length has been checked: a handler reads only the words that its arity promises. */
export type Words = Command & Readonly<Record<0 | 1 | 2 | 3, string>>;

export interface Definition {
  /** As in Redis's COMMAND: the number of words with the name, or the least number if negative. */
  readonly arity: number;
  /** Its `write` flag: it may change a key, so a replica refuses it. */
  readonly writes?: true;
  run(keyspace: Keyspace, words: Words, publish: Publish): Reply;
}

export type Definitions = Readonly<Record<string, Definition>>;

export const fitsArity = ({ arity }: Definition, command: Command): command is Words =>
  arity < 0 ? command.length >= -arity : command.length === arity;

/** Redis ignores case in ASCII only: `toUpperCase` alone would turn "ſet" into "SET". */
export function keyword(word: string): string {
  for (let at = 0; at < word.length; at++) {
    if (word.charCodeAt(at) > 0x5a) return word.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
  }
  return word;
}

export const writing = (arity: number, run: Definition["run"]): Definition => ({ arity, writes: true, run });
