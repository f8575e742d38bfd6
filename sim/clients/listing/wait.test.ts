// Runs the Node listing itself, on ioredis and a real server.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { compileFunction } from "node:vm";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { startRedis } from "../../servers/redis/testing/real-redis";
import { scenario } from "../../testing/scenarios";
import { SCRIPTS } from "../scripts";
import { listingOf } from "./listing";

const HOST = "127.0.0.1";
const NEVER_MS = 60_000;

/** Passes commands on, but answers each WAIT itself: with 1, or by breaking the connection. */
async function frontOf(port, breaksAt) {
  let waits = 0;
  const front = createServer((client) => {
    const server = connect(port, HOST);
    server.pipe(client);
    client.on("error", () => {}).on("close", () => server.destroy());
    client.on("data", (chunk) => {
      if (!chunk.includes("\r\nwait\r\n")) server.write(chunk);
      else if (++waits === breaksAt) client.destroy();
      else client.write(":1\r\n");
    });
  }).listen(0, HOST);
  await once(front, "listening");
  onTestFinished(() => void front.close());
  return front.address().port;
}

test.each([
  ["is kept if WAIT confirms it", 0, true],
  ["is undone if the connection breaks under WAIT, though the next would confirm it", 1, false],
])("a grant %s", async (_, breaksAt, isKept) => {
  const server = await startRedis();
  const redis = new Redis(await frontOf(server.port, breaksAt), HOST);
  onTestFinished(() => {
    redis.disconnect();
    return server.stop();
  });
  const lines = listingOf(
    scenario({ lock: { waitReplicas: 1, ttlMs: NEVER_MS, timeoutMs: NEVER_MS } }),
    "node",
  ).flat();
  const source = `${lines.map(({ text }) => text).join("\n")}\nreturn tryLock;`;
  const tryLock = compileFunction(source, ["redis", "RELEASE", "ignore"])(redis, SCRIPTS.release, () => {});

  expect(await tryLock("A")).toBe(isKept);
  expect(await redis.get("lock")).toBe(isKept ? "A" : null);
});
