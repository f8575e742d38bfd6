import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

export const nameOf = (path: string, folder: string): string => relative(folder, path).replaceAll(sep, "/");

/** The innermost package's folder, in a path with either kind of slash. */
const PACKAGE_FOLDER = /^.*(?:^|[\\/])node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** Undefined for a file of the user's own. A linked workspace is theirs, since paths here are real ones. */
export const packageFolderOf = (path: string): string | undefined => PACKAGE_FOLDER.exec(path)?.[0];

/** Such as `ioredis@5.4.1`, under its own name even if it was installed under another. */
export function releaseIn(folder: string): string {
  const manifest = join(folder, "package.json");
  const { name = folder.replace(/^.*node_modules[\\/]/, ""), version = "?" } = existsSync(manifest)
    ? JSON.parse(readFileSync(manifest, "utf8").trimStart())
    : {};
  return `${name}@${version}`;
}

/** Files are named from here, so that a program is the same whichever folder it is run from. */
export function projectFolderOf(entry: string): string {
  for (let folder = dirname(entry); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "package.json"))) return folder;
  }
  return dirname(entry);
}
