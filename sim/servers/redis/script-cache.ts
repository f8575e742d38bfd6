import { getOrAdd } from "../../collections";
import { sha1Hex } from "../lua/libraries/redis";
import { encode } from "../lua/stack";

const MOST_DIGESTS = 256;
const digests = new Map<string, string>();

/** The name by which EVALSHA calls a script. Every run of a search asks for the same few. */
export function sha1Of(source: string): string {
  if (digests.size === MOST_DIGESTS) digests.clear();
  return getOrAdd(digests, source, () => sha1Hex(encode(source)));
}

/** The scripts that one server has compiled since it started. It neither saves nor replicates them. */
export class ScriptCache {
  private readonly sources = new Map<string, string>();

  add(source: string): string {
    const sha1 = sha1Of(source);
    this.sources.set(sha1, source);
    return sha1;
  }

  find(sha1: string): string | undefined {
    return this.sources.get(sha1.toLowerCase());
  }

  clear(): void {
    this.sources.clear();
  }
}
