// The program's side of the contract: its setup, its requests, and `work`.

import { capture, current, enter, NO_CONTEXT, within } from "./context";
import { describeFailure, failSetup } from "./ending";
import { disk } from "./fs";
import { stop } from "./gaps";
import { outputs } from "./host";
import { runCallback } from "./loop";
import { runScript } from "./scripts";
import { service } from "./service";
import { followRequest, forgetRequest, setWorking } from "./waits";

interface WorkOptions {
  readonly signal?: { readonly aborted?: boolean };
  readonly fence?: unknown;
}

interface Work {
  readonly signal: WorkOptions["signal"];
  resolve(): void;
  reject(error: Error): void;
}

const works = new Map<number, Work>();
let handle: (work: (options?: WorkOptions) => Promise<void>) => unknown;

export async function setUp(urls: readonly string[]): Promise<void> {
  try {
    const module = { exports: {} as unknown, disk };
    await runScript("program", module)?.[0];
    const setup = (module.exports as { default?: unknown } | null)?.default ?? module.exports;
    if (typeof setup !== "function") return stop({ why: "no-default-export" });
    handle = await setup({ urls });
    if (typeof handle !== "function") return stop({ why: "setup-gave-no-function" });
  } catch (error) {
    failSetup(describeFailure(error));
  }
  service.isReady = true;
  outputs.push({ kind: "ready" });
}

/** Redis gives a number as a string if it was read with GET. */
function fenceOf(given: unknown): number | undefined {
  const fence = ["number", "string", "bigint"].includes(typeof given) ? Number(given) : Number.NaN;
  return Number.isFinite(fence) ? fence : undefined;
}

export function startRequest(request: number): void {
  let hasWorked = false;
  function work(options?: WorkOptions): Promise<void> {
    if (hasWorked) stop({ why: "work-called-twice" });
    hasWorked = true;
    const context = current();
    within({ ...context, request, isBackground: false }, capture);
    // Another request's code has called this one's, as a queue of callbacks does. Whose the rest is cannot be told.
    if (context.request !== request) enter({ ...NO_CONTEXT, stores: context.stores });
    else enter({ ...context, followsWork: true });
    setWorking(request, true);
    const signal = options?.signal ?? undefined;
    outputs.push({ kind: "work", request, fence: fenceOf(options?.fence), hasSignal: signal !== undefined });
    return new Promise((resolve, reject) => works.set(request, { signal, resolve, reject }));
  }

  async function serve(): Promise<void> {
    try {
      await handle(work);
      outputs.push({ kind: "settled", request });
    } catch (error) {
      outputs.push({ kind: "settled", request, thrown: describeFailure(error) });
    }
    forgetRequest(request);
  }
  if (service.findsPlaces) followRequest(request);
  runCallback({ ...NO_CONTEXT, request }, serve);
}

export function checkSignal(request: number): void {
  if (works.get(request)?.signal?.aborted) outputs.push({ kind: "aborted", request });
}

export function settleWork(request: number, failure: string | null): void {
  const work = works.get(request);
  works.delete(request);
  setWorking(request, false);
  if (failure === null) work?.resolve();
  else work?.reject(new Error(failure));
}
