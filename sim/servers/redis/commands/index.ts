import type { Reply } from "../../../trace/protocol";
import { wrongArity } from "../errors";
import { type Definition, type Definitions, keyword, type Words } from "./definition";
import { HASH_COMMANDS } from "./hashes";
import { KEY_COMMANDS } from "./keys";
import { LIST_COMMANDS } from "./lists";
import { STRING_COMMANDS } from "./strings";

function ping(words: Words): Reply {
  if (words.length > 2) return wrongArity("ping");
  return words.length === 2 ? words[1] : { status: "PONG" };
}

const SERVER_COMMANDS: Definitions = {
  PING: { arity: -1, run: (_, words) => ping(words) },
  PUBLISH: { arity: 3, run: (_, words, publish) => publish(words[1], words[2]) },
};

/** Every modelled command that a script may call too, which is all but EVAL. */
export const COMMANDS: ReadonlyMap<string, Definition> = new Map(
  [STRING_COMMANDS, KEY_COMMANDS, HASH_COMMANDS, LIST_COMMANDS, SERVER_COMMANDS].flatMap(Object.entries),
);

export const findCommand = (name: string): Definition | undefined =>
  name === "EVAL" ? undefined : (COMMANDS.get(name) ?? COMMANDS.get(keyword(name)));
