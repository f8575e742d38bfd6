import { expect, test } from "vitest";
import { judge } from "../checks/judge";
import { listedTrace } from "../trace/listed";
import { tracePlaybackOf } from "./trace-view";

const KEY = "orders:42";
const TAKE = "return redis.call('HSETNX', KEYS[1], ARGV[1], 1) * redis.call('PEXPIRE', KEYS[1], 500)";
const server = "cache";
const cast = {
  clients: ["api", "cron"].map((id) => ({ id, service: id })),
  lockServer: "redis",
  masters: [server],
  replicas: [],
};

/** What a log might tell: the first holder's key runs out as it works, and a second client gets in. */
function overrun(header = {}) {
  const events = [];
  const add = (atMs, event) => events.push({ ...event, atMs, index: events.length, cause: -1 }) - 1;
  function take(atMs, client) {
    add(atMs, { kind: "start", client });
    const command = ["EVAL", TAKE, "1", KEY, client];
    const call = add(atMs, { kind: "send", client, server, purpose: "take", command });
    add(atMs + 1, { kind: "execute", call, reply: 1 });
    const lock = { type: "hash", value: client, owners: [client], holds: 1, expiresAtMs: atMs + 501 };
    add(atMs + 1, { kind: "lock", server, key: KEY, change: "set", by: client, lock });
    add(atMs + 2, { kind: "receive", call, arrivedAtMs: atMs + 2, late: false });
    add(atMs + 2, { kind: "enter", client, regardless: false });
  }
  take(0, "api");
  add(502, { kind: "lock", server, key: KEY, change: "expired", by: null, lock: null });
  take(600, "cron");
  add(700, { kind: "end", why: "horizon" });

  const trace = listedTrace({ cast, header: { stock: 0, ttlMs: 500, faults: [], ...header } }, events);
  return tracePlaybackOf([{ trace, verdict: judge(trace) }]).runs[0];
}

const chainsOf = ({ findings }) =>
  Object.fromEntries(
    findings.map(({ violation, causes }) => [violation.kind, causes.map(({ kind }) => kind)]),
  );

test("a trace that no scenario made has steps", () => {
  expect(overrun().story.steps.map(({ narration }) => narration.situation)).toEqual([
    "opening",
    ...["arrive.redis", "grant.expiring", "enter.held", "expired.working"],
    ...["arrive.redis", "grant.expiring", "enter.held", "end.stuck"],
  ]);
});

test("its causes blame a missing renewal only if its header says that the client renews", () => {
  expect(chainsOf(overrun())).toEqual({ "lost-lock": ["key-expires"], overlap: ["key-expires", "gets-in"] });
  const renewing = overrun({ intent: { renewsEveryMs: 100 } });
  expect(chainsOf(renewing)["lost-lock"]).toEqual(["no-renewal", "key-expires"]);
});

test("its frames show its own key, and a script that has no name", () => {
  const { story, frames } = overrun();
  const { clients, servers, commands } = frames.at(-1);
  expect(clients.map(({ truth }) => truth.kind)).toEqual(["lost", "holds"]);
  expect(servers[0].keys).toMatchObject([{ name: KEY, type: "hash", words: ["cron", "1"] }]);
  expect(commands[0].script).toEqual({ name: "script", source: TAKE });
  expect(story.messages[0].command).toEqual(["EVAL", "<script>", "1", KEY, "api"]);
});
