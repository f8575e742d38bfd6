import { getOrAdd, lastAtMost } from "../collections";
import type { EventOf, Trace } from "../trace/events";
import { scriptOf } from "../trace/header";
import { type Command, isEval, type Reply } from "../trace/protocol";

interface Script {
  readonly name: string;
  readonly source: string;
}

/** A command that a server ran. */
export interface LoggedCommand {
  readonly event: number;
  readonly atMs: number;
  readonly client: string;
  readonly server: string;
  /** An EVAL's script is left empty here. */
  readonly command: Command;
  /** One object for each script, so that its text crosses to another thread once. */
  readonly script: Script | null;
  readonly reply: Reply;
}

/** The commands of a run in the order that servers ran them, unpacked only when asked for. */
export class ExecutedCommands {
  private readonly executions: number[] = [];
  private readonly scripts = new Map<string, Script>();

  constructor(private readonly trace: Trace) {
    for (const { kind, index } of trace) if (kind === "execute") this.executions.push(index);
  }

  /** How many had run by this event. */
  countAt(event: number): number {
    return lastAtMost(this.executions.length, (at) => this.executions[at] as number, event) + 1;
  }

  slice(from: number, to: number): LoggedCommand[] {
    return this.executions.slice(Math.max(0, from), to).map((event) => {
      const { atMs, call, reply } = this.trace.at(event) as EventOf<"execute">;
      const { client, server, command } = this.trace.at(call) as EventOf<"send">;
      const facts = { event, atMs, client, server, reply };
      const [, source = ""] = command;
      if (!isEval(command)) return { ...facts, command, script: null };
      const script = getOrAdd(this.scripts, source, () => ({
        name: scriptOf(this.trace.header, command)?.name ?? "script",
        source,
      }));
      return { ...facts, command: command.toSpliced(0, 2, "EVAL", ""), script };
    });
  }
}
