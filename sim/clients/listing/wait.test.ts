// Runs the Node listing itself, on ioredis and a real server.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { compileFunction } from "node:vm";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { startRedis } from "../../servers/redis/testing/real-redis";
import { listedSourceOf } from "../../testing/listed-programs";
import { scenario } from "../../testing/scenarios";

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
  const clients = [];
  class Tracked extends Redis {
    constructor(...args) {
      super(...args);
      clients.push(this);
    }
  }
  onTestFinished(() => {
    for (const client of clients) client.disconnect();
    return server.stop();
  });
  const lock = { waitReplicas: 1, maxTries: 1, ttlMs: NEVER_MS, timeoutMs: NEVER_MS };
  const body = listedSourceOf(scenario({ lock })).replace(/^import .*|^export default /gm, "");
  const setup = compileFunction(`${body}return setup;`, ["Redis", "randomUUID"])(Tracked, randomUUID);
  const buy = setup({ urls: [`redis://${HOST}:${await frontOf(server.port, breaksAt)}`] });
  const holders = [];
  await buy(async () => holders.push(await clients[0].get("lock")));

  expect(holders).toEqual(isKept ? [expect.any(String)] : []);
  expect(await clients[0].get("lock")).toBeNull();
});
