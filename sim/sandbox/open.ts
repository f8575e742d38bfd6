import { getOrAdd } from "../collections";
import { compile } from "./compiler";
import { bytesOf } from "./digest";
import type { Executable } from "./executable";
import { Places, PROGRAM_FILE } from "./places";
import { GuestError } from "./quickjs";
import { scriptOf } from "./script";
import { ServiceVm } from "./service-vm";
import { programStop } from "./stop";
import type { Sandbox } from "./vm";

// Bytecode holds no state, so it is kept from one program to the next.
const bytecodes = new Map<string, Uint8Array>();
let compiledWasm: Promise<WebAssembly.Module> | undefined;

/** In a chunk of its own, which all of the page's workers share. */
const loadRuntime = () => import("virtual:sandbox/runtime");

/** The code of these shipped packages and of those that they require, by name. */
async function fetchPackages(names: readonly string[]): Promise<[string, string][]> {
  const { packages } = await loadRuntime();
  const fetched = Object.entries(packages)
    .filter(([name]) => names.includes(name))
    .map(async ([name, load]): Promise<[string, string][]> => {
      const { code, needs } = await load();
      return [[name, code], ...(await fetchPackages(needs))];
    });
  return (await Promise.all(fetched)).flat();
}

function compileProgram(module: WebAssembly.Module, executable: Executable): [Uint8Array, Places] {
  let places = new Places(executable);
  try {
    const { code, insertions } = scriptOf(executable.code, "program");
    places = new Places(executable, insertions);
    return [compile(module, code, PROGRAM_FILE, true), places];
  } catch (error) {
    if (error instanceof GuestError) {
      const complaint = error.message.replace(/^SyntaxError: /, "");
      throw programStop({ why: "syntax", complaint }, places.onStack(error.guestStack)[0]);
    }
    if (!(error instanceof SyntaxError)) throw error;
    const { line, column } = (error as SyntaxError & { loc: { line: number; column: number } }).loc;
    const complaint = error.message.replace(/ \(\d+:\d+\)$/, "");
    throw programStop({ why: "syntax", complaint }, places.at(line, column));
  }
}

/**
 * Rejects with a `ProgramStop` if the code cannot be parsed. Reach this module by `import()`, since it is heavy.
 * `nowMs` is the real clock behind the limit on time.
 */
export async function openSandbox(
  executable: Executable,
  vmCount: number,
  nowMs?: () => number,
): Promise<Sandbox> {
  const { scripts, wasm } = await loadRuntime();
  compiledWasm ??= WebAssembly.compile(bytesOf(atob(wasm)));
  const [module, fetched] = await Promise.all([compiledWasm, fetchPackages(executable.shipped)]);
  const sources = new Map([...Object.entries(scripts), ...fetched]);
  const [program, places] = compileProgram(module, executable);

  function bytecodeOf(name: string): Uint8Array | undefined {
    if (name === "program") return program;
    const code = sources.get(name);
    return code === undefined
      ? undefined
      : getOrAdd(bytecodes, name, () => compile(module, code, name, false));
  }
  const parts = { wasm: module, places, bytecodeOf };
  return { vms: Array.from({ length: vmCount }, () => new ServiceVm(parts, nowMs)) };
}
