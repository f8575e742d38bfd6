import { expect, test } from "vitest";
import { judge } from "../../checks/judge";
import { listedTrace } from "../../trace/listed";
import { explain } from "./explain";

const set = (key, by) => ({
  kind: "lock",
  server: "m1",
  key,
  change: "set",
  by,
  lock: { value: by, owners: [by], holds: 1, expiresAtMs: 1000 },
});
const expire = (key) => ({ kind: "lock", server: "m1", key, change: "expired", by: null, lock: null });

test("a loss is explained by what happened to its own key", () => {
  const events = [
    set("orders:42", "A"),
    { kind: "enter", client: "A", regardless: false },
    set("orders:7", "B"),
    expire("orders:42"),
  ];
  const trace = listedTrace(
    {
      header: { stock: 1, ttlMs: 1000, faults: [] },
      cast: { clients: [], lockServer: "redis", masters: ["m1"], replicas: [] },
    },
    events.map((event, index) => ({ ...event, index, atMs: 0, cause: -1 })),
  );
  const verdict = judge(trace);
  expect(verdict.violations).toMatchObject([{ kind: "lost-lock", clients: ["A"], event: 3 }]);
  expect(explain({ trace, verdict }, verdict.violations[0])).toEqual([{ kind: "key-expires", event: 3 }]);
});
