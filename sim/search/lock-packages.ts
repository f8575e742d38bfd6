import { SHIPPED_VERSIONS } from "../sandbox/versions";
import type { Program } from "../scenario/schema";

const redlock = (binding: string, name: string, ttlMs: number): string => `import Redis from "ioredis";
import ${binding} from "${name}";

export default function setup({ urls }) {
  const redlock = new Redlock(urls.map((url) => new Redis(url)));
  return (work) => redlock.using(["lock"], ${ttlMs}, (signal) => work({ signal }));
}
`;

const MUTEX = `import Redis from "ioredis";
import { Mutex } from "redis-semaphore";

export default function setup({ urls }) {
  const redis = new Redis(urls[0]);
  return async (work) => {
    const mutex = new Mutex(redis, "lock");
    await mutex.acquire();
    try {
      await work();
    } finally {
      await mutex.release();
    }
  };
}
`;

/** Each shipped lock package with no option set. The redlocks have no TTL of their own, and must be given one. */
const SOURCES = {
  "npm:redlock": (ttlMs: number) => redlock("Redlock", "redlock", ttlMs),
  "npm:@sesamecare-oss/redlock": (ttlMs: number) => redlock("{ Redlock }", "@sesamecare-oss/redlock", ttlMs),
  "npm:redis-semaphore": () => MUTEX,
};

/** With a prefix, since a preset is called redlock too. */
export type LockPackage = keyof typeof SOURCES;
export const LOCK_PACKAGES = Object.keys(SOURCES) as LockPackage[];
export const isLockPackage = (lock: string): lock is LockPackage => lock in SOURCES;

export const programOn = (lock: LockPackage, ttlMs: number): Program => ({
  name: "lock.js",
  source: SOURCES[lock](ttlMs),
});

export const takesTtl = (lock: LockPackage): boolean => SOURCES[lock].length > 0;

/** Such as `redlock@5.0.0-beta.2`. */
export function releaseOf(lock: LockPackage): string {
  const name = lock.slice("npm:".length);
  return `${name}@${SHIPPED_VERSIONS.get(name)?.replace(/^v/, "")}`;
}
