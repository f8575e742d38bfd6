import type { Place } from "../trace/events";
import type { HostCalls, Names } from "./bridge";
import { digest } from "./digest";
import { PROGRAM_LIMITS } from "./limits";
import { type Excess, Meter, NO_USAGE, type Usage } from "./meter";
import NODE_NAMES from "./node-names.json";
import type { Places } from "./places";
import type { Clock, Input, Output } from "./protocol";
import { type Handle, type Image, QuickJs, STEPS_PER_POLL } from "./quickjs";
import { programStop } from "./stop";
import type { Vm, VmSnapshot } from "./vm";

/** What the VMs of one sandbox share. */
export interface Parts {
  readonly wasm: WebAssembly.Module;
  readonly places: Places;
  /** Of `main`, `program`, a port or a shipped package. */
  bytecodeOf(name: string): Uint8Array | undefined;
}

interface Snapshot extends VmSnapshot, Image {
  readonly used: Usage;
  readonly hasExited: boolean;
}

/** QuickJS with Node started in it. The handles are the same in every VM, since each starts in the same way. */
interface Machine {
  readonly js: QuickJs;
  readonly receive: Handle;
  readonly rejected: Handle;
  readonly stack: Handle;
  readonly jobCountAt: number;
  readonly blank: Image;
}

class Exit {
  constructor(readonly outputs: readonly Output[]) {}
}

/** Of this thread's own stack, which some of QuickJS's built-ins fill faster than the one that it watches. */
const isOverflow = (thrown: unknown): boolean =>
  thrown instanceof Error && /^(Maximum call stack|too much recursion)/.test(thrown.message);

/** A limit is often passed inside a library. The program goes on for this many polls, to reach a line of its own. */
const POLLS_TO_FIND_PLACE = 50;

export class ServiceVm implements Vm {
  private started: Machine | undefined;
  private readonly meter: Meter;
  private wallMs = 0;
  private hasExited = false;
  private pollsOverLimit = 0;
  private isReadingStack = false;

  private readonly calls: HostCalls = {
    places: (stack) => this.parts.places.onStack(stack),
    names: (owner) =>
      (Object.hasOwn(NODE_NAMES, owner) ? (NODE_NAMES as Record<string, Names>)[owner] : null) ?? null,
    digest,
    exit: (outputs) => {
      throw new Exit(outputs);
    },
    stop: (reason, place) => {
      const isOfExport = reason.why === "no-default-export" || reason.why === "setup-gave-no-function";
      throw programStop(reason, isOfExport ? this.defaultExport : (place ?? undefined));
    },
  };

  constructor(
    private readonly parts: Parts,
    nowMs?: () => number,
  ) {
    this.meter = new Meter(nowMs);
  }

  get defaultExport(): Place {
    return this.parts.places.defaultExport;
  }

  send(input: Input, clock: Clock): readonly Output[] {
    if (this.hasExited) return [];
    const { js, receive } = this.machine;
    if (input.kind === "begin") this.meter.used = NO_USAGE;
    this.wallMs = clock.wallMs;
    this.meter.start();
    try {
      const json = js.string(JSON.stringify([input, clock.steadyMs]));
      const answer = js.takeText(js.call(receive, json));
      js.free(json);
      return JSON.parse(answer);
    } catch (thrown) {
      if (isOverflow(thrown)) throw programStop({ why: "unmodelled", feature: "recursion this deep" });
      if (!(thrown instanceof Exit)) throw thrown;
      this.hasExited = true;
      return thrown.outputs;
    } finally {
      this.meter.finish();
    }
  }

  save(): Snapshot {
    return { ...this.machine.js.save(), used: this.meter.used, hasExited: this.hasExited };
  }

  restore(snapshot?: VmSnapshot): void {
    const saved = snapshot as Snapshot | undefined;
    if (saved !== undefined || this.started !== undefined)
      this.machine.js.restore(saved ?? this.machine.blank);
    this.meter.used = saved?.used ?? NO_USAGE;
    this.hasExited = saved?.hasExited ?? false;
    this.pollsOverLimit = 0;
    this.isReadingStack = false;
  }

  /** A spare VM costs nothing until it is used. */
  private get machine(): Machine {
    this.started ??= this.start();
    return this.started;
  }

  private start(): Machine {
    const js: QuickJs = new QuickJs(
      this.parts.wasm,
      {
        call: (values) => this.answer(js, values),
        poll: () => this.poll(),
        rejected: (promise, reason, isHandled) => {
          const flag = js.number(Number(isHandled));
          js.free(js.callFromHook(this.machine.rejected, promise, reason, flag));
          js.free(flag);
        },
        outOfMemory: (stack) => {
          const [place] = this.parts.places.onStack(stack);
          throw programStop({ why: "limit", limit: "memory", maximum: PROGRAM_LIMITS.memoryBytes }, place);
        },
        importsModule: () => {
          // QuickJS asks in a later job, when the line that called is no longer on the stack.
          throw programStop({ why: "unmodelled", feature: "import() in eval" });
        },
        wallMs: () => this.wallMs,
      },
      // A poll finds the line better, so QuickJS's own limit is left for what is allocated between two polls.
      1.25 * PROGRAM_LIMITS.memoryBytes,
    );
    const guest = js.call(js.evaluate(this.parts.bytecodeOf("main") as Uint8Array), js.hostFunction());
    return {
      js,
      receive: js.property(guest, "receive"),
      rejected: js.property(guest, "rejected"),
      stack: js.property(guest, "stack"),
      jobCountAt: js.addressOf(js.property(guest, "jobCount")),
      blank: js.save(),
    };
  }

  /** See `HostFunction`. */
  private answer(js: QuickJs, [call, json]: readonly Handle[]): Handle | undefined {
    if (call === undefined) {
      const { jobCountAt } = this.machine;
      do js.setWord(jobCountAt, js.word(jobCountAt) + 1);
      while (js.runJob());
      return undefined;
    }
    const name = js.textOf(call);
    if (json === undefined) {
      const bytecode = this.parts.bytecodeOf(name);
      return bytecode && js.evaluate(bytecode);
    }
    const result = Reflect.apply(this.calls[name as keyof HostCalls], undefined, JSON.parse(js.textOf(json)));
    return js.string(JSON.stringify(result));
  }

  private poll(): void {
    if (this.started === undefined || this.isReadingStack) return;
    const excess = this.meter.count(STEPS_PER_POLL, this.started.js.allocatedBytes);
    if (excess !== undefined) this.stopAt(excess);
  }

  private stopAt(excess: Excess): void {
    const place = this.place();
    if (place !== undefined || excess.limit === "time" || ++this.pollsOverLimit > POLLS_TO_FIND_PLACE)
      throw programStop({ why: "limit", ...excess }, place);
  }

  private place(): Place | undefined {
    const { js, stack } = this.machine;
    this.isReadingStack = true;
    const [place] = this.parts.places.onStack(js.takeText(js.callFromHook(stack)));
    this.isReadingStack = false;
    return place;
  }
}
