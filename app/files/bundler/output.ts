// Turns what the bundler wrote into a program that can be given away.
import {
  decodedMappings,
  encodedMappings,
  presortedDecodedMap,
  type SourceMapSegment,
  TraceMap,
} from "@jridgewell/trace-mapping";
import type { Bundle } from "../../../sim/scenario/schema";

/** The bundler heads each module with its path, in a comment or as a function's name. */
const HEADING = /^(\/\/ |\s+(?:async )?")(.*node_modules\/.*?)("\(.*)?$/gm;

/** The way to a package could tell of the user's disk. Those lines have no mappings, so the map still fits. */
export const withoutWaysToPackages = (code: string, inputs: object): string =>
  code.replace(HEADING, (line, start: string, path: string, end = "") =>
    Object.hasOwn(inputs, path) ? start + path.replace(/.*node_modules\//, "") + end : line,
  );

/** A map to these files alone, since those of packages would be most of its size. */
export function mapTo(names: readonly string[], json: string): string {
  const whole = new TraceMap(json);
  const indexes = whole.sources.map((source) => names.indexOf(decodeURIComponent(source ?? "")));
  const mappings = decodedMappings(whole).map((line) =>
    line.flatMap(([column, source = -1, ...position]): SourceMapSegment[] => {
      const index = indexes[source] ?? -1;
      return index < 0 ? [] : [[column, index, position[0] as number, position[1] as number]];
    }),
  );
  const map = { version: 3 as const, names: [], sources: [...names] };
  return JSON.stringify({ ...map, mappings: encodedMappings(presortedDecodedMap({ ...map, mappings })) });
}

/** Makes the `require` of a package that is not installed fail as in Node, where a `catch` may be waiting for it. */
export const requireWithout = (absent: readonly string[]): string =>
  `require = ((provided) => (name) => { if (!${JSON.stringify(absent)}.includes(name)) return provided(name); throw Object.assign(new Error("Cannot find module '" + name + "'"), { code: "MODULE_NOT_FOUND" }); })(require);`;

/** The sandbox gives a program's module its disk. */
export const putOnDisk = (files: Bundle["files"]): string =>
  files
    .map(({ name, text }) => `module.disk.set(${JSON.stringify(`/${name}`)}, ${JSON.stringify(text)});`)
    .join("");
