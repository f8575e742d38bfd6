import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Message } from "esbuild";
import { programStop } from "../../../sim/sandbox/stop";
import type { Place } from "../../../sim/trace/events";
import type { Imports } from "./imports";
import { nameOf, packageFolderOf } from "./packages";

/** A mistake inside a package is shown at the user's import of it. */
function placeOf({ location }: Message, folder: string, imports: Imports): Place | undefined {
  if (location === null || location.file.startsWith("<")) return undefined;
  if (!packageFolderOf(location.file)) return { file: location.file, line: location.line };
  const { importer, specifier } = imports.leadingTo(resolve(folder, location.file)) ?? {};
  if (importer === undefined) return undefined;
  const lines = readFileSync(importer, "utf8").split("\n");
  const index = lines.findIndex((line) => line.replaceAll("'", '"').includes(`"${specifier}"`));
  return { file: nameOf(importer, folder), line: Math.max(index, 0) + 1 };
}

/** The bundler's first complaint. */
export function stopFor(message: Message, folder: string, imports: Imports): Error {
  const place = placeOf(message, folder, imports);
  const [, specifier] = /^Could not resolve "(.*)"$/.exec(message.text) ?? [];
  if (specifier !== undefined) return programStop({ why: "missing-import", specifier }, place);
  const [, unloadable] =
    /^No loader is configured for .*?: (?:.*node_modules\/)?(.*)$/.exec(message.text) ?? [];
  if (unloadable !== undefined) return programStop({ why: "unmodelled", feature: unloadable }, place);
  return programStop({ why: "syntax", complaint: message.text }, place);
}
