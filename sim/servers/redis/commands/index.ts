import type { Reply } from "../../../trace/protocol";
import { Refusal, wrongArity } from "../errors";
import type { Keyspace } from "../keyspace";
import { type Definition, type Definitions, keyword, type Words } from "./definition";
import { EXPIRY_COMMANDS } from "./expiry";
import { HASH_COMMANDS } from "./hashes";
import { KEY_COMMANDS } from "./keys";
import { LIST_COMMANDS } from "./lists";
import { SCAN_COMMANDS } from "./scans";
import { SET_COMMANDS } from "./sets";
import { MERGE_COMMANDS } from "./sorted-set-merges";
import { SORTED_SET_COMMANDS } from "./sorted-sets";
import { STRING_COMMANDS } from "./strings";

function ping(words: Words): Reply {
  if (words.length > 2) return wrongArity("ping");
  return words.length === 2 ? words[1] : { status: "PONG" };
}

/** Seconds and microseconds. */
function time({ nowMs }: Keyspace): Reply {
  const seconds = Math.floor(nowMs / 1000);
  return [String(seconds), String((nowMs - seconds * 1000) * 1000)];
}

const SERVER_COMMANDS: Definitions = {
  TIME: { arity: 1, run: time },
  PING: { arity: -1, run: (_, words) => ping(words) },
  PUBLISH: { arity: 3, run: (_, words, publish) => publish(words[1], words[2]) },
};

const replyingToRefusals = (definition: Definition): Definition => ({
  ...definition,
  run(keyspace, words, publish) {
    try {
      return definition.run(keyspace, words, publish);
    } catch (thrown) {
      if (thrown instanceof Refusal) return thrown.reply;
      throw thrown;
    }
  },
});

/** The commands that need no more than one keyspace. A script may call them all. */
export const COMMANDS: ReadonlyMap<string, Definition> = new Map(
  Object.entries({
    ...STRING_COMMANDS,
    ...HASH_COMMANDS,
    ...LIST_COMMANDS,
    ...SET_COMMANDS,
    ...SORTED_SET_COMMANDS,
    ...MERGE_COMMANDS,
    ...KEY_COMMANDS,
    ...EXPIRY_COMMANDS,
    ...SCAN_COMMANDS,
    ...SERVER_COMMANDS,
  }).map(([name, definition]) => [name, replyingToRefusals(definition)]),
);

export const findCommand = (name: string): Definition | undefined =>
  name === "EVAL" ? undefined : (COMMANDS.get(name) ?? COMMANDS.get(keyword(name)));
