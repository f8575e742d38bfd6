import type { Run } from "../run";
import { KEYS } from "../scenario/keys";
import { STORE } from "../scenario/names";
import { hasOption } from "../scenario/presets";
import { LOCK_PATH } from "../servers/zookeeper/tree";
import type { Holdings, StoredKey } from "../trace/key-log";
import type { Position } from "./frames";
import type { RunState } from "./run-state";

/** A server's keys at a position. */
export interface KeysFrame extends Holdings {
  /** Only the lock and the stock are known, which is what a trace tells. */
  readonly isPartial: boolean;
}

export function keysAt(run: Run, state: RunState, server: string, { event, atMs }: Position): KeysFrame {
  const noted = run.keys?.at(server, event);
  if (noted === undefined) {
    const isPartial = server === STORE || state.cast.lockServer !== "mutex";
    return { keys: isPartial ? keysInTrace(run, state, server) : [], more: 0, isPartial };
  }
  // The lock's expiry is an event of its own. Any other key just stops being there.
  const keys = noted.keys.filter(
    ({ name, expiresAtMs }) => name === KEYS.lock || (expiresAtMs ?? atMs) >= atMs,
  );
  return { keys, more: noted.more, isPartial: false };
}

function keysInTrace({ scenario }: Run, state: RunState, server: string): StoredKey[] {
  const plain = { type: "string", more: 0, expiresAtMs: null } as const;
  if (server === STORE) return [{ ...plain, name: KEYS.stock, words: [String(state.left)] }];
  const lock = state.lockOn(server);
  if (lock === null) return [];
  const { value, holds, expiresAtMs } = lock;
  if (state.cast.lockServer === "zookeeper")
    return [{ ...plain, type: "node", name: `${LOCK_PATH}/${value}`, words: [] }];
  const key = { ...plain, name: KEYS.lock, expiresAtMs };
  const isHash = hasOption(scenario.lock.preset, "lock.redissonVersion");
  return [isHash ? { ...key, type: "hash", words: [value, String(holds)] } : { ...key, words: [value] }];
}
