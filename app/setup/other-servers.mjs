// The tests also run on Redis 8 and on Valkey, which few systems have side by side. conda-forge has both.
import { join } from "node:path";
import { findProgram } from "./find-program.mjs";
import { PROJECT_ROOT, run, stop } from "./process.mjs";
import { findConfigured } from "./programs.mjs";

const INSTALLERS = ["micromamba", "mamba", "conda"];
/** Each has a folder of its own, since their packages conflict. */
const SERVERS = {
  "Redis 8": { setting: "LOCKSTEP_REDIS_8_SERVER", program: "redis-server", versions: ">=8.4,<9" },
  Valkey: { setting: "LOCKSTEP_VALKEY_SERVER", program: "valkey-server", versions: ">=8" },
};

/** @typedef {keyof typeof SERVERS} Name */

export const OTHER_SERVERS = /** @type {Name[]} */ (Object.keys(SERVERS));

/**
 * @param {Name} name
 * @returns {string}
 */
const folderOf = (name) =>
  join(process.env.LOCKSTEP_TEST_CACHE || join(PROJECT_ROOT, "node_modules/.cache"), SERVERS[name].program);

/**
 * @param {Name} name
 * @returns {string | undefined}
 */
function find(name) {
  const { setting, program } = SERVERS[name];
  // A redis-server on the PATH may be of any version.
  const onPath = name === "Valkey" ? [program] : [];
  return findConfigured(setting, [join(folderOf(name), "bin", program), ...onPath]);
}

/**
 * Installs the server if it is missing, or stops with the command that would.
 * @param {Name} name
 * @returns {string} Its path.
 */
export function ensureServer(name) {
  const { setting, program, versions } = SERVERS[name];
  const args = [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    folderOf(name),
    "--override-channels",
    "--channel",
    "conda-forge",
  ];
  const installer = find(name) ? undefined : findProgram(INSTALLERS);
  if (installer) {
    console.error(`Installing ${name}.`);
    run(installer, [...args, program + versions]);
  }
  const command = [INSTALLERS[0], ...args, `"${program}${versions}"`].join(" ");
  return (
    find(name) ??
    stop(
      `The tests need ${name}. Set ${setting} to its path, or install micromamba and run:\n\n  ${command}\n`,
    )
  );
}
