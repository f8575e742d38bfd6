import { OK, type Reply } from "../../../trace/protocol";
import { unmodelled } from "../../lua/stop";
import { NO_SUCH_KEY, refuse, wrongArity } from "../errors";
import type { Keyspace } from "../keyspace";
import { type Definitions, keyword, type Words, writing } from "./definition";
import { UNMODELLED_CONDITIONS } from "./set";

function del(keyspace: Keyspace, words: Words): Reply {
  let removed = 0;
  for (let at = 1; at < words.length; at++) {
    const key = words[at] as string;
    if (keyspace.find(key) === undefined) continue;
    keyspace.remove(key);
    removed++;
  }
  return removed;
}

function delIfEqual(keyspace: Keyspace, words: Words): Reply {
  if (words.length === 2) return del(keyspace, words);
  if (words.length !== 4) return wrongArity("delex");
  const condition = keyword(words[2]);
  if (UNMODELLED_CONDITIONS.includes(condition)) throw unmodelled(`DELEX … ${condition}`);
  const entry = keyspace.find(words[1]);
  if (entry === undefined) return 0;
  if (entry.type !== "string")
    return { error: "ERR Key should be of string type if conditions are specified" };
  if (condition !== "IFEQ") return { error: "ERR Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE" };
  if (entry.value !== words[3]) return 0;
  keyspace.remove(words[1]);
  return 1;
}

function exists(keyspace: Keyspace, words: Words): Reply {
  let found = 0;
  for (let at = 1; at < words.length; at++) {
    if (keyspace.find(words[at] as string) !== undefined) found++;
  }
  return found;
}

/** True if the key moved. The deadline moves with the value. */
function rename(keyspace: Keyspace, words: Words, mayReplace: boolean): boolean {
  const entry = keyspace.find(words[1]) ?? refuse(NO_SUCH_KEY);
  if (words[1] === words[2] || (!mayReplace && keyspace.find(words[2]) !== undefined)) return false;
  keyspace.remove(words[1]);
  keyspace.put(words[2], entry);
  return true;
}

function renameOver(keyspace: Keyspace, words: Words): Reply {
  rename(keyspace, words, true);
  return OK;
}

export const KEY_COMMANDS: Definitions = {
  DEL: writing(-2, del),
  // It frees the memory later, which no client can tell.
  UNLINK: writing(-2, del),
  DELEX: writing(-2, delIfEqual),
  RENAME: writing(3, renameOver),
  RENAMENX: writing(3, (keyspace, words) => Number(rename(keyspace, words, false))),
  EXISTS: { arity: -2, run: exists },
  TYPE: { arity: 2, run: (keyspace, words) => ({ status: keyspace.find(words[1])?.type ?? "none" }) },
};
