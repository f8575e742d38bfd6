// Adds the names that the running Node has to sim/sandbox/node-names.json. Run it under each new Node, then format.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { builtinModules, createRequire } from "node:module";

const FILE = new URL("../../sim/sandbox/node-names.json", import.meta.url);
const require = createRequire(import.meta.url);
const MODULES = [...builtinModules, "node:test"].filter((name) => !name.startsWith("_"));

/** What the sandbox has a version of, besides the modules. */
const OBJECTS = {
  globalThis,
  performance,
  "globalThis.crypto": globalThis.crypto,
  "process.stdout": require("node:tty").WriteStream.prototype,
  "net.Socket": new (require("node:net").Socket)(),
  "crypto.Hash": require("node:crypto").Hash.prototype,
  "util.types": require("node:util").types,
  "diagnostics_channel.Channel": require("node:diagnostics_channel").channel("any"),
  "diagnostics_channel.TracingChannel": require("node:diagnostics_channel").tracingChannel("any"),
  AsyncLocalStorage: require("node:async_hooks").AsyncLocalStorage.prototype,
  AsyncResource: require("node:async_hooks").AsyncResource.prototype,
  Buffer,
  "Buffer.prototype": Buffer.alloc(0),
};

/** @param {any} owner @returns {string[]} */
const namesOf = (owner) =>
  owner === null || owner === Object.prototype || owner === Function.prototype
    ? []
    : [...Object.getOwnPropertyNames(owner), ...namesOf(Object.getPrototypeOf(owner))];

/** @param {any} owner @param {string} name */
function memberOf(owner, name) {
  try {
    return owner[name];
  } catch {
    return undefined;
  }
}

/** @type {Record<string, { objects: string, primitives: string }>} */
const table = existsSync(FILE) ? JSON.parse(readFileSync(FILE, "utf8")) : {};
const modules = MODULES.map((name) => [`node:${name.replace("node:", "")}`, require(name)]);
for (const [title, owner] of [...modules, ...Object.entries(OBJECTS)]) {
  const objects = new Set(table[title]?.objects.split(" "));
  const primitives = new Set(table[title]?.primitives.split(" "));
  for (const name of namesOf(owner)) {
    if (/^(_|(constructor|prototype|length|name)$)/.test(name)) continue;
    const member = memberOf(owner, name);
    if (member !== undefined && member !== null) (Object(member) === member ? objects : primitives).add(name);
  }
  /** @param {Set<string>} names */
  const listed = (names) => [...names].sort().join(" ").trim();
  table[title] = { objects: listed(objects), primitives: listed(primitives) };
}
writeFileSync(FILE, `${JSON.stringify(table, null, 2)}\n`);
