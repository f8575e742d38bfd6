// A service's Node process. Its arguments are the program's module, and the masters' URLs.

import type { Order } from "../messages";
import { guard, onConnected } from "./guard";
import { onOrder, report } from "./parent";
import { setSkew, skewDate } from "./wall-clock";

type Work = (options?: {
  readonly signal?: { readonly aborted: boolean };
  readonly fence?: unknown;
}) => unknown;

interface Working {
  readonly signal: { readonly aborted: boolean } | undefined;
  settle(failure: string | null): void;
}

/** A report must fit in one write. */
const MOST_CHARACTERS = 1000;

const [program = "", ...urls] = process.argv.splice(2);
const working = new Map<number, Working>();
let handle: (work: Work) => unknown;

const textOf = (thrown: unknown): string => String(thrown).slice(0, MOST_CHARACTERS);

const workFor =
  (request: number): Work =>
  (options) =>
    new Promise<void>((resolve, reject) => {
      if (working.has(request)) report({ kind: "work-called-twice" });
      const { signal, fence } = options ?? {};
      working.set(request, {
        signal,
        settle: (failure) => (failure === null ? resolve() : reject(new Error(failure))),
      });
      report({ kind: "work", request, hasSignal: Boolean(signal), fence: Number(fence) || 0 });
    });

async function serve(request: number): Promise<void> {
  try {
    await handle(workFor(request));
    report({ kind: "settled", request });
  } catch (error) {
    report({ kind: "settled", request, thrown: { text: textOf(error) } });
  }
}

function obey(order: Order): unknown {
  switch (order.kind) {
    case "request":
      return serve(order.request);
    case "worked":
      return working.get(order.request)?.settle(order.failure);
    case "check-signal": {
      const { request } = order;
      return report({ kind: "signal", request, isAborted: Boolean(working.get(request)?.signal?.aborted) });
    }
    case "connected":
      return onConnected(order.socket);
    case "clock":
      return setSkew(order.skewMs);
    case "ping":
      return report({ kind: "pong" });
  }
}

// Node goes on to end the process, unless the program has a handler of its own.
process.on("uncaughtExceptionMonitor", (error) => report({ kind: "uncaught", text: textOf(error) }));
onOrder(obey);
skewDate();
guard(urls.map((url) => new URL(url).hostname));

const { default: exported } = await import(program);
// TypeScript's CommonJS puts a default export one level down.
handle = await (exported.default ?? exported)({ urls });
report({ kind: "ready" });
