import Redis from "ioredis";
import { Mutex } from "redis-semaphore";

// Its defaults are a TTL of 10 s, and a try every 10 ms for 10 s.
export default function setup({ urls }) {
  const redis = new Redis(urls[0]).on("error", () => {});
  return async (work) => {
    const mutex = new Mutex(redis, "orders", { onLockLost() {} });
    await mutex.acquire();
    try {
      await work();
    } finally {
      await mutex.release();
    }
  };
}
