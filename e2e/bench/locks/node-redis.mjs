import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "redis";

const RELEASE = "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0";

export default async function setup({ urls }) {
  const redis = createClient({ url: urls[0] }).on("error", () => {});
  await redis.connect();
  return async (work) => {
    const token = randomUUID();
    while (!(await redis.set("orders", token, { NX: true, PX: 30_000 }))) await sleep(100);
    try {
      await work();
    } finally {
      await redis.eval(RELEASE, { keys: ["orders"], arguments: [token] });
    }
  };
}
