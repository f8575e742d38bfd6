import { proxy, type Remote, wrap } from "comlink";
import type { CommandLog } from "../../../sim/playback/command-log";
import type { Playback, RunView } from "../../../sim/playback/playback";
import type { Reading } from "../../../sim/scenario/read";
import type { Scenario } from "../../../sim/scenario/schema";
import type { Inspector } from "../../../sim/story/inspector";
import type { Reached } from "../../../sim/story/milestones";
import { isFailedDownload, onWorkerFailure } from "../ui/failed-download";
import type { WorkerApi } from "./worker";

/** Asks an `Inspector` about a run. Null if `signal` was aborted before the question's turn came. */
export type Inspect = <Question extends keyof Inspector>(
  run: RunView,
  question: Question,
  args: Parameters<Inspector[Question]>,
  signal: AbortSignal,
) => Promise<ReturnType<Inspector[Question]> | null>;

/** The simulator, as the page sees it. */
export interface Engine {
  read(source: string | Uint8Array): Promise<Reading>;
  parse(text: string): Promise<Scenario>;
  playback(scenarios: readonly Scenario[], onProgress: (events: number) => void): Promise<Playback>;
  /** The same, as a `Comparison`. */
  compare: Engine["playback"];
  commands(scenario: Scenario): Promise<CommandLog>;
  hash(scenario: Scenario): Promise<string>;
  milestones(scenario: Scenario, clients: readonly string[]): Promise<Reached[]>;
  readonly inspect: Inspect;
  /** Ends whatever is being computed. Its promises never settle. */
  abandon(): void;
}

interface Connection {
  readonly worker: Worker;
  readonly remote: Remote<WorkerApi>;
  /** Each call under way, by the function that rejects it if the worker cannot load or dies. */
  readonly pending: Set<(error: Error) => void>;
  /** Questions go one at a time, so that a scrub leaves no queue of stale ones in the worker. */
  lastQuestion: Promise<unknown>;
}

export function startEngine(
  spawn = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
): Engine {
  /** Made when first needed, since the front page leaves the Lab's engine unused. */
  let connection: Connection | null = null;

  function connect(): Connection {
    const worker = spawn();
    const pending: Connection["pending"] = new Set();
    onWorkerFailure(worker, (error) => {
      disconnect();
      for (const reject of pending) reject(error);
    });
    return { worker, remote: wrap<WorkerApi>(worker), pending, lastQuestion: Promise.resolve() };
  }

  function disconnect(): void {
    connection?.worker.terminate();
    connection = null;
  }

  async function call<Result>(ask: (remote: Remote<WorkerApi>) => Promise<Result>): Promise<Result> {
    connection ??= connect();
    const used = connection;
    let fail: (error: Error) => void = () => {};
    // A race against one promise that never settles would keep every answer alive.
    const failure = new Promise<never>((_, reject) => {
      fail = reject;
    });
    used.pending.add(fail);
    try {
      return await Promise.race([ask(used.remote), failure]);
    } catch (error) {
      // Only a new worker would ask for that code again.
      if (isFailedDownload(error) && used === connection && used.pending.size === 1) disconnect();
      throw error;
    } finally {
      used.pending.delete(fail);
    }
  }

  return {
    read: (source) => call<Reading>((remote) => remote.read(source)),
    parse: (text) => call((remote) => remote.parse(text)),
    playback: (scenarios, onProgress) => call((remote) => remote.playback(scenarios, proxy(onProgress))),
    compare: (scenarios, onProgress) => call((remote) => remote.compare(scenarios, proxy(onProgress))),
    commands: (scenario) => call((remote) => remote.commands(scenario)),
    hash: (scenario) => call((remote) => remote.hash(scenario)),
    milestones: (scenario, clients) => call((remote) => remote.milestones(scenario, clients)),
    inspect({ scenario, recording, story }, question, args, signal) {
      connection ??= connect();
      const subject = { scenario, recording, featured: story.clients.map(({ id }) => id) };
      const ask = async (): Promise<never> =>
        (signal.aborted ? null : await call((remote) => remote.inspect(subject, question, args))) as never;
      const answer = connection.lastQuestion.then(ask, ask);
      connection.lastQuestion = answer;
      return answer;
    },
    abandon() {
      // A run never yields, so the only way to stop one is to end its worker.
      if (connection !== null && connection.pending.size > 0) disconnect();
    },
  };
}
