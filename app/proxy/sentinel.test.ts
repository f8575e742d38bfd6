import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { KEYS } from "../../sim/scenario/keys";
import { connect } from "./connect";
import { LocalServer } from "./local-server";
import { freePort, ServerFolder } from "./server-folder";
import { eventually, REDIS } from "./testing/harness";

const PASSWORD = "password";
const take = (token) => ["SET", "lock", token, "NX", "PX", "600000"];

test("a real Sentinel promotes a replica that lacks the lock, and a second client takes it", async () => {
  const serverFolder = new ServerFolder();
  const layout = { keys: KEYS, lockType: "string", replicated: true };
  const site = { program: REDIS, serverFolder, password: PASSWORD, layout, onDeath() {} };
  const [master, replica] = ["m1", "m1r1"].map(
    (name) => new LocalServer({ name, persistence: "none" }, site),
  );
  onTestFinished(() => {
    for (const server of [master, replica]) server.disconnect();
    return serverFolder.close();
  });
  await Promise.all([master.start(), replica.start()]);
  await replica.follow(master);

  const port = await freePort();
  const settings = join(serverFolder.folder, "sentinel.conf");
  writeFileSync(
    settings,
    `bind 127.0.0.1
     port ${port}
     dir "${serverFolder.folder}"
     sentinel monitor shop 127.0.0.1 ${master.port} 1
     sentinel auth-pass shop ${PASSWORD}
     sentinel down-after-milliseconds shop 2000
     sentinel failover-timeout shop 60000`,
  );
  await serverFolder.launch(REDIS, [settings, "--sentinel"], "+monitor");
  const sentinel = await connect({ host: "127.0.0.1", port });
  onTestFinished(() => sentinel.disconnect());
  await eventually(async () =>
    expect(String(await sentinel.call("SENTINEL", "REPLICAS", "shop"))).toContain("master-link-status,ok"),
  );

  expect((await master.connections.execute(take("A"))).key.value).toBe("A");
  await master.kill();
  await eventually(async () =>
    expect((await sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "shop"))[1]).toBe(`${replica.port}`),
  );

  // A promotion closes the connections that a server had.
  const promoted = await connect({ host: "127.0.0.1", port: replica.port, password: PASSWORD });
  onTestFinished(() => promoted.disconnect());
  expect(await promoted.call(...take("B"))).toBe("OK");
});
