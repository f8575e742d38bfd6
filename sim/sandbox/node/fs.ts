// The disk holds only what the bundler put there. Nothing is known of any other path, so reading one stops the run.

import { Buffer } from "./buffer";
import { printOutput } from "./console";
import { unmodelled } from "./gaps";
import { type Callback, setImmediate } from "./loop";
import { port } from "./scripts";

type Options = BufferEncoding | { readonly encoding?: BufferEncoding | null } | null;

/** Each file's text, by its absolute path. */
export const disk = new Map<string, string>();

export const fileURLToPath = (url: unknown): string => decodeURIComponent(new URL(String(url)).pathname);

function read(feature: string, file: unknown, options?: Options): Buffer | string {
  const path = String(file).startsWith("file:") ? fileURLToPath(file) : String(file);
  const bytes = Buffer.from(disk.get(port("path").resolve("/", path)) ?? unmodelled(feature));
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? bytes.toString(encoding) : bytes;
}

/** Loggers write to the standard streams by their numbers. */
function writeSync(fd: number, data: string | Uint8Array): number {
  if (fd !== 1 && fd !== 2) return unmodelled("fs.write");
  const bytes = Buffer.from(data);
  printOutput(bytes);
  return bytes.length;
}

export const fs = {
  writeSync,
  write: (fd: number, data: string | Uint8Array, ...rest: unknown[]): void =>
    void setImmediate(rest.pop() as Callback, null, writeSync(fd, data)),
  readFileSync: (file: unknown, options?: Options) => read("fs.readFileSync", file, options),
  readFile(file: unknown, ...rest: unknown[]): void {
    const callback = rest.pop() as Callback;
    setImmediate(callback, null, read("fs.readFile", file, rest[0] as Options));
  },
};

export const fsPromises = {
  readFile: (file: unknown, options?: Options): Promise<unknown> =>
    new Promise((resolve) => setImmediate(resolve, read("fs.promises.readFile", file, options))),
};
