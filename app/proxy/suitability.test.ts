import { describe, expect, test, vi } from "vitest";
import { SCRIPTS } from "../../sim/clients/scripts";
import { scenario } from "../../sim/testing/scenarios";
import { proxyTo, runOn, startUsersRedis } from "./testing/harness";
import { PROGRAMS } from "./testing/programs";

const PASSWORD = "password";
const FAIR = scenario({ lock: { preset: "fair", ttlMs: 60_000 } });

/** The obstacle, having seen that nothing was written and nothing is said to be left. */
async function refusal({ url, admin }, chosen = scenario()) {
  const changes = async () => (await admin.info("default")).match(/rdb_changes_since_last_save:\d+/)?.[0];
  const before = await changes();
  const onLeftovers = vi.fn();
  const result = await runOn(proxyTo(url, onLeftovers), chosen);
  expect(await changes()).toBe(before);
  expect(onLeftovers).not.toHaveBeenCalled();
  return result;
}

async function asGuest({ admin, port }, rights) {
  await admin.acl("SETUSER", "guest", "reset", "on", ">guest-password", ...rights.split(" "));
  return { admin, url: `redis://guest:guest-password@127.0.0.1:${port}` };
}

describe.each(Object.entries(PROGRAMS))("before it writes to %s, it refuses", (_, program) => {
  const start = (argsFor) => startUsersRedis(PASSWORD, argsFor, program);

  test.each([
    ["cluster", (sparePort) => ["--cluster-enabled", "yes", "--cluster-port", `${sparePort}`]],
    ["sentinel", () => ["--sentinel"]],
  ])("a %s, whichever database is asked for", async (code, argsFor) => {
    const { url, port, admin } = await start(argsFor);
    expect(await refusal({ url, admin })).toEqual({ code, detail: `127.0.0.1:${port}` });
    expect(await refusal({ url: `${url}/2`, admin })).toEqual({ code, detail: `127.0.0.1:${port}/2` });
  });

  test.each(["yes", "no"])("a replica, with replica-read-only %s", async (isReadOnly) => {
    const master = await start();
    const replica = await start(() => [
      "--replicaof",
      "127.0.0.1",
      `${master.port}`,
      // Without it, Redis 8 asks its master again and again, as fast as it can.
      "--masterauth",
      PASSWORD,
      "--replica-read-only",
      isReadOnly,
    ]);
    expect(await refusal(replica)).toEqual({ code: "replica", detail: `127.0.0.1:${replica.port}` });
  });

  test("a master with too few replicas", async () => {
    const server = await start(() => ["--min-replicas-to-write", "1"]);
    expect(await refusal(server)).toMatchObject({ code: "too-few-replicas" });
  });

  test("a user who lacks any right that the run needs", async () => {
    const server = await start();
    const inScripts = new Set(
      Object.values(SCRIPTS)
        .join()
        .match(/(?<=call\(')\w+/g),
    );
    const commands = ["info", "multi", "watch", "eval", "psubscribe", "pexpiretime", ...inScripts];
    for (const rights of [
      "-@all",
      "~* &* +@all -@write",
      "~shop:* &* +@all",
      "~* +@all",
      ...commands.map((command) => `~* &* +@all -${command}`),
    ]) {
      expect(await refusal(await asGuest(server, rights), FAIR), rights).toMatchObject({ code: "no-rights" });
    }
  });

  test.each(["allkeys-lru", "volatile-ttl", "noeviction"])(
    "a server that is nearly full, under %s",
    async (policy) => {
      const server = await start(() => ["--maxmemory", "8mb", "--maxmemory-policy", policy]);
      const { admin, port, url } = server;
      expect(await runOn(proxyTo(url), scenario())).toHaveProperty("real");
      const used = async () => Number((await admin.info("memory")).match(/used_memory:(\d+)/)[1]);
      for (let key = 0; (await used()) < 7.5 * 2 ** 20; key++)
        await admin.set(`${key}`, "x".repeat(30_000), "EX", 600);
      expect(await refusal(server)).toEqual({ code: "full", detail: `127.0.0.1:${port}` });
      expect(await admin.info("stats")).toContain("evicted_keys:0");
    },
  );
});
