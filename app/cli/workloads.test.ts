import { symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { sourceOf } from "../../sim/testing/programs";
import { watchServers } from "../proxy/testing/harness";
import { SALE_WORDS } from "../words/testing/sale-words";
import { useInstallation } from "./testing/installation";

const { write, run, path } = useInstallation();
const caseFile = (name) => resolve(`sim/testing/workloads/${name}.json`);
const CRASH = caseFile("payment-crash");

test.each([
  ["compare", caseFile("job-late-tick")],
  ["break", caseFile("payment-clean"), "--workers", "1"],
  ["break", caseFile("payment-idempotent"), "--workers", "1", "--max-faults", "1", "--json"],
  ["run", CRASH, "--json"],
])("%s speaks of no sale", (...args) => {
  const { status, stdout } = run(args);
  // In JSON, "order" is that in which the clients got inside.
  expect([status, stdout.replace('"order":', "").match(SALE_WORDS)]).toEqual([0, null]);
  expect(stdout).toMatch(/duplicate/i);
});

test.each([
  [["sweep", CRASH], "A sweep cannot run a payment or a job yet"],
  [["run", CRASH, "--lock", "atomic"], '"atomic" does not apply to the workload "payment"'],
  [["compare", CRASH, "--locks", "none,atomic"], '"atomic" does not apply'],
  [["break", CRASH, "--goal", "oversell"], "duplicate"],
])("%j is refused", (args, message) => {
  const { status, stdout, stderr } = run(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
});

test("on real Redis, a fenced payment is charged twice as in the simulation", () => {
  const file = write("fenced.json", {
    version: 2,
    workload: { type: "payment" },
    clients: [{ id: "A" }, { id: "B", startMs: 60 }, { id: "C", startMs: 1700 }],
    lock: { fencing: "read-write" },
    faults: [{ type: "pause", target: "A", durationMs: 1500, when: { client: "A", reaches: "read" } }],
  });
  const { effects, clients, real } = JSON.parse(
    run(["run", file, "--real", "--json"], watchServers().env).stdout,
  );
  expect({ effects, clients }).toEqual({ effects: 2, clients: { A: "fenced", B: "acted", C: "skipped" } });
  expect(real).toMatchObject({ differingFields: [], replyDifference: null });
});

test("a program runs a job twice in real processes", () => {
  write("token.ts", sourceOf("token.ts"));
  symlinkSync(resolve("node_modules/ioredis"), path("node_modules/ioredis"));
  const file = write("job.json", {
    version: 2,
    workload: { type: "job" },
    clients: { count: 2, services: 1 },
    lock: { timeoutMs: 5000 },
  });
  const { stdout } = run(["run", file, "--program", "token.ts", "--real"], watchServers().env);
  expect(stdout).toMatch(/The job ran on two pods.*the run agrees with the simulation/s);
  expect(stdout.match(SALE_WORDS)).toBeNull();
});
