// What real Node has and this one lacks can be imported and passed around, but using it stops the run.

import type { StopReason } from "../stop";
import { nearestPlace } from "./context";
import { ask } from "./host";

export const stop = (reason: StopReason): never => ask("stop", reason, nearestPlace() ?? null);

export const unmodelled = (feature: string): never => stop({ why: "unmodelled", feature });

/** What loaders and promises look for on any value. */
const PROBES = new Set(["then", "__esModule", "default"]);
const features = new WeakMap<object, string>();
const use = (target: object): never => unmodelled(features.get(target) ?? "");

const TRAPS: ProxyHandler<object> = {
  apply: use,
  construct: use,
  get(target, key) {
    if (key === Symbol.toPrimitive) return () => use(target);
    if (typeof key === "symbol" || key in target || PROBES.has(key)) return Reflect.get(target, key);
    return gap(`${features.get(target)}.${key}`);
  },
};

/** Stands for a function, a class or an object. */
export function gap(feature: string): object {
  function target(): void {}
  features.set(target, feature);
  return new Proxy(target, TRAPS);
}

/** A member that is worked out when first read, and can be replaced like any other. */
export function defineLazy(owner: object, name: string, find: () => unknown, enumerable = true): void {
  function set(this: object, value: unknown): void {
    Object.defineProperty(this, name, { value, enumerable, writable: true, configurable: true });
  }
  function get(): unknown {
    const value = find();
    set.call(owner, value);
    return value;
  }
  Object.defineProperty(owner, name, { get, set, enumerable, configurable: true });
}

/** Gives `owner` a gap for each member that it lacks of those listed under `title` in node-names.json. */
export function withGaps<Owner extends object>(title: string, owner: Owner): Owner {
  const names = ask("names", title);
  const prefix = `${title}.`.replace(/^(node:|globalThis\.)/, "");
  const lacking = (list = ""): string[] => list.split(" ").filter((name) => name !== "" && !(name in owner));
  // Only a module's members are copied by those who import it.
  const enumerable = title.startsWith("node:");
  for (const name of lacking(names?.objects))
    Object.defineProperty(owner, name, {
      value: gap(prefix + name),
      enumerable,
      writable: true,
      configurable: true,
    });
  for (const name of lacking(names?.primitives))
    defineLazy(owner, name, () => unmodelled(prefix + name), false);
  return owner;
}
