import { type Command, OK, type Reply, sizeOf } from "../../trace/protocol";
import { countReplayed, stepsSoFar } from "./budget";
import { LUA, type ScriptHost, type ScriptRunner } from "./machine";

/** A rough size for a step with its map, beside the text that it holds. */
const STEP_BYTES = 300;
const ITEM_BYTES = 16;
const DEFAULT_CAPACITY_BYTES = 16_000_000;
/** A longer run is a loop over data, which seldom comes again. */
const MAX_RECORDED_CALLS = 32;

/**
 * Recording a run costs about as much as running it. A script that mostly missed while the cache filled up, as
 * one that takes the clock does in a crowd, goes unrecorded for this many times as long.
 */
const UNRECORDED_RUNS_PER_MISS = 20;
const LEAST_MISSES_TO_JUDGE = 1000;

/** Stands for the caller's token. No bundled script stores such a text of its own. */
const CALLER = "\0caller";

/** A point in a script's run, reached by the words of its EVAL and then by the replies it has seen. */
class Step {
  /** What the script does here: it calls `command`, or ends with `result`. Neither is known at first. */
  command: Command | undefined = undefined;
  result: Reply | undefined = undefined;
  /** What a run that ends here costs in Lua. */
  luaSteps = 0;
  /** The place of `CALLER` among the words of `command`, or -1. */
  callerAt = -1;
  // Most steps have one child, and comparing is faster than hashing.
  private first: Step | undefined = undefined;
  private others: Map<Reply, Step> | undefined = undefined;
  readonly parent: Step | undefined;
  readonly input: Reply;

  constructor(parent?: Step, input: Reply = null) {
    this.parent = parent;
    this.input = input;
  }

  after(input: Reply): Step | undefined {
    return this.first?.input === input ? this.first : this.others?.get(input);
  }

  add(input: Reply): Step {
    const step = new Step(this, input);
    if (this.first === undefined) {
      this.first = step;
    } else {
      this.others ??= new Map();
      this.others.set(input, step);
    }
    return step;
  }
}

/** The recorded runs of one script, since the cache was last emptied. */
class Recording {
  /** By the number of words, so that words and replies never share a level. */
  readonly roots: Step[] = [];
  /** One command goes to each of Redlock's masters in turn. */
  last: { readonly command: Command; readonly start: Step } | null = null;
  hits = 0;
  misses = 0;
  /** How many more of its runs go straight to Lua. */
  runsUnrecorded = 0;

  constructor(readonly isTokenBlind: boolean) {}
}

/** Other replies are new objects each time, and would never match again. */
const canRecur = (reply: Reply): boolean => typeof reply !== "object" || reply === null || reply === OK;

/** Sends a command that was recorded for any caller, for the one with this token. */
function callAs(token: string | undefined, host: ScriptHost, command: Command, callerAt: number): Reply {
  const reply = host.callFromScript(callerAt < 0 ? command : command.with(callerAt, token as string));
  return reply === token ? CALLER : reply;
}

interface Options {
  /**
   * The scripts whose first argument is a token that they only compare, or pass on as one word of a command.
   * Whose it is cannot matter to them, so a whole crowd shares their runs, which saves a third of its time.
   */
  readonly tokenBlind?: ReadonlySet<string>;
  readonly lua?: ScriptRunner;
  readonly capacityBytes?: number;
}

/**
 * Runs scripts without entering Lua where it can. A script is a pure function of its words and the
 * replies it gets, so a tree of past runs says which command comes next. The commands still run.
 */
export class ReplayCache implements ScriptRunner {
  private readonly scripts = new Map<string, Recording>();
  private sizeBytes = 0;
  private readonly tokenBlind: ReadonlySet<string>;
  private readonly lua: ScriptRunner;
  private readonly capacityBytes: number;

