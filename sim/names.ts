/** The fixed vocabulary of scenario files. Users' files depend on every spelling here. */

export const PRESETS = [
  "none",
  "synchronized",
  "setnx",
  "setnx-expire",
  "set-nx-px",
  "token-get-del",
  "token-lua",
  "watchdog",
  "redisson",
  "fair",
  "redlock",
  "zookeeper",
  "atomic",
] as const;

/** What `lock.preset` can name: a preset, or the user's own program. */
export const LOCKS: readonly [...typeof PRESETS, "program"] = [...PRESETS, "program"];
export type Preset = (typeof LOCKS)[number];

export const MILESTONES = ["granted", "acquired", "read", "writing", "written", "deleting", "done"] as const;
export type Milestone = (typeof MILESTONES)[number];

export const VIOLATION_KINDS = ["lost-lock", "overlap", "oversell", "wrong-release", "deadlock"] as const;
export type ViolationKind = (typeof VIOLATION_KINDS)[number];

export const WORST_FIRST: readonly ViolationKind[] = [
  "oversell",
  "deadlock",
  "overlap",
  "wrong-release",
  "lost-lock",
];

export const FENCINGS = ["off", "write", "read-write", "stamp"] as const;

export const CLIENT_RESULTS = ["bought", "sold-out", "busy", "fenced", "error", "crashed", "stuck"] as const;
export type ClientResult = (typeof CLIENT_RESULTS)[number];

export const SCRIPT_NAMES = [
  "release",
  "renew",
  "renew-or-retake",
  "take-fenced",
  "reentrant-take",
  "reentrant-renew",
  "reentrant-release",
  "fair-take",
  "fair-release",
  "fair-leave",
  "store-fenced",
  "store-stamped",
  "buy",
] as const;
export type ScriptName = (typeof SCRIPT_NAMES)[number];

export const STORE = "store";
export const SENTINEL = "sentinel";

/** ZooKeeper's servers, which are named as masters are. */
export const ENSEMBLE_SIZE = 3;

export const masterName = (index: number): string => `m${index + 1}`;
export const replicaName = (index: number): string => `m1r${index + 1}`;

/** Whether some preset could have a server of this name. */
export const isServerName = (name: string): boolean =>
  name === STORE || name === SENTINEL || /^(m[1-9]\d*|m1r[1-9]\d*)$/.test(name);
