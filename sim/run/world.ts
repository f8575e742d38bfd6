import type { Terms } from "../checks/judge";
import type { Interpreter } from "../clients/machines/interpreter";
import { scriptNameOf } from "../clients/scripts";
import { ScriptBook } from "../clients/scripts/script-book";
import { Kernel } from "../kernel/kernel";
import type { Keys } from "../scenario/keys";
import type { Fault } from "../scenario/schema";
import type { Channels } from "../servers/cluster/channels";
import type { RedisServer } from "../servers/cluster/redis-server";
import type { Store } from "../servers/store";
import type { KeyLog } from "../trace/key-log";
import type { Setup } from "./setup";

/** What answers a run's commands: the model, or real servers. */
export interface Backend {
  createRedis(name: string, world: World, channels: Channels): RedisServer;
  createStore(world: World): Store;
}

/** What every part of one run shares. */
export class World extends Kernel {
  readonly scenario: Setup["scenario"];
  readonly scripts: ScriptBook;
  /** The client that last drew each token. A queue on Redis holds tokens; the trace names clients. */
  readonly bearers = new Map<string, string>();
  /** Where the model's servers note their keys, if anyone will look. */
  keyLog: KeyLog | undefined;
  /** Indexes of the faults whose target this run lacks. */
  readonly targetless: number[] = [];
  readonly lyingInWait: { readonly fault: number; hasStruck(): boolean }[] = [];

  constructor(
    readonly setup: Setup,
    readonly faults: readonly Fault[],
    readonly keys: Keys,
    readonly interpreter: Interpreter,
    readonly backend: Backend,
  ) {
    const { scenario } = setup;
    super(scenario.seed, scenario.network);
    this.scenario = scenario;
    this.scripts = new ScriptBook(setup.edits);
  }

  get terms(): Terms {
    const { scenario, faults, targetless, setup } = this;
    const nameOf = setup.edits === null ? undefined : scriptNameOf;
    const waiting = this.lyingInWait.flatMap(({ fault, hasStruck }) => (hasStruck() ? [] : fault));
    return { shop: scenario.shop, lock: scenario.lock, faults, targetless, waiting, scriptNameOf: nameOf };
  }
}
