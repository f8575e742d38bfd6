// A correct lock with a token and no renewal.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import Redis from "ioredis";

const RELEASE =
  "if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end return redis.call('UNLINK', KEYS[1])";

export default function setup({ urls }: { urls: string[] }) {
  const redis = new Redis(urls[0]);
  return async (work: () => Promise<void>): Promise<void> => {
    const token = randomUUID();
    while ((await redis.set("orders:42", token, "PX", 2000, "NX")) !== "OK") await sleep(100);
    try {
      await work();
    } finally {
      await redis.eval(RELEASE, 1, "orders:42", token);
    }
  };
}
