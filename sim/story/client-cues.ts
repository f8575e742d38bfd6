import { getOrAdd } from "../collections";
import { STORE } from "../scenario/names";
import { drawsFence } from "../scenario/presets";
import { recipeOf } from "../scenario/recipes";
import type { Scenario } from "../scenario/schema";
import type { EventOf, Purpose, TraceEvent } from "../trace/events";
import type { Cue } from "./beats";
import { fenceDrawn } from "./fences";
import type { World } from "./world";

const TRYING: ReadonlySet<Purpose> = new Set(["take", "expire", "confirm", "enqueue"]);

const isTrying = (purpose: Purpose): boolean => TRYING.has(purpose);

/** What the story remembers of one client. */
interface Memory {
  /** The sends of the try under way. */
  attempt: number[];
  setbacks: number;
  /** Who had the lock when a server last judged a try. */
  blocker?: string;
  nesting: boolean;
  /** The fencing number in the last reply to a take that the client read in time. */
  fence?: number;
}

/** Finds the beats in what clients do and believe. `world` is as it was before the event. */
export class ClientCues {
  readonly #world: World;
  readonly #scenario: Scenario;
  readonly #featured: ReadonlySet<string>;
  readonly #memories = new Map<string, Memory>();
  /** The fencing numbers in replies that are on their way, by send. */
  readonly #drawn = new Map<number, number | undefined>();

  constructor(world: World, scenario: Scenario, featured: ReadonlySet<string>) {
    this.#featured = featured;
    this.#world = world;
    this.#scenario = scenario;
  }

  attemptOf(client: string): readonly number[] {
    return this.#memoryOf(client).attempt;
  }

