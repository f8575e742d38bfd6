import { getOrAdd } from "../../collections";
import type { Holdings } from "../../trace/key-log";
import { type Command, OK, type Reply } from "../../trace/protocol";
import { LUA_LIMITS } from "../lua/limits";
import { LUA, type ScriptHost, type ScriptRunner } from "../lua/machine";
import { pastLimit, unmodelled } from "../lua/stop";
import { findCommand } from "./commands";
import { fitsArity, keyword, type Publish } from "./commands/definition";
import { parseDatabase, qualifiedKey, splitQualifiedKey } from "./databases";
import { READONLY, wrongArity } from "./errors";
import { holdingsOf } from "./holdings";
import { type Entry, Keyspace, type Snapshot } from "./keyspace";
import { isRealCommand } from "./real-commands";
import { keyCountError } from "./scripts";

const NO_SUBSCRIBERS: Publish = () => 0;

const NO_KEYS: readonly string[] = [];
const WRONG_ARITY_IN_SCRIPT = { error: "ERR Wrong number of args calling Redis command from script" };

/** What Redis has, and does not let a script call. */
const NOT_FOR_SCRIPTS: ReadonlySet<string> = new Set(
  "AUTH DISCARD EVAL EVALSHA EXEC HELLO MULTI PSUBSCRIBE PUNSUBSCRIBE QUIT RESET ROLE SUBSCRIBE UNSUBSCRIBE UNWATCH WATCH".split(
    " ",
  ),
);

/** The snapshot of each database that has been used. */
export type Snapshots = ReadonlyMap<number, Snapshot>;

/**
 * One Redis server's data and commands. Connections, replication and persistence are the engine's.
 * Outside a command, keys go by their qualified names.
 */
export class Database implements ScriptHost {
  private db = 0;
  /** That of `db`, where the running command is. */
  private keyspace = new Keyspace();
  private readonly keyspaces = new Map([[0, this.keyspace]]);
  /** What the running script changed before its last SELECT. */
  private changedEarlier = NO_KEYS;
  private readonly publish: Publish;
  private readonly scripts: ScriptRunner;

  /** `publish` delivers a message and counts its receivers. It must not run commands. */
  constructor(publish: Publish = NO_SUBSCRIBERS, scripts: ScriptRunner = LUA) {
    this.publish = publish;
    this.scripts = scripts;
  }

  /** The keys that the last command wrote, or found expired. */
  get changed(): readonly string[] {
    const { db, changedEarlier } = this;
    const { changed } = this.keyspace;
    if (db === 0 && changedEarlier.length === 0) return changed;
    return [...changedEarlier, ...changed.map((key) => qualifiedKey(db, key))];
  }

  get listWork(): number {
    return this.keyspace.listWork;
  }

  /** Every stored entry, even if its deadline has passed. */
  *entries(): Iterable<readonly [string, Readonly<Entry>]> {
    for (const [db, { entries }] of this.keyspaces)
      for (const [key, entry] of entries) if (entry !== undefined) yield [qualifiedKey(db, key), entry];
  }

  holdings(clockSkewMs = 0): Holdings {
    return holdingsOf(this.entries(), clockSkewMs);
  }

  save(): Snapshots {
    return new Map([...this.keyspaces].map(([db, keyspace]) => [db, keyspace.save()]));
  }

  /** The snapshots must be of this one's future, since no database is dropped. */
  load(snapshots: Snapshots): void {
    for (const [db, snapshot] of snapshots) this.keyspaceOf(db).load(snapshot);
  }

  /** The stored entry, even if its deadline has passed. */
  peek(name: string): Readonly<Entry> | undefined {
    if (this.keyspaces.size === 1) return this.keyspace.peek(name);
    const [db, key] = this.locate(name);
    return this.keyspaces.get(db)?.peek(key);
  }

  /** A key of database 0 may itself read like a qualified name. */
  locate(name: string): readonly [db: number, key: string] {
    return this.keyspaces.size === 1 || this.keyspaceOf(0).peek(name) !== undefined
      ? [0, name]
      : splitQualifiedKey(name);
  }

  /**
   * Runs one command at the server's wall clock, in whole ms.
   * Throws a `ScriptStop` at a limit or a gap in the model; the writes made until then stay.
   */
  execute(command: Command, nowMs: number, db = 0): Reply {
    if (db !== this.db) this.select(db);
    const { keyspace } = this;
    keyspace.nowMs = nowMs;
    if (keyspace.changed.length > 0) keyspace.changed = [];
    this.changedEarlier = NO_KEYS;
    const name = command[0] ?? "";
    const definition = findCommand(name);
    if (definition === undefined) {
      if (keyword(name) === "EVAL") return this.evaluate(command);
      throw unmodelled(keyword(name));
    }
    if (!fitsArity(definition, command)) return wrongArity(name);
    return definition.run(keyspace, command, this.publish);
  }

  /** Answers as a replica does. The model takes every script for one that writes. */
  executeAsReplica(command: Command, nowMs: number, db = 0): Reply {
    const name = keyword(command[0] ?? "");
    if (name === "EVAL" || findCommand(name)?.writes) return READONLY;
    const keyspace = this.keyspaceOf(db);
    keyspace.keepsExpired = true;
    const reply = this.execute(command, nowMs, db);
    keyspace.keepsExpired = false;
    return reply;
  }

  callFromScript(command: Command): Reply {
    const definition = findCommand(command[0] ?? "");
    if (definition === undefined) return this.callBeyondKeyspace(command);
    if (!fitsArity(definition, command)) return WRONG_ARITY_IN_SCRIPT;
    if (this.keyspace.listWork > LUA_LIMITS.listWork) throw pastLimit("listWork");
    return definition.run(this.keyspace, command, this.publish);
  }

  private callBeyondKeyspace(command: Command): Reply {
    const name = keyword(command[0] ?? "");
    if (name === "SELECT") {
      const db = command.length === 2 ? parseDatabase(command[1] as string) : WRONG_ARITY_IN_SCRIPT;
      if (typeof db !== "number") return db;
      this.select(db);
      return OK;
    }
    if (NOT_FOR_SCRIPTS.has(name)) return { error: "ERR This Redis command is not allowed from script" };
    if (isRealCommand(name)) throw unmodelled(name);
    return { error: "ERR Unknown Redis command called from script" };
  }

  private evaluate(command: Command): Reply {
    if (command.length < 3) return wrongArity("eval");
    this.keyspace.listWork = 0;
    return keyCountError(command) ?? this.scripts.run(command, this);
  }

  /** Takes the running command, with its clock and its charges, to another database. */
  private select(db: number): void {
    const { nowMs, listWork } = this.keyspace;
    this.changedEarlier = [...new Set(this.changed)];
    this.db = db;
    this.keyspace = Object.assign(this.keyspaceOf(db), { nowMs, listWork, changed: [] });
  }

  private keyspaceOf(db: number): Keyspace {
    return getOrAdd(this.keyspaces, db, () => new Keyspace());
  }
}
