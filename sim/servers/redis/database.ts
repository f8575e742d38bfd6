import type { Holdings } from "../../trace/key-log";
import type { Command, Reply } from "../../trace/protocol";
import { LUA_LIMITS } from "../lua/limits";
import { LUA, type ScriptHost, type ScriptRunner } from "../lua/machine";
import { pastLimit, unmodelled } from "../lua/stop";
import { findCommand } from "./commands";
import { fitsArity, keyword, type Publish } from "./commands/definition";
import { NOT_AN_INTEGER, READONLY, wrongArity } from "./errors";
import { holdingsOf } from "./holdings";
import { parseInteger } from "./integers";
import { type Entry, Keyspace, type Snapshot } from "./keyspace";
import { isRealCommand } from "./real-commands";

const NO_SUBSCRIBERS: Publish = () => 0;

/** One Redis server's data and commands. Connections, replication and persistence are the engine's. */
export class Database implements ScriptHost {
  private readonly keyspace = new Keyspace();
  private readonly publish: Publish;
  private readonly scripts: ScriptRunner;

  /** `publish` delivers a message and counts its receivers. It must not run commands. */
  constructor(publish: Publish = NO_SUBSCRIBERS, scripts: ScriptRunner = LUA) {
    this.publish = publish;
    this.scripts = scripts;
  }

  /** The keys that the last command wrote, or found expired. */
  get changed(): readonly string[] {
    return this.keyspace.changed;
  }

  get listWork(): number {
    return this.keyspace.listWork;
  }

  holdings(clockSkewMs = 0): Holdings {
    return holdingsOf(this.keyspace.entries, clockSkewMs);
  }

  save(): Snapshot {
    return this.keyspace.save();
  }

  load(snapshot: Snapshot): void {
    this.keyspace.load(snapshot);
  }

  /** The stored entry, even if its deadline has passed. */
  peek(key: string): Readonly<Entry> | undefined {
    return this.keyspace.peek(key);
  }

  /**
   * Runs one command at the server's wall clock, in whole ms.
   * Throws a `ScriptStop` at a limit or a gap in the model; the writes made until then stay.
   */
  execute(command: Command, nowMs: number): Reply {
    this.keyspace.nowMs = nowMs;
    if (this.changed.length > 0) this.keyspace.changed = [];
    const name = command[0] ?? "";
    const definition = findCommand(name);
    if (definition === undefined) {
      if (keyword(name) === "EVAL") return this.evaluate(command);
      throw unmodelled(keyword(name));
    }
    if (!fitsArity(definition, command)) return wrongArity(name);
    return definition.run(this.keyspace, command, this.publish);
  }

  /** Answers as a replica does. The model takes every script for one that writes. */
  executeAsReplica(command: Command, nowMs: number): Reply {
    const name = keyword(command[0] ?? "");
    if (name === "EVAL" || findCommand(name)?.writes) return READONLY;
    this.keyspace.keepsExpired = true;
    const reply = this.execute(command, nowMs);
    this.keyspace.keepsExpired = false;
    return reply;
  }

  callFromScript(command: Command): Reply {
    const name = command[0] ?? "";
    const definition = findCommand(name);
    if (definition === undefined) {
      if (keyword(name) === "EVAL") return { error: "ERR This Redis command is not allowed from script" };
      if (isRealCommand(keyword(name))) throw unmodelled(keyword(name));
      return { error: "ERR Unknown Redis command called from script" };
    }
    if (!fitsArity(definition, command)) {
      return { error: "ERR Wrong number of args calling Redis command from script" };
    }
    if (this.keyspace.listWork > LUA_LIMITS.listWork) throw pastLimit("listWork");
    return definition.run(this.keyspace, command, this.publish);
  }

  private evaluate(command: Command): Reply {
    if (command.length < 3) return wrongArity("eval");
    const keyCount = parseInteger(command[2] as string);
    if (keyCount === undefined) return NOT_AN_INTEGER;
    if (keyCount > command.length - 3)
      return { error: "ERR Number of keys can't be greater than number of args" };
    if (keyCount < 0) return { error: "ERR Number of keys can't be negative" };
    this.keyspace.listWork = 0;
    return this.scripts.run(command, this);
  }
}
