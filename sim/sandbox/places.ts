import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { getOrAdd } from "../collections";
import type { Place } from "../trace/events";
import { DEFAULT_NAME, type Executable } from "./executable";
import { OPENING_LINES, type Script } from "./script";

/** What stacks call the script that is made of the executable. */
export const PROGRAM_FILE = "program.js";

const FRAME = /[( ]program\.js:(\d+):(\d+)/g;
const DEFAULT_EXPORT = /^\s*(export\s+default\b|export\s*=|module\.exports\s*=)/;

/** Leads from positions in the program's script back to the user's files. */
export class Places {
  private map: TraceMap | undefined;
  private readonly known = new Map<string, Place | null>();

  constructor(
    private readonly executable: Executable,
    private readonly insertions: Script["insertions"] = new Map(),
  ) {}

  /** Or the entry's first line, if it has none. */
  get defaultExport(): Place {
    const { name = DEFAULT_NAME, text = "" } = this.executable.files[0] ?? {};
    const index = text.split("\n").findIndex((line) => DEFAULT_EXPORT.test(line));
    return { file: name, line: Math.max(index, 0) + 1 };
  }

  /** The user's own lines on a stack, the innermost first. */
  onStack(stack: string): Place[] {
    return Array.from(stack.matchAll(FRAME), ([frame, line, column]) =>
      getOrAdd(this.known, frame, () => this.at(Number(line), Number(column) - 1) ?? null),
    ).filter((place) => place !== null);
  }

  /** Lines count from 1, and columns from 0. */
  at(scriptLine: number, scriptColumn: number): Place | undefined {
    if (scriptLine <= OPENING_LINES) return undefined;
    let column = scriptColumn;
    for (const inserted of this.insertions.get(scriptLine) ?? [])
      if (column > inserted.column) column = Math.max(inserted.column, column - inserted.length);

    this.map ??= new TraceMap(this.executable.map);
    const position = { line: scriptLine - OPENING_LINES, column };
    const before = originalPositionFor(this.map, position);
    const { source, line } =
      before.source === null
        ? originalPositionFor(this.map, { ...position, bias: LEAST_UPPER_BOUND })
        : before;
    const file = this.executable.files[this.ownIndexOf(source)];
    return file === undefined || line === null ? undefined : { file: file.name, line };
  }

  /** The map tidies the names that it gives out. */
  private ownIndexOf(source: string | null): number {
    const name = this.map?.sources[this.map.resolvedSources.indexOf(source ?? "")];
    return this.executable.files.findIndex((file) => file.name === name);
  }
}
