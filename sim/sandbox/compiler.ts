import { NO_LIMIT, QuickJs } from "./quickjs";

function unexpected(): never {
  throw new Error("Compiling runs no code.");
}

/** Compiling leaves much garbage, so it has a QuickJS of its own, and the services' heaps stay small. */
export function compile(
  wasm: WebAssembly.Module,
  code: string,
  name: string,
  keepsSource: boolean,
): Uint8Array {
  const hooks = {
    call: unexpected,
    rejected: unexpected,
    outOfMemory: unexpected,
    importsModule: unexpected,
    poll() {},
    wallMs: () => 0,
  };
  return new QuickJs(wasm, hooks, NO_LIMIT).compile(code, name, keepsSource);
}
