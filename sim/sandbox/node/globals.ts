import { AbortController, AbortSignal, CustomEvent, Event, EventTarget } from "./abort";
import { Buffer, TextEncoder } from "./buffer";
import { console } from "./console";
import { followPromises } from "./context";
import { webCrypto } from "./crypto";
import { defineLazy, gap, withGaps } from "./gaps";
import { microtask } from "./loop";
import { getBuiltinModule, require, timers } from "./modules";
import { createPerformance, process } from "./process";
import { port, setRequire } from "./scripts";
import { drawShare } from "./service";
import { Socket } from "./socket";
import { TextDecoder } from "./text-decoder";
import { timerPromises } from "./timer-promises";
import { PROMISIFIED } from "./util";

export function installGlobals(): void {
  setRequire(Object.assign(require, { resolve: gap("require.resolve"), cache: {} }));
  followPromises();
  Math.random = drawShare;
  Object.assign(timers.setTimeout, { [PROMISIFIED]: timerPromises.setTimeout });
  Object.assign(timers.setImmediate, { [PROMISIFIED]: timerPromises.setImmediate });
  Object.assign(globalThis, timers, {
    global: globalThis,
    __dirname: "/",
    __filename: "/program",
    process: withGaps("node:process", Object.assign(process, { getBuiltinModule })),
    console: withGaps("node:console", console),
    Buffer: withGaps("Buffer", Buffer),
    queueMicrotask: microtask,
    navigator: { userAgent: "Node.js/20", platform: "linux", language: "en-US", hardwareConcurrency: 1 },
    AbortController,
    AbortSignal,
    CustomEvent,
    Event,
    EventTarget,
    TextEncoder,
    TextDecoder,
  });
  defineLazy(globalThis, "performance", createPerformance);
  defineLazy(globalThis, "crypto", webCrypto);
  defineLazy(globalThis, "URL", () => port("whatwg-url").URL);
  defineLazy(globalThis, "URLSearchParams", () => port("whatwg-url").URLSearchParams);
  defineLazy(globalThis, "structuredClone", () => port("structured-clone"));
  withGaps("globalThis", globalThis);
  withGaps("Buffer.prototype", Buffer.prototype);
  withGaps("net.Socket", Socket.prototype);
}
