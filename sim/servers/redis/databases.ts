import type { ErrorReply } from "../../trace/protocol";
import { NOT_AN_INTEGER } from "./errors";
import { parseInteger } from "./integers";

export const DATABASES = 16;

/** The database that a word of SELECT names. */
export function parseDatabase(word: string): number | ErrorReply {
  const db = parseInteger(word);
  if (db === undefined) return NOT_AN_INTEGER;
  return db < 0 || db >= DATABASES ? { error: "ERR DB index is out of range" } : Number(db);
}

const QUALIFIED = /^(.*) \(db (\d+)\)$/s;

/** The one name by which settings, the trace and the key log know a key. In database 0 it is the key itself. */
export const qualifiedKey = (db: number, key: string): string => (db === 0 ? key : `${key} (db ${db})`);

export function splitQualifiedKey(name: string): readonly [db: number, key: string] {
  const [, key = name, db = 0] = QUALIFIED.exec(name) ?? [];
  return [Number(db), key];
}
