import { once } from "node:events";
import { connect } from "node:net";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { startRedis } from "../redis/testing/real-redis";
import { SESSION_COMMANDS } from "./dispatch";
import { CLIENTS, conversations } from "./testing/conversations";
import { CLOSED, modelRedis, requestOf } from "./testing/model";

const SEED = Number(process.env.LOCKSTEP_PROOF_SEED ?? 1);
const CONVERSATIONS = 200;

const redis = await startRedis();
afterAll(redis.stop);
const control = redis.connect();

/** By the first reply, Redis has run all that was written before. By the second, it has sent every answer. */
async function quiet() {
  await control.send("PING");
  await control.send("PING");
  await setImmediate();
}

/** What each client has been sent after each turn, byte for byte. */
async function realBytes(conversation) {
  await control.sendAll([["FLUSHALL"], ["SCRIPT", "FLUSH"]]);
  const unread = Array(CLIENTS).fill("");
  const sockets = unread.map((_, client) =>
    connect({ host: "127.0.0.1", port: redis.port, noDelay: true })
      .on("data", (bytes) => {
        unread[client] += bytes.toString("latin1");
      })
      .on("end", () => {
        unread[client] += CLOSED;
      }),
  );
  const closed = sockets.map((socket) => once(socket, "close"));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  await quiet();
  const heard = [];
  for (const { client, pipeline } of conversation) {
    sockets[client].write(pipeline.map(requestOf).join(""), "latin1");
    await quiet();
    heard.push([...unread]);
    unread.fill("");
  }
  await quiet();
  heard.push(heard.pop().map((bytes, client) => bytes + unread[client]));
  for (const socket of sockets) socket.destroy();
  await Promise.all(closed);
  await quiet();
  return heard;
}

function modelBytes(conversation) {
  const server = modelRedis();
  const clients = Array.from({ length: CLIENTS }, () => server.connect());
  return conversation.map(({ client, pipeline }) => {
    clients[client].send(...pipeline);
    return clients.map(({ bytes }) => bytes());
  });
}

/** Hides what HELLO says of the server and of the connection's number, and advice that Valkey leaves out. */
const anonymous = (bytes) =>
  bytes
    .replace(/server\r\n.*?(?=\$5\r\nproto)/gs, "")
    .replaceAll(" Please use EVAL.", "")
    .replace(/(?<=\nid\r\n):\d+/g, "")
    .replace(/(?<=modules\r\n)(\*[1-9].*?args\r\n)?\*0/gs, "");

const transcript = (conversation, heard) =>
  conversation.map(({ client, pipeline }, at) => [
    `${client}: ${JSON.stringify(pipeline)}`,
    heard[at].map(anonymous),
  ]);

test("the model and real Redis send three clients the same bytes", { timeout: 120_000 }, async () => {
  const sent = new Set();
  let allBytes = "";
  await fc.assert(
    fc.asyncProperty(conversations, async (conversation) => {
      const real = await realBytes(conversation);
      expect(transcript(conversation, modelBytes(conversation))).toEqual(transcript(conversation, real));
      for (const [name, second] of conversation.flatMap(({ pipeline }) => pipeline))
        sent.add(name).add(`${name}|${second}`);
      allBytes += real.flat().join("");
    }),
    { seed: SEED, numRuns: CONVERSATIONS },
  );

  // These tell of the server itself, or came after Redis 7.0.
  expect([...SESSION_COMMANDS.keys()].filter((name) => !sent.has(name))).toEqual([
    "CLIENT|ID",
    "CLIENT|SETINFO",
    "ROLE",
  ]);
  const wanted = [
    "%7",
    "~1",
    ",0.5",
    "=",
    "_",
    "*-1",
    "$-1",
    ">3",
    ">4",
    "-NOSCRIPT",
    "-EXECABORT",
    "-ERR Can't execute",
  ];
  expect(wanted.filter((start) => !allBytes.includes(`\n${start}`))).toEqual([]);
});