  constructor({ tokenBlind = new Set(), lua = LUA, capacityBytes = DEFAULT_CAPACITY_BYTES }: Options = {}) {
    this.tokenBlind = tokenBlind;
    this.lua = lua;
    this.capacityBytes = capacityBytes;
  }

  run(command: Command, host: ScriptHost): Reply {
    if (this.sizeBytes > this.capacityBytes) this.empty();
    const recording = this.recordingOf(command[1] as string);
    if (recording.runsUnrecorded > 0) {
      recording.runsUnrecorded--;
      return this.lua.run(command, host);
    }

    const tokenAt = recording.isTokenBlind ? 3 + Number(command[2]) : command.length;
    const token = tokenAt < command.length ? command[tokenAt] : undefined;
    if (recording.last?.command !== command)
      recording.last = { command, start: this.startOf(recording, command, tokenAt) };
    const { start } = recording.last;
    let step = start;
    while (step.command !== undefined)
      step = this.follow(step, callAs(token, host, step.command, step.callerAt));
    if (step.result === undefined) {
      recording.misses++;
      const words = token === undefined ? command : command.with(tokenAt, CALLER);
      return this.learn(words, token, host, start, step);
    }
    recording.hits++;
    countReplayed(step.luaSteps);
    return step.result;
  }

  private empty(): void {
    const recordings = [...this.scripts];
    this.scripts.clear();
    this.sizeBytes = 0;
    for (const [source, { hits, misses, runsUnrecorded }] of recordings) {
      const isInVain = misses > hits && misses >= LEAST_MISSES_TO_JUDGE;
      const runs = isInVain ? UNRECORDED_RUNS_PER_MISS * misses : runsUnrecorded;
      if (runs > 0) this.recordingOf(source).runsUnrecorded = runs;
    }
  }

  private recordingOf(source: string): Recording {
    let recording = this.scripts.get(source);
    if (recording === undefined) {
      recording = new Recording(this.tokenBlind.has(source));
      this.scripts.set(source, recording);
      this.sizeBytes += STEP_BYTES + source.length;
    }
    return recording;
  }

  private startOf({ roots }: Recording, command: Command, tokenAt: number): Step {
    let step = roots[command.length] ?? new Step();
    roots[command.length] = step;
    for (let at = 2; at < command.length; at++) {
      if (at !== tokenAt) step = this.follow(step, command[at] as string);
    }
    return step;
  }

  private follow(step: Step, input: Reply): Step {
    const known = step.after(input);
    if (known !== undefined) return known;
    if (!canRecur(input)) return new Step(step, input);
    this.sizeBytes += STEP_BYTES + sizeOf(input, ITEM_BYTES);
    return step.add(input);
  }

  /** Runs Lua from the top. Calls up to `reached` have been made, so they get the same replies again. */
  private learn(
    command: Command,
    token: string | undefined,
    host: ScriptHost,
    start: Step,
    reached: Step,
  ): Reply {
    const replies: Reply[] = [];
    for (let past = reached; past !== start; past = past.parent as Step) replies.unshift(past.input);

    let step: Step | undefined = reached;
    let calls = 0;
    const stepsBefore = stepsSoFar();
    const result = this.lua.run(command, {
      callFromScript: (call) => {
        if (calls < replies.length) return replies[calls++] as Reply;
        const callerAt = token === undefined ? -1 : call.indexOf(CALLER);
        const reply = callAs(token, host, call, callerAt);
        if (step === undefined || ++calls > MAX_RECORDED_CALLS) {
          step = undefined;
        } else {
          step.command = call;
          step.callerAt = callerAt;
          this.sizeBytes += sizeOf(call, ITEM_BYTES);
          step = this.follow(step, reply);
        }
        return reply;
      },
    });
    if (step !== undefined) {
      step.result = result;
      step.luaSteps = stepsSoFar() - stepsBefore;
      this.sizeBytes += sizeOf(result, ITEM_BYTES);
    }
    return result;
  }
}