  cue(event: TraceEvent): Cue | null {
    switch (event.kind) {
      case "start":
        return this.#arrive(event.client);
      case "send":
        if (isTrying(event.purpose) && this.#featured.has(event.client))
          this.#memoryOf(event.client).attempt.push(event.index);
        return null;
      case "execute": {
        const world = this.#world;
        const { client, server, purpose } = world.sendOf(event);
        if (purpose !== "take" || !this.#featured.has(client)) return null;
        // After a failover a client may still be asking the old master, which has its own idea of the holder.
        const isAlone = world.masters.length === 1 && world.cast.lockServer === "redis";
        this.#memoryOf(client).blocker = isAlone ? world.lockOn(server)?.owners[0] : world.holderFor(client);
        if (drawsFence(this.#scenario.lock))
          this.#drawn.set(event.call, fenceDrawn(event.reply, world.cast.lockServer));
        return null;
      }
      case "receive": {
        const fence = this.#drawn.get(event.call);
        if (this.#drawn.delete(event.call) && !event.late)
          this.#memoryOf(this.#world.sendOf(event).client).fence = fence;
        return null;
      }
      case "setback":
        return this.#setback(event);
      case "enter": {
        const { fence } = this.#memoryOf(event.client);
        return { ...this.#enter(event), ...(fence !== undefined && !event.regardless && { fence }) };
      }
      case "nest":
        this.#memoryOf(event.client).nesting = true;
        return { situation: "nest.ask", client: event.client };
      case "nested": {
        const { client } = event;
        const count = Math.max(
          ...this.#world.serversOf(client).map((at) => this.#world.lockOn(at)?.holds ?? 0),
        );
        const situation = count > 1 ? "nest.counted" : "nest.again";
        return { situation, client, count, calls: this.#endAttempt(client) };
      }
      case "throw": {
        const releases = this.#scenario.lock.finally || this.#world.cast.lockServer === "mutex";
        const leaks = !releases && this.#world.holds(event.client);
        return { situation: leaks ? "throwUnreleased" : "throw", client: event.client };
      }
      case "timeout":
        return this.#timeout(event);
      case "session-ended":
        return this.#sessionEnded(event);
      case "finish":
        return event.result === "crashed"
          ? null
          : { situation: `finish.${event.result}`, client: event.client };
      default:
        return null;
    }
  }

  #memoryOf(client: string): Memory {
    return getOrAdd(this.#memories, client, () => ({ attempt: [], setbacks: 0, nesting: false }));
  }

  #endAttempt(client: string): number[] {
    return this.#memoryOf(client).attempt.splice(0);
  }

  #arrive(client: string): Cue | null {
    const { cast, masters } = this.#world;
    switch (cast.lockServer) {
      case "none":
        return recipeOf(this.#scenario.lock).isAtomic ? { situation: "arrive.atomic", client } : null;
      case "mutex": {
        const other = this.#world.holderFor(client);
        return { situation: other === undefined ? "arrive.mutex" : "arrive.mutexTaken", client, other };
      }
      case "zookeeper":
        return { situation: "arrive.zookeeper", client };
      case "redis":
        return {
          situation: masters.length > 1 ? "arrive.redlock" : "arrive.redis",
          client,
          total: masters.length,
        };
    }
  }

  #enter({ client, regardless }: EventOf<"enter">): Cue {
    const world = this.#world;
    const calls = this.#endAttempt(client);
    if (regardless) return { situation: "enter.regardless", client, calls };
    if (world.cast.lockServer === "none") return { situation: "enter.unlocked", client };
    if (world.cast.lockServer === "mutex") return { situation: "enter.mutex", client };
    if (!world.holds(client)) return { situation: "enter.stale", client, calls };
    if (world.masters.length > 1) return { situation: "enter.majority", client, calls };
    const count = this.#memoryOf(client).setbacks;
    return {
      situation: count > 1 && world.cast.lockServer === "redis" ? "enter.afterTries" : "enter.held",
      client,
      count,
      calls,
    };
  }

  #setback({ client, why }: EventOf<"setback">): Cue | null {
    if (this.#world.cast.lockServer === "mutex") return null;
    const memory = this.#memoryOf(client);
    memory.setbacks += 1;
    // A crowd's setbacks can be millions, and none gets a step.
    if (!this.#featured.has(client)) return null;
    const reason = why === "failed" && this.#world.masters.length > 1 ? "silent" : why;
    const cue: Cue =
      reason === "refused" ? this.#refusal(client, memory) : { situation: `setback.${reason}` };
    // A refusal is news again when the lock has passed to another client with a lane.
    const { blocker = "" } = memory;
    const once =
      why === "refused" && this.#featured.has(blocker) ? `${cue.situation} ${blocker}` : cue.situation;
    return { ...cue, client, once, calls: this.#endAttempt(client) };
  }

  #refusal(client: string, { blocker: other, nesting }: Memory): Cue {
    const world = this.#world;
    const { taking, isFair } = recipeOf(this.#scenario.lock);
    if (other === client) return { situation: "setback.self" };
    if (world.holds(client) && !nesting && this.#scenario.lock.successReply === "ok") {
      return { situation: "setback.misread" };
    }
    if (world.masters.length > 1) {
      return { situation: "setback.minority", count: world.majority, total: world.masters.length };
    }
    if (other === undefined) {
      const ahead = world.queues.get(world.masters[0] as string)?.front[0] ?? client;
      return ahead === client
        ? { situation: "setback.refused" }
        : { situation: "setback.behind", other: ahead };
    }
    if (!world.holds(other)) return { situation: "setback.outdated", other };
    if (isFair) return { situation: "setback.queued", other };
    return { situation: taking === "subscribing" ? "setback.asleep" : "setback.held", other };
  }

  #sessionEnded({ service }: EventOf<"session-ended">): Cue | null {
    const world = this.#world;
    const users = [...this.#featured].filter(
      (client) =>
        this.#memories.has(client) && world.processOf(client) === service && !world.results.has(client),
    );
    const holder = users.find((client) => world.inside.has(client));
    const client = holder ?? users[0];
    if (client === undefined) return null;
    const situation = holder === undefined ? "sessionEnded.waiter" : "sessionEnded.holder";
    return { situation, client, spanMs: this.#scenario.lock.ttlMs, once: situation };
  }

  #timeout(event: EventOf<"timeout">): Cue | null {
    const { client, server, purpose } = this.#world.sendOf(event);
    if (isTrying(purpose) || purpose === "cleanup" || purpose === "heartbeat") return null;
    const situation =
      server === STORE ? "timeout.store" : purpose === "renew" ? "timeout.renewal" : "timeout.lock";
    return { situation, client, spanMs: this.#scenario.lock.timeoutMs, once: situation, calls: [event.call] };
  }
}
